"""The line numbers that a scholar can cite. A heading has none, and a line that the printer wrapped is one line."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from versehue.records import PROSE, VERSE

_NUMBER = r"(?:\d{1,4}|(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3}))"
_ORDINAL = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|last"
_CARDINAL = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_PART = "part|book|canto|act|scene|section|stanza|sonnet|fytte|fit|chapter|strophe|antistrophe|epode|song|voice"
_NAMED = "chorus|refrain|envoi|envoy|l['’]envoi|l['’]envoy|prologue|epilogue|prelude|interlude|moral|argument|air"
# These are headings wherever they stand: "IV.", "Part the First", "Chorus", a row of stars.
_MARK = re.compile(
    rf"[\W_]*(?:(?!I\W*[,!?—-])(?:{_NUMBER}|[ivx]{{2,5}}(?<!vii)\b|vii)"
    rf"|(?i:(?:{_PART})\.? (?:the )?(?:{_NUMBER}|{_ORDINAL}|{_CARDINAL})|(?:the )?(?:{_ORDINAL}) (?:{_PART})"
    rf"|(?=[^a-z]*(?-i:[A-Z]))(?:{_NAMED}|recitativo|strophe|antistrophe|epode)(?![,!?])))?[\W_]*"
)
_NUMBERED_TITLE = re.compile(rf"\W*(?:(?i:{_PART}) )?{_NUMBER} ?(?:[.:)]|--|—)\W*(.+)")
_DIVISION = re.compile(
    rf"[\W_]*((?i:book|canto|part|fytte) (?i:the )?(?:{_NUMBER}|(?i:{_ORDINAL}|{_CARDINAL}))\b"
    rf"|(?i:(?:the )?(?:{_ORDINAL}) (?:book|canto|part|fytte)))"
)
_BREAK = re.compile(r"\s*\n\s*")
_SMALL_WORDS = frozenset(
    {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "upon", "with"}
)
_LOWER_CASE = re.compile(r"\s*[\[(\"“‘_]*[a-z]")
_ANY_LOWER_CASE = re.compile(r"\n[^\S\n]*[\[(\"“‘_]*[a-z]")
_LONGEST_MARK, _LONGEST_HEADING, _MOST_TITLE_WORDS = 30, 50, 7
_REACH = 100  # characters either side of a word
# Printers wrap a line at no fewer characters than the first, and plain text files at no fewer than the second.
_NARROW_PAGE, _WIDE_PAGE = 40, 58


def number_lines(text: str, genre: str = VERSE) -> list[int]:
    """The number of each line of `text.split("\\n")`: 0 if it is blank or a heading. Prose counts paragraphs.

    >>> number_lines("II\\n\\nThe tide came in across the grey levels of the\\n    marsh,\\nAnd went.")
    [0, 0, 1, 1, 2]
    """
    lines = text.split("\n")
    bare = [line.strip() for line in lines]
    edges = [-1, *(at for at, line in enumerate(bare) if not line), len(lines)]
    stanzas = [range(before + 1, after) for before, after in pairwise(edges) if after > before + 1]
    counts, headings = [1 if line else 0 for line in bare], set(_headings(bare, stanzas))
    if genre == PROSE:
        is_wrapped = max(map(len, bare)) <= 2 * _WIDE_PAGE and len(stanzas) > 1
        carried = [at for stanza in stanzas for at in stanza[1:]] if is_wrapped else []
    else:
        may_wrap = max(map(len, lines)) >= (_NARROW_PAGE if _ANY_LOWER_CASE.search(text) else _WIDE_PAGE)
        carried = list(_wrapped(lines, bare, stanzas)) if may_wrap else []
    for at in (*headings, *(at for at in carried if at - 1 not in headings)):
        counts[at] = 0
    numbers = [number if line else 0 for number, line in zip(accumulate(counts), bare, strict=True)]
    for at in headings:
        numbers[at] = 0
    return numbers


def verse_lines(text: str, genre: str = VERSE) -> list[tuple[int, int, int]]:
    """The number, start and end of each line that is not blank. A heading's number is 0."""
    found: list[tuple[int, int, int]] = []
    start = 0
    for line, number in zip(text.split("\n"), number_lines(text, genre), strict=True):
        if number and found and found[-1][0] == number:
            found[-1] = number, found[-1][1], start + len(line)
        elif line.strip():
            found.append((number, start, start + len(line)))
        start += len(line) + 1
    return found


def parts(text: str, lines: Sequence[tuple[int, int, int]]) -> list[tuple[str, int]]:
    """From `verse_lines`: the headings of books, cantos and parts, last first, and how many lines precede each."""
    found, before = [], 0
    for number, start, end in lines:
        if not number and (heading := _DIVISION.match(text, start, end)):
            found.append((heading[1], before))
        before = number or before
    return found[::-1]


