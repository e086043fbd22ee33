"""The scholar's own file: colors to set or silence, stopwords and spellings. See docs/words.md."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from versehue.errors import VersehueError
from versehue.terms import color_name

T = TypeVar("T")

# A color given without a number passes the paper's strictest threshold, 2.576.
DEFAULT_Z = 3.0
MAX_Z = 100.0
MAX_CHARACTERS = 1_000_000

_WORD = re.compile(r"['’‘]?[^\W\d_](?:[^\W\d_]|['’\u0300-\u036f]|-['’]?[^\W\d_])*")
_COLOR = re.compile(r"(?P<color>[^\W\d_](?:[^\W\d_]|[ -](?=[^\W\d_]))*)[ =:(]*(?P<z>[-+]?\d*[.,]?\d+)?\)?")
# The comma in "red 2,5" is a decimal mark.
_SEPARATOR = re.compile(r";|(?<!\d),|,(?!\d)| and ")
_NO_COLOR = ("none", "no color", "no colour")
_FORMS = "Write it like 'sea: blue, green', 'Rose: none', 'stopwords: thing, seem' or 'wuz = was'."


@dataclass(frozen=True)
class Overrides:
    """`colors` gives each word's z-scores by color; a silenced word has none. `text` is the whole file."""

    text: str = ""
    name: str = "overrides"
    spellings: Mapping[str, str] = field(default_factory=dict)
    stopwords: frozenset[str] = frozenset()
    colors: Mapping[str, Mapping[str, float]] = field(default_factory=dict)


def parse_overrides(text: str, name: str) -> Overrides:
    """Read the text of the file called `name`."""
    if len(text) > MAX_CHARACTERS:
        raise VersehueError(
            f"{name} is longer than {MAX_CHARACTERS:,} characters, which is the limit. "
            "Bring so many words in with `versehue lexicon import`."
        )
    spellings: dict[str, str] = {}
    stopwords: set[str] = set()
    colors: dict[str, dict[str, float]] = {}
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.partition("#")[0].lower().split())
        if not line:
            continue
        try:
            left, sign, right = _sides(line)
            if left in ("stopwords", "stopword", "stop words"):
                stopwords.update(_words(right.replace(" ", ",")))
            elif sign == "=" and right in _NO_COLOR:
                raise ValueError(f"silence a word with a colon: '{left}: none'.")
            elif sign == "=":
                _assign(spellings, _words(left), _word(right))
            else:
                _assign(colors, _words(left), _z_scores(right))
        except ValueError as error:
            raise VersehueError(f"{name}, line {number}: {error}") from error
    return Overrides(text, name, spellings, frozenset(stopwords), colors)


def _sides(line: str) -> tuple[str, str, str]:
    parts = [part.strip() for part in re.split("([:=])", line, maxsplit=1)]
    if len(parts) != 3 or not all(parts):
        raise ValueError(f"{line[:60]!r} is no rule. {_FORMS}")
    return parts[0], parts[1], parts[2]


def _items(text: str) -> list[str]:
    return [item for part in _SEPARATOR.split(text) if (item := part.strip(' ."“”'))]


def _words(text: str) -> list[str]:
    return [_word(item) for item in _items(text) or [text]]


def _word(text: str) -> str:
    word = text.strip(' ."“”')
    if not _WORD.fullmatch(word):
        raise ValueError(f"{text[:60]!r} is not one word. {_FORMS}")
    return word


def _z_scores(text: str) -> dict[str, float]:
    scores: dict[str, float] = {}
    if text.rstrip(".") in _NO_COLOR:
        return scores
    for item in _items(text) or [text]:
        match = _COLOR.fullmatch(item)
        if not match:
            raise ValueError(f"{item[:60]!r} is no color. Give a color's name, then a z-score if you like: red 2.5")
        z = float(match["z"].replace(",", ".")) if match["z"] else DEFAULT_Z
        if abs(z) > MAX_Z:
            raise ValueError(f"{item[:60]!r} is beyond a z-score of {MAX_Z:g}. A strong color has about 3.")
        _assign(scores, [color_name(match["color"])], z)
    return scores


def _assign(rules: dict[str, T], keys: list[str], value: T) -> None:
    for key in keys:
        if rules.setdefault(key, value) != value:
            raise ValueError(f"{key!r} was given another value before. Keep one of the two.")
