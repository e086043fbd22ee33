"""Words and lines: a word's colors and uses, and the colors of a poem or a picture that is not in the study."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from versehue.app.study import upkeep
from versehue.app.study.finding_poems import Tint, TintedPoem, color_mixture
from versehue.app.study.querying import Querying
from versehue.errors import NotFoundError, VersehueError
from versehue.graph import projection
from versehue.graph.connection import Transaction
from versehue.graph.selection import distinct, select
from versehue.graph.usage import usage
from versehue.scope import EVERYTHING, STUDY_LENS, Evidence, Lens, Selection, Words, several
from versehue.terms import color_name

if TYPE_CHECKING:
    from versehue.app.words import Vocabulary
    from versehue.ingest.lemmas.lemmatizer import Lemmatizer
    from versehue.lexicon.table import Entry

LONGEST_PASTE = 100_000
_REACH = 60  # characters either side of a word, where its line is a paragraph


@dataclass(frozen=True)
class Passage:
    """A poem's `line`, counted from 1 without the blank ones. Each mark is a start and an end in `text`."""

    line: int
    text: str
    marks: tuple[tuple[int, int], ...]


class CloseReading(Querying):
    def word(self, word: str) -> pd.DataFrame:
        """A word's colors under the study's lexicon, strongest first, as `versehue word` gives them.

        It has no rows if the lexicon lacks the word, and `attrs["notes"]` then says why.
        """
        from versehue.app.words import WORD_FIELDS, word_colors

        with self.transaction() as tx:
            found = word_colors([word], _vocabulary(tx))
        frame = pd.DataFrame(found.rows(), columns=list(WORD_FIELDS))
        frame.attrs["notes"] = [f"The word {word!r} is {reason}." for reason in found.missing.values()]
        return frame

    def uses(self, word: str, limit: int = 10) -> pd.DataFrame:
        """The poems that use a word most often, each with the `line` and `text` of its first use."""
        with self.transaction() as tx:
            try:
                found = self.query("word-uses", {"word": word, "limit": limit})
            except NotFoundError:
                found = pd.DataFrame(columns=["id", "author", "title", "frequency"])
            lemma = _vocabulary(tx).lemmatizer.lemma(word)
            passages = self.passages({work: [lemma] for work in found["id"]})
        rows = [row | (vars(passages[row["id"]]) if row["id"] in passages else {}) for row in found.to_dict("records")]
        return pd.DataFrame(rows, columns=[*found.columns, "line", "text", "marks"]).astype({"line": "Int64"})

    def passages(self, lemmas: Mapping[str, Sequence[str]]) -> dict[str, Passage]:
        """For each work id, the first line with the first of its lemmas, and all of them marked in it.

        A work without text has none.
        """
        with self.transaction() as tx:
            works, lemmatizer = tx.column("works/stored", ids=list(lemmas)), _vocabulary(tx).lemmatizer
        found = {work["id"]: _passage(lemmatizer, work["text"] or "", lemmas[work["id"]]) for work in works}
        return {work: passage for work, passage in found.items() if passage}

    def color_words(
        self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, limit: int = 10
    ) -> pd.DataFrame:
        """For each color, the words that give the selected poems most of it. `weight` is `frequency` x `z`."""
        with self.transaction() as tx:
            used = usage(tx, [work["id"] for work in distinct(select(tx, selection))], lens)
            colors = projection.colors(tx)
        frequencies = np.bincount(used.words, used.frequencies).astype(int)
        rows = [
            (color, used.lemmas[row], frequencies[row], z[row], frequencies[row] * z[row])
            for color, z in zip(colors, used.z.T, strict=True)
            for row in np.argsort(-frequencies * z, kind="stable")[: max(limit, 0)]
            if z[row] > 0
        ]
        return pd.DataFrame(rows, columns=["color", "lemma", "frequency", "z", "weight"])

    def mixture(self, color: str | Sequence[str]) -> dict[str, float]:
        """The lexicon's colors, with their shares, that `poems` looks for when asked for this."""
        with self.transaction() as tx:
            return color_mixture(projection.colors(tx), several(color))

    def shade(self, color: str) -> str:
        """The hex value of one of the lexicon's colors, of a hex value in any spelling, or of a phrase."""
        if shade := self.colors().get(color_name(color)):
            return shade
        from versehue.app.naming import color_of

        return color_of(color)

    def tint(self, text: str, lens: Lens = STUDY_LENS) -> TintedPoem:
        """What `poem` would give for this text, which is not stored."""
        if len(text) > LONGEST_PASTE:
            raise VersehueError(f"The text has over {LONGEST_PASTE:,} characters. Give a part, or ingest it as a book.")
        text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n").rstrip()
        with self.transaction() as tx:
            known, lens = _vocabulary(tx), projection.study_lens(tx, lens)
        if not (counts := known.lemmatizer.count(text)):
            raise VersehueError("The text has no words that carry meaning. Give some lines of English verse.")
        rows = [
            ("", lemma, color, counts[lemma], z, counts[lemma] * z)
            for lemma, entry in known.entries(counts).items()
            for color, z in zip(known.lexicon.colors, entry.z, strict=True)
            if _admits(lens, entry, z)
        ]
        rows.sort(key=lambda row: (-row[5], row[1], row[2]))
        strongest = {row[1]: (row[2], row[4]) for row in sorted(rows, key=lambda row: row[4])}
        tints = tuple(Tint(*span, *strongest[span[2]]) for span in known.lemmatizer.spans(text) if span[2] in strongest)
        words = pd.DataFrame(rows, columns=["id", "lemma", "color", "frequency", "z", "weight"])
        return TintedPoem("", "", "", "", None, text, tints, words)

    def measure(self, picture: bytes) -> pd.DataFrame:
        """The `ratio` of each basic color in a picture file's bytes, largest first, with its `z` among photographs."""
        from versehue.app.measure import measure_picture

        return pd.DataFrame(measure_picture(picture).rows).sort_values("ratio", ascending=False, ignore_index=True)

    def lexicon_colors(self) -> dict[str, str]:
        """As `colors`, but an empty study gives those of the lexicon that it will take."""
        with self.transaction() as tx:
            return projection.colors(tx) or _vocabulary(tx).lexicon.colors


def _vocabulary(tx: Transaction) -> Vocabulary:
    from versehue.app.words import open_vocabulary

    return upkeep.vocabulary(tx) if "lexicon" in tx.settings else open_vocabulary()


def _admits(lens: Lens, entry: Entry, z: float) -> bool:
    """The rule of cypher/projection/admits_*.cypher, for a word that need not be in the graph."""
    return (
        z > 0
        and z >= (lens.threshold or 0)
        and (lens.words == Words.ALL or entry.explicit == (lens.words == Words.EXPLICIT))
        and (lens.evidence == Evidence.ANY or entry.evidence != "inferred")
    )


def _passage(lemmatizer: Lemmatizer, text: str, lemmas: Sequence[str]) -> Passage | None:
    spans = lemmatizer.spans(text)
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
