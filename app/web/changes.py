"""What the forms do to the study and to the dropped files. Each ends by sending the browser on to a page."""

import io
import re
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from flask import redirect, request
from flask.typing import ResponseReturnValue

from versehue.app.study import Study
from versehue.app.web import address
from versehue.app.web.desk import Work, desk
from versehue.app.web.views import books
from versehue.errors import VersehueError
from versehue.ingest.books.columns import HEADINGS
from versehue.ingest.books.options import Options
from versehue.ingest.drops import tray
from versehue.ingest.drops.copies import Upload, safe_name
from versehue.ingest.drops.edits import new_edit
from versehue.scope import Selection

Sent = ResponseReturnValue
_OWN_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")


def go_to(view: str, **parts: Any) -> Sent:
    return redirect(address.link(view, **parts), 303)


def drop(study: Study) -> Sent:
    uploads = _uploads("files")
    return _start("Reading the books", lambda: tray.take(uploads), "books", is_change=False)


def edit(study: Study, name: str) -> Sent:
    kept, book = _as_shown(name), address.number("book", 0)
    action, *places = request.form["edit"].split() or [""]
    at, index = (_whole(place, r"\d{1,8}") or 0 for place in [*places, "", ""][:2])
    values: dict[str, Any] = {"index": index} if action == "divide" else {}
    if action in ("retitle", "describe"):
        author = _typed("poet", is_needed=action == "retitle")
        values = {"new_title": _typed("title"), "author": author, "year": _whole(request.form["year"], r"-?\d{1,4}")}
    made = new_edit(kept.edited()[0].readings, action, book, at, **values)
    tray.update(kept, edits=[*kept.edits, made], is_waiting=True)
    row = {"join": at - 1, "leave_out": max(at - 1, 0), "divide": at, "retitle": at}.get(action)
    return go_to("dropped", name=name, book=book, _anchor=None if row is None else f"poem-{row}")


def take_back(study: Study, name: str) -> Sent:
    kept = _as_shown(name)
    tray.update(kept, edits=kept.edits[:-1], is_waiting=True)
    return go_to("dropped", name=name, book=address.value("book"))


def read_again(study: Study, name: str) -> Sent:
    kept, columns = _as_shown(name), {role: typed for role in HEADINGS if (typed := _typed(f"column-{role}", False))}
    genre = request.form.get("genre") or None
    options = Options(columns=columns, check_language="english" not in request.form, genre=genre)
    desk().start("Reading the books", lambda: tray.read_again(kept, options), is_change=False)
    return go_to("dropped", name=name)


def shelve(study: Study, name: str) -> Sent:
    """Set a dropped file aside, or make it wait to be loaded again."""
    kept = _as_shown(name)
    tray.update(kept, is_waiting=not kept.is_waiting)
    return go_to("books")


def forget(study: Study, name: str) -> Sent:
    tray.forget(_as_shown(name))
    return go_to("books")


def load(study: Study) -> Sent:
    waiting = books.waiting()
    _check_shown(books.state_of(study, waiting))

    def work() -> list[str]:
        notes = study.add_books(books.outcomes(waiting)).notes()
        for kept in waiting:
            # One that was edited meanwhile still waits.
            with suppress(VersehueError):
                tray.update(kept, is_waiting=not kept.size)
        return notes

    return _start("Loading the books", work, "books")


def demo(study: Study) -> Sent:
    from versehue.app.demo import run_demo

    def work() -> list[str]:
        if not run_demo(study).is_kept:
            raise VersehueError("The demo's poems never share a study with your books, so they were not loaded.")
        return ["The demo is loaded, as word counts without their text. Your first books will take its place."]

    return _start("Loading the demo", work, "home")


def remove(study: Study) -> Sent:
    book = Selection(collection=request.form["book"])
    return _start("Removing the book", lambda: [f"Removed {len(study.remove(book)):,} poem(s)."], "books")


def undo(study: Study) -> Sent:
    _check_shown(books.state_of(study, []))
    return _start("Taking it back", lambda: study.undo().attrs["notes"], "books")


def restore(study: Study) -> Sent:
    return _start("Restoring the study", _with_file(study.restore, replace="replace" in request.form), "books")


