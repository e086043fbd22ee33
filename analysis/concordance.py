"""Words in their lines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

_REACH = 60  # characters either side of a word, where its line is a paragraph


@dataclass(frozen=True)
class Passage:
    """A poem's `line`, counted from 1 without the blank ones. Each mark is a start and an end in `text`."""

    line: int
    text: str
    marks: tuple[tuple[int, int], ...]


def passage(text: str, spans: Iterator[tuple[int, int, str]], lemmas: Sequence[str]) -> Passage | None:
    marks = []
    for start, end, lemma in spans:
        if lemma in lemmas:
            marks.append((start, end))
            if lemma == lemmas[0]:
                break
    else:
        return None
    line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").index("\n", end)
    left = max(line_start, text.rfind(" ", line_start, max(line_start, start - _REACH)) + 1)
    right = space if (space := text.find(" ", end + _REACH, line_end)) >= 0 else line_end
    left += len(text[left:start]) - len(text[left:start].lstrip())
    for first, last, lemma in spans:
        if last > right:
            break
        if lemma in lemmas:
            marks.append((first, last))
    opening, closing = ("… " if text[line_start:left].strip() else ""), (" …" if text[right:line_end].strip() else "")
    shift = len(opening) - left
    return Passage(
        line=1 + sum(bool(line.strip()) for line in text[:line_start].split("\n")),
        text=opening + text[left:right].rstrip() + closing,
        marks=tuple((first + shift, last + shift) for first, last in marks if first >= left),
    )
