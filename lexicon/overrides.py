"""The scholar's overrides: colors and kinds of words, senses and occurrences. See docs/words.md."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from versehue.errors import VersehueError
from versehue.lexicon.senses import Kind
from versehue.terms import color_name

K = TypeVar("K")
T = TypeVar("T")
# A word, and the name of a sense: empty for the usual one, and None if the rule names none.
Sense = tuple[str, str | None]

USUAL = "usual"

# A color given without a number passes the paper's strictest threshold, 2.576.
DEFAULT_Z = 3.0
MAX_Z = 100.0
MAX_CHARACTERS = 1_000_000

_WORD = re.compile(r"['’‘]?[^\W\d_](?:[^\W\d_]|['’\u0300-\u036f]|-['’]?[^\W\d_])*")
_COLOR = re.compile(r"(?P<color>[^\W\d_](?:[^\W\d_]|[ -](?=[^\W\d_]))*)[ =:(]*(?P<z>[-+]?\d*[.,]?\d+)?\)?")
# The comma in "red 2,5" is a decimal mark.
_SEPARATOR = re.compile(r";|(?<!\d),|,(?!\d)| and ")
_KIND = re.compile(rf"\(?\b({'|'.join(Kind)})\b\)?")
_SENSE = re.compile(r"(\S+?) ?\( ?([a-z]+) ?\)")
# "rose#name" before a rule's sign is a sense, as the graph spells it. Anywhere else "#" starts a note.
_SENSE_MARK = re.compile(r"^([^#:=]*\w)#([a-z]+)(?= *[:=])")
_PLACE = re.compile(
    r'poem (?P<work>[^\s,]+),? line (?P<line>\d{1,9}),?(?: ["“](?P<quote>[^"”]*)["”],?)? '
    r"(?P<word>[^\s:=]+)(?: (?P<nth>[1-9]\d{0,5}))? ?(?P<rule>[:=].*)"
)
_NO_COLOR = ("none", "no color", "no colour")
_FORMS = "Write it like 'sea: blue, green', 'Rose: none', 'stopwords: thing, seem' or 'wuz = was'."
_CORRECTION_FORMS = "End it like ': none', ': green', ': symbolic' or '= rose (name)'."


@dataclass(frozen=True)
class Setting:
    """What a rule gives a word: z-scores by color (none, to silence it), a kind, or both."""

    colors: Mapping[str, float] | None = None
    kind: Kind | None = None

    @property
    def sense(self) -> str:
        """The name of the sense that one occurrence takes under this setting."""
        colors = (color if z == DEFAULT_Z else f"{color}:{z:g}" for color, z in (self.colors or {}).items())
        return "as-" + "+".join([*filter(None, [self.kind]), *colors] or ["none"]).replace(" ", "_")


@dataclass(frozen=True)
class Place:
    """One occurrence: the `nth` use of `word` in a work's `line`, as `verse_lines` numbers it.

    `quote` has the line's words, by which it is found again when the text has changed.
    """

    work: str
    line: int
    word: str
    nth: int = 1
    quote: str = ""

    def __str__(self) -> str:
        quote = f' "{self.quote}"' if self.quote else ""
        return f"poem {self.work}, line {self.line}{quote}, {self.word}{f' {self.nth}' if self.nth > 1 else ''}"


@dataclass(frozen=True)
class Correction:
    """An occurrence has a setting of its own, or is read as another word and sense.

    `rule` is the end of its line in the file, such as ": none", and `number` the line's number.
    """

    place: Place
    reading: Setting | Sense
    rule: str = field(default="", compare=False)
    number: int = field(default=0, compare=False)


@dataclass(frozen=True)
class Overrides:
    """`settings` are by word and sense, which is None for the whole word. `text` is the whole file."""

    text: str = ""
    name: str = "overrides"
    spellings: Mapping[str, str] = field(default_factory=dict)
    stopwords: frozenset[str] = frozenset()
    settings: Mapping[Sense, Setting] = field(default_factory=dict)
    corrections: tuple[Correction, ...] = ()


def parse_overrides(text: str, name: str) -> Overrides:
    """Read the text of the file called `name`."""
    if len(text) > MAX_CHARACTERS:
        raise VersehueError(
            f"{name} is longer than {MAX_CHARACTERS:,} characters, which is the limit. "
            "Bring so many words in with `versehue lexicon import`."
        )
    spellings: dict[str, str] = {}
    stopwords: set[str] = set()
    settings: dict[Sense, Setting] = {}
    corrections: dict[Place, Correction] = {}
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(_SENSE_MARK.sub(r"\1 (\2)", raw.lower()).partition("#")[0].split())
        if not line:
            continue
        try:
            if place := _PLACE.fullmatch(line):
                correction = _correction(place, number)
                _assign(corrections, [correction.place], correction)
                continue
            left, sign, right = _sides(line)
            if left in ("stopwords", "stopword", "stop words"):
                stopwords.update(_words(right.replace(" ", ",")))
            elif sign == "=" and right in _NO_COLOR:
                raise ValueError(f"silence a word with a colon: '{left}: none'.")
            elif sign == "=":
                _assign(spellings, _words(left), _word(right))
            else:
                for item in _items(left) or [left]:
                    settings[_sense(item)] = merged(settings.get(_sense(item)), _setting(right), repr(item))
        except ValueError as error:
            raise VersehueError(f"{name}, line {number}: {error}") from error
    return Overrides(text, name, spellings, frozenset(stopwords), settings, tuple(corrections.values()))


def merged(first: Setting | None, second: Setting, word: str) -> Setting:
    """One rule may give a word's colors, and another its kind."""
    given = {name: value for name, value in vars(first or second).items() if value is not None}
    if any(getattr(second, name) not in (None, value) for name, value in given.items()):
        raise ValueError(f"{word} was given another value before. Keep one of the two.")
    return replace(second, **given)


