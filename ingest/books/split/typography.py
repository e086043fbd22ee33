"""What a piece of text looks like on its own: a title, a number, prose, a person's name."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice, pairwise

from versehue.ingest.books.split.blocks import Block, indent_of

NOTE_MARK = re.compile(
    r"\[(?:\d{1,3}|(?<=.\[)[A-Za-z]|(?![IVX])[A-Za-z]|\d{1,3}:\w{1,2}|[*†‡]+)\]|\{\d{1,3}[a-z]?\}|\^\d{1,2}\b"
)
YEAR = re.compile(r"\b(1[4-9]\d\d|20[0-4]\d)\b")
_WORD = re.compile(r"[^\W_]+")
_LETTERS = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_ADDED = re.compile(r"(?<=\w) ?[{\[(].*|(?<=\d)(?:st|nd|rd?|th|d)\b")  # an aside, or an ordinal's ending
_SMALL = frozenset(
    """a an and as at but by for from in into is nor o of off on or over the through to upon with without
    after before about against among under within de du des la le von van der etc au aux et en di del il el""".split()  # noqa: SIM905
)

ROMAN = r"(?=[MDCLXVI])M{0,3}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,4})"
_COUNTS = (
    "one|first two|second three|third four|fourth five|fifth six|sixth seven|seventh eight|eighth "
    "nine|ninth ten|tenth eleven|eleventh twelve|twelfth thirteen|thirteenth fourteen|fourteenth "
    "fifteen|fifteenth sixteen|sixteenth seventeen|seventeenth eighteen|eighteenth nineteen|nineteenth twenty|twentieth"
)
_SPELLED = {word: n for n, pair in enumerate(_COUNTS.split(), 1) for word in pair.split("|")}
_COUNT = rf"\d{{1,3}}|{ROMAN}|{'|'.join(_SPELLED)}"
_UNIT = "part|book|canto|fit|fytte|act|scene|section|chapter|duan|movement|stanza|passus|liber"
_FORM = "sonnet|fable|ode|eclogue|epistle|satire|hymn|psalm|elegy|song|ballad|idyll|idyl|epigram|lyric"
_PART = re.compile(rf"(?i)({_UNIT})\.? ?(?:the )?({_COUNT})(?:$|\s*[.:,—–-]+\s*(.*)|\s+(?-i:([A-Z].*)))")
_POEM = re.compile(rf"(?i)({_FORM}) (\d{{1,3}}|(?-i:{ROMAN}))(?:$|[.:,—–-]+\s*(.*))")
_PART_REVERSED = re.compile(rf"(?i)(?:the )?({'|'.join(_SPELLED)}) ({_UNIT})\.?")
_NUMBER = re.compile(rf"(?i)[\[(§—–~ -]*(?:no\. ?)?(\d{{1,3}}|{ROMAN})[\]).:—–~ -]*")
_NUMBERED = re.compile(rf"[\[(]?(\d{{1,4}}|{ROMAN})(?:[\]).:]+[ —–-]+| ?(?:--|—) ?)(?![A-Z]\.)(\S.*)")

_NAME_WORD = r"(?:[A-ZÀ-Þ][\w'’-]*\.?(?:[A-Z]\.)*|de|la|du|von|van|of|[Mm]a?c[A-Z]\w+)"
_NAME = re.compile(rf"{_NAME_WORD}(?:,? {_NAME_WORD}){{1,5}}|(?i:anon(?:\.|ymous)?|unknown|author unknown)")
_LIFE = re.compile(r"[ ,.]*[(\[]?(?:[bcd]\. ?)?\d{3,4}\??(?: ?[-–—]+ ?(?:\d{2,4}\??)?)?[)\]]?\.?$")


@dataclass(frozen=True, slots=True)
class Label:
    """The number of a part, a stanza or a poem: "IV", "Canto the Second", "3. The Return"."""

    series: str  # "roman", "arabic", or the word before the number
    number: int
    name: str = ""

    @property
    def bare(self) -> bool:
        """Counted with no word such as "Part", so that it may number whole poems."""
        return self.series in ("roman", "arabic")

    @property
    def counts_poems(self) -> bool:
        """As in "Sonnet IV"."""
        return self.series in _FORM.split("|")


def plain(text: str) -> str:
    """Without marks of emphasis and of footnotes."""
    return (NOTE_MARK.sub("", text.replace("_", "")).strip("=*+#† ") or text).strip()


def key(text: str) -> tuple[str, ...]:
    """The words of a title, so that two printings of it compare equal."""
    text = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", NOTE_MARK.sub("", text)))
    return tuple(_WORD.findall(text.casefold().replace("æ", "ae").replace("œ", "oe")))


def case_of(text: str) -> str:
    """One of "upper", "title" and "sentence"; empty where there are no letters."""
    words = _LETTERS.findall(_ADDED.sub("", text))
    if not words:
        return ""
    letters = "".join(words)
    if sum(map(str.isupper, letters)) >= 0.8 * len(letters):
        return "upper"
    main = [word for word in words[1:] if word not in _SMALL and word != "I"]
    capitals = sum(word[0].isupper() for word in main)
    titled = words[0][0].isupper() and capitals >= 0.75 * len(main) and words[-1] not in _SMALL
    return "title" if titled else "sentence"


def label_of(text: str) -> Label | None:
    if len(text) > 100:
        return None
    if match := _NUMBER.fullmatch(text):
        # Of lower-case words, only these letters make numerals: not "did", "mix" or "Di".
        if match[1].isupper() or re.fullmatch(r"[\divxl]+", match[1]):
            return _counted(match[1])
    elif match := _PART.fullmatch(text):
        return Label(match[1].lower(), _value(match[2]), match[3] or match[4] or "")
    elif match := _POEM.fullmatch(text):
        return Label(match[1].lower(), _value(match[2]), match[3] or "")
    elif match := _PART_REVERSED.fullmatch(text):
        return Label(match[2].lower(), _value(match[1]))
    elif (match := _NUMBERED.fullmatch(text)) and _value(match[1]) < 1400 and match[1] not in "CDLM":
        return _counted(match[1], match[2])
    return None


def _counted(numeral: str, name: str = "") -> Label:
    return Label("arabic" if numeral.isdigit() else "roman", _value(numeral), name)


def _value(numeral: str) -> int:
    if numeral.isdigit():
        return int(numeral)
    if numeral.lower() in _SPELLED:
        return _SPELLED[numeral.lower()]
    digits = [(1, 5, 10, 50, 100, 500, 1000)["IVXLCDM".find(letter)] for letter in numeral.upper()]
    return sum(-digit if digit < after else digit for digit, after in pairwise([*digits, 0]))


def is_ornament(block: Block) -> bool:
    return not any(_WORD.search(line) for line in block.lines)


def is_prose(block: Block) -> bool:
    """A paragraph that runs on, or lines that fill the page and start in mid-sentence."""
    lines = block.lines
    if len(lines) == 1:
        return len(lines[0].strip()) > 90
    if max(map(len, lines)) <= 250 and not any(line.lstrip()[0].islower() for line in lines):
        return False
    filled = sorted(len(line.strip()) for line in lines[:-1])
    if filled[0] > 250:
        return True
    margin = min(map(indent_of, lines))
    run_on = sum(line.lstrip()[0].islower() and indent_of(line) == margin for line in lines[1:])
    width, breaks = filled[len(filled) // 4], len(lines) - 1
    justified = width >= 40 and breaks >= 3 and filled[-1] - width <= 8 and run_on >= 0.6 * breaks
    return justified or (width >= 54 and run_on >= 0.3 * breaks)


def prose_share(blocks: list[Block]) -> float:
    """Of the text that shows its kind; a short line alone does not."""
    prose = sum(len(block.text) for block in blocks if is_prose(block))
    return prose and prose / sum(len(block.text) for block in blocks if len(block.lines) > 1 or is_prose(block))


def is_verse(blocks: list[Block]) -> bool:
    """Neither prose nor a list of names and titles."""
    lines = list(islice((line for block in blocks if not is_prose(block) for line in block.lines), 30))
    spoken = (line for line in lines if case_of(line) == "sentence")
    return any(islice(spoken, max(0, len(lines) - 1) // 3, None)) and prose_share(blocks) < 0.7


def person_in(text: str) -> str:
    """The name that `text` consists of, without life dates or a leading dash; else empty."""
    if len(text) > 80:
        return ""
    name = _LIFE.sub("", plain(text).lstrip("-—–~ ")).strip(" ,")
    if not re.search(r"\b(?:Jr|Sr|[A-Z])\.$", name):
        name = name.rstrip(".")
    common = _SMALL.intersection(name.lower().split()) - {"de", "la", "du", "von", "van", "of", "der"}
    return name if _NAME.fullmatch(name) and not common else ""


def is_poet(name: str, author: str) -> bool:
    """Whether `name` has the surname of `author`, which may be written "Surname, Given"."""
    surname = key(author.partition(",")[0])[-1:]
    return bool(surname) and surname[0] in key(name)