def correct(study: Study) -> Sent:
    form = request.form
    color, kind = form.get("color", ""), form.get("kind", "")
    rule = ", ".join(filter(None, [kind, color])) if color != "none" and not color.startswith("=") else color
    if not rule:
        raise VersehueError("Choose a color or a kind for the word.")
    if "here" not in form:
        word = _typed("word")
        if rule.startswith("="):
            raise VersehueError("Another sense can be given to one place at a time. Choose “Here only”.")
        return _start("Correcting the word", lambda: study.correct_word(word, rule), "corrections")
    poem, start = form["poem"], _whole(form["start"], r"\d{1,9}") or 0
    if (start, form["lemma"]) not in [(span[0], span[2]) for span in study.poem(poem).spans]:
        raise VersehueError("The poem has changed since that page was shown, so nothing was done. Look again.")
    return _start("Correcting the word", lambda: study.correct_place(poem, start, rule), "corrections")


def withdraw(study: Study) -> Sent:
    rule = request.form["rule"]
    return _start("Withdrawing the correction", lambda: study.withdraw(rule), "corrections")


def save_group(study: Study) -> Sent:
    name = _typed("name")
    members: list[str | Selection] = [
        *(Selection(author=poet) for poet in request.form.getlist("poet")),
        *filter(None, [_typed("others", False)]),
    ]
    members += [address.selection()] if "filtered" in request.form else []
    return _start("Saving the group", lambda: study.save_group(name, *members), "groups")


def delete_group(study: Study) -> Sent:
    name = request.form["name"]
    desk().start("Deleting the group", lambda: study.delete_group(name))
    return go_to("groups", group=[other for other in address.values("group") if other != name])


def add_metadata(study: Study) -> Sent:
    return _start("Adding the table", _with_file(study.add_metadata), "groups")


def remove_metadata(study: Study) -> Sent:
    column = request.form["column"]
    return _start("Removing the column", lambda: study.remove_metadata(column), "groups")


def merge(study: Study) -> Sent:
    """Without a poet to merge it `into`, a spelling is a poet of its own again."""
    spelling, into = _typed("spelling"), _typed("into", False)
    work = partial(study.merge_poets, spelling, into) if into else partial(study.unmerge_poet, spelling)
    return _start("Naming the poet", work, "groups")


CHANGES: dict[str, Callable[..., Sent]] = {
    **{f"/books/{change.__name__}": change for change in (drop, load, demo, remove, undo, restore)},
    **{f"/books/dropped/<name>/{each.__name__}": each for each in (edit, take_back, read_again, shelve, forget)},
    **{f"/corrections/{change.__name__}": change for change in (correct, withdraw)},
    **{f"/groups/{each.__name__}": each for each in (save_group, delete_group, add_metadata, remove_metadata, merge)},
}


def _start(title: str, work: Work, view: str, is_change: bool = True) -> Sent:
    """Afterwards the browser goes `back` to where the form says, or else to this view."""
    desk().start(title, work, is_change)
    back = request.form.get("back", "")
    return redirect(back, 303) if _OWN_ADDRESS.fullmatch(back) else go_to(view)


def _uploads(name: str) -> list[Upload]:
    """Copies, since the work may outlast the request."""
    if not (
        uploads := [(sent.filename, io.BytesIO(sent.read())) for sent in request.files.getlist(name) if sent.filename]
    ):
        raise VersehueError("No file was chosen. Choose one, and try again.")
    return list(uploads)


def _with_file(use: Callable[..., Iterable[str]], **options: object) -> Work:
    name, content = _uploads("file")[0]

    def work() -> Iterable[str]:
        with tempfile.TemporaryDirectory(prefix="versehue-") as private:
            (path := Path(private, safe_name(name))).write_bytes(content.read())
            try:
                return [said.replace(str(path), path.name) for said in use(path, **options)]
            except VersehueError as error:
                raise VersehueError(str(error).replace(str(path), path.name)) from error

    return work


def _as_shown(name: str) -> tray.Drop:
    """So that a page which is out of date, or a second click, changes nothing."""
    _check_shown((kept := tray.find_drop(name)).revision)
    return kept


def _check_shown(state: str) -> None:
    if request.form.get("shown") != state:
        raise VersehueError("Something has changed since that page was shown, so nothing was done. Look again.")


def _typed(name: str, is_needed: bool = True) -> str:
    if not (typed := " ".join(request.form.get(name, "").split())) and is_needed:
        raise VersehueError(f"The {name} cannot be empty. Go back, and type one.")
    return typed


def _whole(typed: str, pattern: str) -> int | None:
    if typed.strip() and not re.fullmatch(pattern, typed.strip(), re.ASCII):
        raise VersehueError(f"{typed[:40]!r} is not a number that can stand there. Go back, and mend it.")
    return int(typed) if typed.strip() else None
