"""Cutting a poem into the lines and words that a page sets."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from versehue.verse_lines import number_lines

T = TypeVar("T")
Word = Mapping[str, Any]


@dataclass(frozen=True)
class Line:
    """`number` is the one to cite: 0 for a heading, and for the rest of a wrapped line. `colors` names its tints."""

    number: int
    opens_stanza: bool
    pieces: list[tuple[str, Word | None]]
    colors: list[str]


def lines(text: str, genre: str, spans: Iterable[Sequence[Any]], tints: Iterable[Word]) -> Iterator[Line]:
    """Each of `spans` is a content word's start, end and lemma. One that is among `tints` also has a `color`."""
    words: dict[int, Word] = {start: {"start": start, "end": end, "lemma": lemma} for start, end, lemma in spans}
    # One written word can stand for two lemmas, and is set once.
    words |= {tint["start"]: tint for tint in reversed(list(tints))}
    waiting, start, last, after_blank = deque(words[at] for at in sorted(words)), 0, -1, False
    for line, number in zip(text.split("\n"), number_lines(text, genre), strict=True):
        own = []
        while waiting and waiting[0]["start"] < start + len(line):
            own.append(waiting.popleft())
        if line.strip():
            cut = _cut(line, ((word["start"] - start, word["end"] - start, word) for word in own))
            colors = list(dict.fromkeys(word["color"] for word in own if "color" in word))
            yield Line(0 if number == last else number, after_blank and last >= 0, cut, colors)
            last = number
        start, after_blank = start + len(line) + 1, not line.strip()


def pieces(text: str, marks: Iterable[Sequence[int]]) -> list[tuple[str, bool | None]]:
    """A passage in pieces, each with whether it is marked."""
    return _cut(text, ((start, end, True) for start, end in marks))


def _cut(text: str, spans: Iterable[tuple[int, int, T]]) -> list[tuple[str, T | None]]:
    cut: list[tuple[str, T | None]] = []
    place = 0
    for start, end, about in spans:
        if start >= place:
            cut += [(text[place:start], None), (text[start:end], about)]
            place = end
    return [*cut, (text[place:], None)]
