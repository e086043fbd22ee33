"""Cutting a poem into the lines and words that a page sets."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")
Tint = Mapping[str, Any]


@dataclass(frozen=True)
class Line:
    """`number` counts the lines that are not blank. `colors` names the line's tints, for the margin."""

    number: int
    opens_stanza: bool
    pieces: list[tuple[str, Tint | None]]
    colors: list[str]


def lines(text: str, tints: Sequence[Tint]) -> Iterator[Line]:
    waiting, start, number, after_blank = deque(tints), 0, 0, False
    for line in text.split("\n"):
        own = []
        while waiting and waiting[0]["start"] < start + len(line):
            own.append(waiting.popleft())
        if line.strip():
            number += 1
            cut = _cut(line, ((tint["start"] - start, tint["end"] - start, tint) for tint in own))
            yield Line(number, after_blank and number > 1, cut, list(dict.fromkeys(tint["color"] for tint in own)))
        start, after_blank = start + len(line) + 1, not line.strip()


def pieces(text: str, marks: Iterable[Sequence[int]]) -> list[tuple[str, bool | None]]:
    """A passage in pieces, each with whether it is marked."""
    return _cut(text, ((start, end, True) for start, end in marks))


def _cut(text: str, spans: Iterable[tuple[int, int, T]]) -> list[tuple[str, T | None]]:
    cut: list[tuple[str, T | None]] = []
    place = 0
    for start, end, about in spans:
        # One written word can stand for two lemmas, and is set once.
        if start >= place:
            cut += [(text[place:start], None), (text[start:end], about)]
            place = end
    return [*cut, (text[place:], None)]
