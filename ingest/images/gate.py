"""The paper's gate: a word with few pictures, or with pictures of text, has no color (section 3.1.1)."""

from collections.abc import Iterable, Mapping, Sequence

from versehue.ingest.images.ocr import show_text
from versehue.ingest.images.source import Search
from versehue.ingest.images.store import Store

FIRST_PICTURES = 10
MOST_WITH_TEXT = 3


def gate(searches: Sequence[Search], store: Store, min_pictures: int) -> list[str | None]:
    """For each search, why its word is left out, or None."""
    enough = [search.pictures for search in searches if (search.count or 0) >= min_pictures]
    # When seven are clean, the other three cannot change the verdict.
    decisive = FIRST_PICTURES - MOST_WITH_TEXT
    text = text_in(store, (picture.digest for pictures in enough for picture in pictures[:decisive]))
    doubtful = [pictures for pictures in enough if any(text[picture.digest] for picture in pictures[:decisive])]
    text = text_in(store, (picture.digest for pictures in doubtful for picture in pictures[:FIRST_PICTURES]))

    def reason(search: Search) -> str | None:
        if search.count is not None and search.count < min_pictures:
            return f"fewer than {min_pictures} pictures ({search.count} found)"
        first = search.pictures[:FIRST_PICTURES]
        with_text = sum(text.get(picture.digest, False) for picture in first)
        return f"text in {with_text} of the first {len(first)} pictures" if with_text > MOST_WITH_TEXT else None

    return [reason(search) for search in searches]


def text_in(store: Store, digests: Iterable[str]) -> Mapping[str, bool]:
    """The verdicts on these pictures, and on all that were asked about before."""
    return store.readings("text-1", digests, lambda some: show_text(map(store.open, some)))
