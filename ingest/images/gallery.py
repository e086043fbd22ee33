"""The pictures behind a harvested word's numbers, with their credits."""

from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from versehue.color.pixels import on_white
from versehue.errors import NotFoundError
from versehue.ingest.images.gate import FIRST_PICTURES, text_in
from versehue.ingest.images.method import method_of
from versehue.ingest.images.source import Picture
from versehue.ingest.images.store import Store, open_store
from versehue.ingest.images.survey import picture_tallies
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.lexicon.table import Entry, Lexicon


@dataclass(frozen=True)
class Shown:
    """A picture in the cache at `path`, with its own `ratios`. `has_text` is None if the gate did not read it."""

    credit: Picture
    path: Path
    thumbnail: Image.Image
    ratios: dict[str, float]
    has_text: bool | None


@dataclass(frozen=True)
class Gallery:
    """A word has an `entry`, in the order of `colors`, or a `reason` why it was left out."""

    lemma: str
    lexicon: str
    source: str
    colors: dict[str, str]
    entry: Entry | None
    reason: str | None
    pictures: list[Shown]


def gallery_of(word: str, table: Lexicon) -> Gallery:
    method, left_out = method_of(table), table.left_out()
    lemma = word if word in left_out or table.get(word) else Lemmatizer().lemma(word)
    entry, source = table.get(lemma), method.baseline.source
    with open_store() as store:
        search = store.saved_search(source, lemma, table.name)
        if search is None or not (entry or lemma in left_out):
            raise NotFoundError(
                f"No pictures of {word!r} were harvested into {table.name!r} on this machine. "
                f"Run: versehue ingest images WORD --lexicon {table.name}"
            )
        pictures = [*filter(None, [search.screenshot]), *search.pictures]
        was_read = (search.count or 0) >= method.min_pictures
        first = [picture.digest for picture in search.pictures[:FIRST_PICTURES] if was_read]
        text = text_in(store, first)
        shown = []
        for picture, tally in zip(pictures, picture_tallies(store, method.palette, pictures), strict=True):
            shares = method.palette.ratios(tally, method.baseline.grid_share).tolist()
            ratios, digest = dict(zip(table.colors, shares, strict=True)), picture.digest
            thumbnail = _thumbnail(store, digest, 1200 if picture is search.screenshot else 320)
            shown.append(Shown(picture, store.path(digest), thumbnail, ratios, text.get(digest)))
    return Gallery(lemma, table.name, source, table.colors, entry, left_out.get(lemma), shown)


def _thumbnail(store: Store, digest: str, side: int) -> Image.Image:
    picture = on_white(store.open(digest))
    picture.thumbnail((side, side))
    return picture
