"""Choosing the study's lexicon, lens and scholar's file."""

from pathlib import Path

from versehue.app.study import rebuilding, upkeep
from versehue.app.study.base import StudyBase
from versehue.files import read_text
from versehue.graph import projection
from versehue.lexicon.catalog import open_lexicon
from versehue.scope import Lens


class Choosing(StudyBase):
    def use_lexicon(self, name: str) -> None:
        """Give every word its colors from this lexicon, and project and rank again."""
        lexicon = open_lexicon(name)
        with self.graph.transaction() as tx:
            if (tx.settings.get("lexicon"), tx.settings.get("lexicon_version")) != (name, lexicon.version):
                rebuilding.adopt(tx, lexicon, tx.settings["overrides"])
        self._finish_rebuilding()

    def use_lens(self, lens: Lens) -> None:
        """Make these settings the study's own, which HAS_COLOR and the stored ranks follow."""
        with self.transaction() as tx:
            if projection.study_lens(tx, lens) != projection.study_lens(tx):
                tx.set(**lens.chosen())
                rebuilding.begin(tx)
        self._finish_rebuilding()

    def use_overrides(self, path: str | Path | None) -> None:
        """Apply the scholar's own colors, stopwords and spellings, in place of any before. None drops them."""
        from versehue.app.words import Vocabulary
        from versehue.lexicon.overrides import parse_overrides

        text = read_text(Path(path)) if path else ""
        # Not the study's usual turn, which would first take up a changed lexicon that the old file may not fit.
        with self.graph.transaction() as tx:
            rebuilding.prepare_for_books(tx)
            lexicon = upkeep.vocabulary(tx).lexicon
            # Checked under the file's own name, and before anything changes.
            Vocabulary(lexicon, parse_overrides(text, str(path)))
            if text != tx.settings["overrides"]:
                rebuilding.adopt(tx, lexicon, text, tx.settings["lexicon"])
        self._finish_rebuilding()
