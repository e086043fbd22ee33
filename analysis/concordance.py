"""Words in their lines."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from versehue.analysis import projection
from versehue.graph import readings
from versehue.graph.connection import Transaction
from versehue.lexicon.senses import split_term
from versehue.scope import Lens

_REACH = 60  # characters either side of a word, where its line is a paragraph


@dataclass(frozen=True)
class Passage:
    """A poem's `line`, counted from 1 without the blank ones. Each mark is a start and an end in `text`."""

    line: int
    text: str
    marks: tuple[tuple[int, int], ...]


def passages(tx: Transaction, lemmas: Mapping[str, Sequence[str]], lens: Lens | None = None) -> dict[str, Passage]:
    """With a lens, only in the senses that count through it."""
    colored = None if lens is None else projection.network(tx, list(lemmas), lens).colored
    counting, found = set(colored.usage.terms if colored else ()), {}
    for work, (text, words) in readings.occurrences(tx, lemmas).items():
        spans = (span for span in words.spans() if colored is None or colored.word_of(span[2]) in counting)
        if line := _passage(text, ((start, end, split_term(term)[0]) for start, end, term in spans), lemmas[work]):
            found[work] = line
    return found


def _passage(text: str, spans: Iterator[tuple[int, int, str]], lemmas: Sequence[str]) -> Passage | None:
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
