"""Tables, figures, the report and the study as files. No file's name holds anything that a user wrote."""

import io
import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path

import pandas as pd
from flask import Response, send_file

from versehue.app.export.tables import write_table, write_workbook
from versehue.app.study import Study
from versehue.app.web import address
from versehue.app.web.views import questions
from versehue.app.web.views.facts import Facts
from versehue.errors import unknown
from versehue.scope import Lens


def table(view: str, facts: Facts, form: str) -> Response:
    """Any of a view's lists of rows, with the lexicon, the settings and the filters behind it."""
    tables = {name: rows for name, rows in facts.items() if isinstance(rows, list) and _are_rows(rows)}
    if (name := address.value("table") or next(iter(tables), "")) not in tables:
        raise unknown("table", name, tables, "" if tables else "This page has none.")
    frame, settings = pd.DataFrame(tables[name], dtype=object), facts["settings"]
    frame = frame[[column for column in frame if not any(isinstance(cell, list | dict) for cell in frame[column])]]
    if "lexicon" not in frame:
        own = " with overrides" if settings["overrides"] else ""
        frame["lexicon"] = f"{settings['lexicon']} {settings['lexicon_version']}{own}"
    frame["settings"] = str(Lens(*(settings[setting] for setting in address.SETTINGS)))
    frame["filters"] = str(address.selection())
    file = f"{'-'.join(dict.fromkeys((view, name)))}.{form}"
    return _sent(file, lambda path: write_table(frame, path) if form == "csv" else write_workbook({name: frame}, path))


def figure(study: Study, name: str, form: str) -> Response:
    from versehue.app.figures.style import figure_bytes

    drawn = study.figure(name, questions.scope(study), address.lens(), **questions.choices())
    return _sent(f"{name}.{form}", lambda path: path.write_bytes(figure_bytes(drawn, form)))


def report(study: Study) -> Response:
    return _sent(
        "report.html", lambda path: study.report(path, questions.scope(study), address.lens(), **questions.choices())
    )


def export(study: Study, form: str) -> Response:
    return _sent(f"study.{form}", lambda path: study.export(path, address.selection(), address.lens()))


def backup(study: Study) -> Response:
    return _sent(f"study-{date.today()}.versehue", study.backup)


def _are_rows(rows: list[object]) -> bool:
    return bool(rows) and isinstance(rows[0], dict)


def _sent(name: str, write: Callable[[Path], object]) -> Response:
    with tempfile.TemporaryDirectory(prefix="versehue-") as private:
        write(path := Path(private, name))
        response = send_file(io.BytesIO(path.read_bytes()), as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response