def around(text: str, start: int, end: int, first: int, last: int) -> tuple[str, str, str]:
    """What stands before a word in the line from `first` to `last`, the word, and what follows. A paragraph is cut."""
    left, right = text[max(first, start - _REACH) : start], text[end : min(last, end + _REACH)]
    if last - first > _REACH:
        left = "… " + left.partition(" ")[2] if start - _REACH > first else left
        right = right.rpartition(" ")[0] + " …" if end + _REACH < last else right
    if "\n" in left or "\n" in right:
        left, right = _BREAK.sub(" ", left), _BREAK.sub(" ", right)
    return left.lstrip(), text[start:end], right.rstrip()


def _headings(bare: Sequence[str], stanzas: Sequence[range]) -> list[int]:
    # Where most lines stand alone, or are in capitals, neither says anything.
    longer = [stanza for stanza in stanzas if len(stanza) > 1]
    in_stanzas = 2 * sum(map(len, longer)) > sum(map(len, stanzas))
    is_loud = 2 * sum(bare[stanza[-1]].isupper() for stanza in longer) > len(stanzas)
    found, follows_a_mark = list[int](), False
    for stanza in stanzas:
        for at in stanza:
            line, is_alone, is_heading = bare[at], at == stanza[-1], False
            is_mark = len(line) <= _LONGEST_HEADING and _is_mark(line)
            if is_mark or len(line) > _LONGEST_HEADING or at == stanzas[-1][-1]:
                is_heading = is_mark
            elif line.isupper() and not is_loud:
                is_label = line[-1] in ".:" and line.count(" ") < 3
                is_heading = line[-1] not in ",;!?" and (is_alone or is_label or follows_a_mark)
            elif is_alone and in_stanzas:
                numbered = _NUMBERED_TITLE.fullmatch(line)
                is_heading = _is_title(numbered[1] if numbered else line, bool(numbered) or follows_a_mark)
            follows_a_mark = is_mark
            if not is_heading:
                break
            found.append(at)
    # One word by itself, in a poem without any other heading, is as likely to be a line.
    if len(found) == 1 and bare[found[0]].isalpha() and bare[found[0]].istitle() and not _is_mark(bare[found[0]]):
        found.clear()
    # A text without blank lines has its numerals among its lines.
    return found + [at for at, line in enumerate(bare) if 0 < len(line) < 12 and line != "I" and _is_numeral(line)]


def _is_mark(line: str) -> bool:
    return (len(line) <= _LONGEST_MARK and bool(_MARK.fullmatch(line))) or not any(map(str.isalnum, line))


def _is_numeral(line: str) -> bool:
    return not any(map(str.islower, line)) and _is_mark(line)


def _is_title(line: str, is_expected: bool) -> bool:
    words = re.findall(r"[^\W\d_][\w'’-]*", line)
    is_capitalized = all(word[0].isupper() for word in words if word not in _SMALL_WORDS)
    is_open = line.rstrip("_*")[-1:].isalnum() or (is_expected and line[-1] not in ",;!?")
    return 0 < len(words) <= _MOST_TITLE_WORDS and words[0][0].isupper() and is_capitalized and is_open


def _wrapped(lines: Sequence[str], bare: Sequence[str], stanzas: Sequence[range]) -> Iterator[int]:
    """The lines that only carry on the one before."""
    indents, ends = [len(line) - len(line.lstrip()) for line in lines], [len(line.rstrip()) for line in lines]
    lower = [bool(_LOWER_CASE.match(line)) for line in lines]

    def is_full(at: int, width: int) -> bool:
        return ends[at] + len(bare[at + 1].split(maxsplit=1)[0]) >= width

    verse = []
    for stanza in stanzas:
        width = max(ends[stanza.start : stanza.stop])
        is_filled = width >= _WIDE_PAGE and all(is_full(at, width - 4) for at in stanza[:-1])
        if is_filled and len(stanza) > 2 and 2 * sum(lower[stanza.start + 1 : stanza.stop]) >= len(stanza) - 1:
            yield from stanza[1:]  # a paragraph of prose
        else:
            verse.append(stanza)
    plain = [lower[at] for stanza in verse for at in stanza if at == stanza[0] or ends[at - 1] < _NARROW_PAGE]
    capitalizes, hanging = 5 * sum(plain) <= len(plain), set()
    # A line in capitals is carried over only if it hangs as those in lower case do, so these are found first.
    opening = {indents[stanza[0]] for stanza in verse}
    for is_first_pass in (True, False):
        for stanza in verse:
            head = stanza[0]
            for at in stanza[1:]:
                is_deeper, is_wide = indents[at] > indents[head], is_full(at - 1, _WIDE_PAGE)
                if lower[at]:
                    is_turned = is_deeper and ends[at - 1] >= _NARROW_PAGE
                    is_carried = (capitalizes and (is_wide or is_turned)) or (is_wide and is_deeper)
                    hanging |= {indents[at]} - opening if is_carried and is_deeper else set()
                else:
                    is_tail = bare[at].count(" ") < 2 and bare[at - 1][-1].isalpha()
                    is_carried = is_deeper and is_full(at - 1, _WIDE_PAGE + 6) and (indents[at] in hanging or is_tail)
                if not is_carried:
                    head = at
                elif not is_first_pass:
                    yield at
