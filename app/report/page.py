"""Gathering a report's contents, and writing the page."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from matplotlib.figure import Figure

from versehue.analysis import contents
from versehue.app.figures import style
from versehue.app.figures.differences import p_text
from versehue.app.report.findings import Findings
from versehue.errors import NotFoundError, VersehueError
from versehue.files import check_replaceable, write_result
from versehue.progress import printable, track

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=jinja2.select_autoescape(),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters |= {
    "number": "{:,}".format,
    "short_number": "{:g}".format,
    "percent": lambda share: f"{100 * share:.1f}",
    "points": lambda difference: f"{100 * difference:+.1f}".replace("-", "−"),
    "signed": lambda number: f"{number:.2f}".replace("-", "−"),
    "p": p_text,
}
TEMPLATES.tests["finite"] = pd.notna


@dataclass(frozen=True)
class Contents:
    facts: dict[str, Any]
    figures: dict[str, Figure]


def check_targets(path: Path, formats: Sequence[str], overwrite: bool) -> list[str]:
    if path.suffix.lower() not in (".html", ".htm"):
        raise VersehueError(f"A report is an HTML file, and {path.name!r} is not. Name it like report.html.")
    if not overwrite:
        check_replaceable(path)
    return [style.figure_format(form) for form in dict.fromkeys(formats)]


def gather(findings: Findings, title: str | None) -> Contents:
    tx, works, selection = findings.tx, findings.works, findings.selection
    names = sorted(set(works["author"]))
    facts = {
        "title": title or f"Color in the poetry of {' and '.join(names) if len(names) < 3 else f'{len(names)} poets'}",
        "scope": str(selection),
        "poets": _poets(works),
        "repeats": len(contents.works(tx, selection, repeats=True)) - len(works),
        "colors": findings.colors,
        "leading": _by(findings.palettes, "author"),
        "table": {poet: _by(rows, "threshold") for poet, rows in findings.sweep.groupby("author")},
        "omitted": findings.in_detail[1],
        "palettes": findings.named_palettes(),
        "comparison": None,
        "notes": [],
        "lens": findings.lens,
        "choices": findings.choices,
        "settings": tx.state.settings(),
        "manifest": findings.vocabulary.lexicon.manifest,
        "coverage": _coverage(contents.vocabulary(tx, selection)),
        "version": version("versehue"),
    }
    wanted = ["tree", "sweep", *(["palettes"] if len(names) > 2 else [])]
    if findings.groups:
        try:
            comparison = findings.comparison
            facts |= {"comparison": comparison.to_dict("records"), "notes": comparison.attrs["notes"]}
            wanted.append("comparison")
        except VersehueError as error:
            if findings.choices.compare:
                raise
            facts["notes"] = [str(error)]
    if works["year"].nunique() > 1:
        wanted.append("timeline")
    if findings.has_topics:
        wanted.append("topics")
    figures = {"word": findings.figure("word")}
    for name in [*wanted, "pictures", "intervals", "wildtype"]:
        with suppress(NotFoundError):
            figures[name] = findings.figure(name)
    return Contents(facts, figures)


def write_report(
    gathered: Contents, path: Path, folder: Path | None, formats: Sequence[str], overwrite: bool
) -> list[Path]:
    targets = {folder / f"{name}.{form}": name for name in gathered.figures for form in formats} if folder else {}
    for target in () if overwrite else targets:
        check_replaceable(target)
    addresses = {
        name: "data:image/svg+xml;base64," + base64.b64encode(style.figure_bytes(figure)).decode()
        for name, figure in track(gathered.figures.items(), "Drawing figures", len(gathered.figures))
    }
    for target, name in targets.items():
        style.save_figure(gathered.figures[name], target, overwrite)
    page = TEMPLATES.get_template("report.html").render(**gathered.facts, figures=addresses)
    write_result(path, printable(page).encode(), overwrite)
    return [path, *targets]


def _by(rows: pd.DataFrame, column: str) -> Mapping[Any, Iterable[Any]]:
    return {key: block.to_dict("records") for key, block in rows.groupby(column)}


def _poets(works: pd.DataFrame) -> list[dict[str, Any]]:
    return [
        {"name": name, "poems": len(own), "tokens": int(own["tokens"].sum()), "books": sorted(set(own["collection"]))}
        for name, own in works.groupby("author")
    ]


def _coverage(vocabulary: pd.DataFrame) -> dict[str, float]:
    """The share of content words, by occurrence, under each kind of evidence."""
    counts = vocabulary.groupby("evidence")["frequency"].sum()
    return {str(evidence): count / vocabulary["frequency"].sum() for evidence, count in counts.items()}
