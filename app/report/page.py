"""Gathering a report's contents, and writing the page."""

import base64
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
from matplotlib.figure import Figure

from versehue.analysis import contents, saved_groups
from versehue.analysis.concordance import Wanted
from versehue.app.figures import style
from versehue.app.figures.differences import p_text
from versehue.app.report.drawing import draw
from versehue.app.report.findings import Findings
from versehue.errors import NotFoundError, VersehueError
from versehue.files import check_replaceable, write_result
from versehue.progress import printable, track
from versehue.scope import Measure

# Of the lexicons that ship, with people's ratings. docs/lexicon.md has the exact figures.
_AGREEMENT = {"default": 0.7, "paper": 0.4}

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
    "tenths": lambda number: f"{number:z.1f}".replace("-", "−"),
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
    names, (by, groups) = sorted(set(works["author"])), findings.grouped
    facts = {
        "title": title or f"Color in the poetry of {' and '.join(names) if len(names) < 3 else f'{len(names)} poets'}",
        "scope": str(selection),
        "poets": _poets(works),
        "by": {"author": "poet", "collection": "book"}.get(by, by.replace("_", " ")),
        "saved": saved_groups.listed(tx).to_dict("records"),
        "merged": list(tx.state.merges.values()),
        "repeats": len(contents.works(tx, selection, repeats=True)) - len(works),
        "colors": findings.colors,
        "leading": _by(findings.palettes, by),
        "amounts": _by(findings.amount, by),
        "tones": _by(findings.tone, by),
        "table": {name: _by(rows, "threshold") for name, rows in findings.sweep.groupby(by)},
        "omitted": findings.in_detail[1],
        "palettes": findings.named_palettes(),
        "lens": findings.lens,
        "choices": findings.choices,
        "settings": tx.state.settings(),
        "manifest": findings.vocabulary.lexicon.manifest,
        "has_senses": findings.vocabulary.lexicon.has_senses,
        "lexicon_sources": _sources(findings.vocabulary.lexicon.manifest),
        "agreement": _AGREEMENT.get(tx.state.lexicon or ""),
        "coverage": _coverage(contents.vocabulary(tx, selection)),
        "version": version("versehue"),
    }
    facts |= _signatures(findings) | _comparisons(findings)
    plain = ["signature", "amount", *["tone"] * (len(groups) > 1), "tree", "sweep", *["palettes"] * (len(groups) > 2)]
    wanted: dict[str, dict[str, Any]] = {
        name: {} for name in (*plain, *["topics"] * findings.has_topics, "pictures", "intervals", "wildtype")
    }
    wanted["epithets"] = {"wanted": Wanted()}
    for name in [*["comparison", "holds"] * bool(facts["comparisons"]), *["timeline"] * (works["year"].nunique() > 1)]:
        wanted |= {name: {"measure": Measure.SHARE}, f"{name}-amount": {"measure": Measure.AMOUNT}}
    figures = {"word": draw(findings, "word")}
    for name, instead in wanted.items():
        with suppress(NotFoundError):
            figures[name] = draw(findings, name.partition("-")[0], **instead)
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
    widths = {name: round(100 * figure.get_figwidth() / style.WIDTH) for name, figure in gathered.figures.items()}
    page = TEMPLATES.get_template("report.html").render(**gathered.facts, figures=addresses, widths=widths)
    write_result(path, printable(page).encode(), overwrite)
    return [path, *targets]


def _signatures(findings: Findings) -> dict[str, Any]:
    """With a passage of the color that most sets each apart."""
    found = findings.signature
    own = _by(found, str(found.columns[0]))
    leading = {name: rows[0]["color"] for name, rows in own.items() if rows[0]["ratio"] > 1}
    return {"signatures": own, "signature_notes": found.attrs["notes"], "passages": findings.passages(leading)}


def _comparisons(findings: Findings) -> dict[str, Any]:
    try:
        tables = {str(m): findings.comparison(m).table() for m in (Measure.AMOUNT, Measure.SHARE) if findings.groups}
    except VersehueError as error:
        if findings.choices.compare:
            raise
        return {"comparisons": {}, "notes": {"none": [str(error)]}}
    notes = {measure: table.attrs["notes"] for measure, table in tables.items()}
    return {"comparisons": {measure: table.to_dict("records") for measure, table in tables.items()}, "notes": notes}


def _by(rows: pd.DataFrame, column: str) -> Mapping[Any, Sequence[Any]]:
    return {key: block.to_dict("records") for key, block in rows.groupby(column)}


def _poets(works: pd.DataFrame) -> list[dict[str, Any]]:
    return [
        {"name": name, "poems": len(own), "tokens": int(own["tokens"].sum()), "books": sorted(set(own["collection"]))}
        for name, own in works.groupby("author")
    ]


def _sources(manifest: Mapping[str, Any]) -> list[str]:
    return [each["source"] for each in manifest.get("sources", ())] + list(manifest.get("credits", ()))


def _coverage(vocabulary: pd.DataFrame) -> dict[str, float]:
    """The share of content words, by occurrence, under each kind of evidence."""
    counts = vocabulary.groupby("evidence")["frequency"].sum()
    return {str(evidence): count / vocabulary["frequency"].sum() for evidence, count in counts.items()}
