"""Figures by name, and the report that gathers them."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from versehue.app.study.comparing import Comparing
from versehue.app.study.grouping import Grouping
from versehue.app.study.surveying import Surveying
from versehue.errors import unknown
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Selection

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Drawing(Comparing, Grouping, Surveying):
    def figure(self, name: str, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, **choices: Any) -> Figure:
        """One figure: tree, sweep, palettes, comparison, timeline, along, topics, word, pictures, intervals, wildtype.

        `choices` are `compare=(a, b)`, `poem`, `word`, `lexicon`, `normalizer`, `resamples`, `permutations` and
        `seed`. Save it with `versehue.app.figures.style.save_figure`.
        """
        from versehue.app.report.findings import FIGURES, Choices, Findings

        if name not in FIGURES:
            raise unknown("figure", name, FIGURES)
        with self.transaction() as tx:
            return Findings(self, tx, selection, lens, Choices(**choices)).figure(name)

    def report(
        self,
        path: str | Path,
        selection: Selection = EVERYTHING,
        lens: Lens = STUDY_LENS,
        *,
        title: str | None = None,
        figures: str | Path | None = None,
        formats: Sequence[str] = ("svg",),
        **choices: Any,
    ) -> list[Path]:
        """Write one HTML file that needs no network; gives the files written. `choices` are those of `figure`.

        With the folder `figures`, each figure is also saved there in each of `formats`: svg, pdf, png.
        """
        from versehue.app.report.findings import Choices, Findings
        from versehue.app.report.page import check_targets, gather, write_report

        formats = check_targets(Path(path), formats)
        with self.transaction() as tx:
            contents = gather(Findings(self, tx, selection, lens, Choices(**choices)), title)
        return write_report(contents, Path(path), Path(figures) if figures else None, formats)
