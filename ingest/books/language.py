"""Whether a text is in another language than English.

Only a sure verdict counts, so dialect, lists of nouns and very short poems pass.
"""

from collections.abc import Sequence

import pycld2  # type: ignore[import-untyped]

from versehue.records import Poem

_ENGLISH = frozenset({"ENGLISH", "SCOTS", "Unknown"})
_EXCERPT = 600
_POEMS_SAMPLED = 30


def language_of_book(poems: Sequence[Poem]) -> str | None:
    """The other language that most of these poems are in, if any."""
    sample = poems[:: len(poems) // _POEMS_SAMPLED + 1]
    length = _EXCERPT * max(1, 10 // len(sample))
    return other_language(" ".join(_excerpt(poem, length) for poem in sample))


def language_of_poem(poem: Poem) -> str | None:
    text = _excerpt(poem, _EXCERPT)
    # Nearly every poem is cleared here, at a small part of the cost.
    return None if text.count(" the ") > 2 else other_language(text)


def other_language(text: str) -> str | None:
    # The identifier refuses control characters.
    is_sure, _, ((language, *_), *_) = pycld2.detect(" ".join(filter(str.isprintable, text.split())), isPlainText=True)
    return language.title() if is_sure and language not in _ENGLISH else None


def _excerpt(poem: Poem, length: int) -> str:
    """The middle of a poem, which is clear of its epigraph."""
    text = poem.text or " ".join(poem.counts or ())
    start = max(0, len(text) - length) // 2
    return text[start : start + length]