def add_correction(text: str, place: Place, rule: str) -> str:
    """The overrides `text` with a correction, in place of any for that occurrence.

    `rule` is as in the file: ": none", ": green", ": symbolic" or "= rose (name)".
    """
    kept = withdraw_correction(text, place)
    kept += "\n" if kept and not kept.endswith("\n") else ""
    rule = " ".join(rule.split())
    added = f"{kept}{place}{' ' * rule.startswith('=')}{rule}\n"
    if place not in [correction.place for correction in parse_overrides(added, "The overrides").corrections]:
        raise VersehueError(f"{rule!r} is no correction. {_CORRECTION_FORMS}")
    return added


def withdraw_correction(text: str, place: Place) -> str:
    """The overrides `text` without its correction of `place`. Every other line stays as it is."""
    lines = text.splitlines(keepends=True)
    while found := [c for c in parse_overrides("".join(lines), "The overrides").corrections if c.place == place]:
        del lines[found[0].number - 1]
    return "".join(lines)


def _correction(match: re.Match[str], number: int) -> Correction:
    place = Place(match["work"], int(match["line"]), _word(match["word"]), int(match["nth"] or 1), match["quote"] or "")
    sign, right = match["rule"][0], match["rule"][1:].strip()
    if not right or (sign == "=" and right in _NO_COLOR):
        raise ValueError(f"{match['rule']!r} is no correction. {_CORRECTION_FORMS}")
    return Correction(place, _setting(right) if sign == ":" else _sense(right), match["rule"], number)


def _sense(text: str) -> Sense:
    if match := _SENSE.fullmatch(text):
        return _word(match[1]), "" if match[2] == USUAL else match[2]
    return _word(text), None


def _setting(text: str) -> Setting:
    kinds = _KIND.findall(text)
    if len(set(kinds)) > 1:
        raise ValueError(f"a word has one kind, not {' and '.join(kinds)}. Keep one.")
    colors = _KIND.sub(",", text).strip(" ,.") if kinds else text
    return Setting(_z_scores(colors) if colors else None, Kind(kinds[0]) if kinds else None)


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


def _assign(rules: dict[K, T], keys: list[K], value: T) -> None:
    for key in keys:
        if rules.setdefault(key, value) != value:
            raise ValueError(f"{str(key)!r} was given another value before. Keep one of the two.")
