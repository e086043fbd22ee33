"""The reading room: its addresses, and what it says when a request fails."""

import io
from functools import partial
from typing import IO, Any

from flask import Flask, Request, Response, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from versehue.app.close_reading import LONGEST_PASTE
from versehue.app.study import Study
from versehue.app.web import address, changes, downloads, network, shades, tables, verse, wording
from versehue.app.web.desk import FAILED, Desk, desk
from versehue.app.web.pages import Page, Pages, status_of
from versehue.app.web.privacy import guard
from versehue.app.web.turns import Turns
from versehue.app.web.views import books, colors, facts, poems, poets, questions, words
from versehue.errors import VersehueError
from versehue.ingest.drops.copies import MOST_FILES

PORT = 7476
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
LIMITS = {"picture_mb": 20, "drop_mb": 200, "files": MOST_FILES, "paste": LONGEST_PASTE}
_FORM_BYTES = 1000  # what a form adds to each file

PAGES = [
    Page("/", colors.home),
    Page("/poems", colors.poems, colors.controls),
    Page("/poems/<name>", poems.poem),
    Page("/poems/<name>/similar", poems.similar),
    Page("/poems/<name>/words/<int:start>", words.place),
    Page("/paste", poems.paste, facts.no_controls),
    Page("/palette", poems.palette, is_slow=True),
    Page("/words/<path:name>", words.word),
    Page("/corrections", words.corrections),
    Page("/poets", poets.poets, is_slow=True),
    Page("/poets/<path:name>", poets.poet, is_slow=True),
    Page("/signature", questions.signature, questions.groupings, is_slow=True),
    Page("/amount", questions.amount, questions.groupings, is_slow=True),
    Page("/lines", questions.lines, facts.no_controls),
    Page("/passages", questions.passages, facts.no_controls, is_slow=True),
    Page("/epithets", questions.epithets, facts.no_controls, is_slow=True),
    Page("/timeline", questions.timeline, facts.no_controls, is_slow=True),
    Page("/compare", questions.compare, facts.choices, is_slow=True),
    Page("/holds", questions.holds, is_slow=True),
    Page("/groups", poets.groups),
    Page("/books", books.books),
    Page("/books/plan", books.plan),
    Page("/books/dropped/<name>", books.dropped),
    Page("/downloads", books.downloads),
]
_FILES = {
    "/figures/<name>.<any(svg, pdf, png):form>": downloads.figure,
    "/report.html": downloads.report,
    "/study.<any(xlsx, graphml, gexf):form>": downloads.export,
    "/backup.versehue": downloads.backup,
}


class _InMemory(Request):
    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        """A picture would otherwise be kept in a temporary file."""
        return io.BytesIO()


def create_app(study: Study) -> Flask:
    site, turns = _new_site(), Turns()
    pages = Pages(study, turns)
    for page in PAGES:
        pages.add(site, page)
    for path, change in changes.CHANGES.items():
        site.add_url_rule(path, change.__name__, partial(change, study), methods=["POST"])

    def download(send: Any, **parts: str) -> ResponseReturnValue:
        # Matplotlib's settings are shared by all threads.
        with turns.taking("downloads"):
            return send(study, **parts)  # type: ignore[no-any-return]

    for path, send in _FILES.items():
        site.add_url_rule(path, send.__name__, partial(download, send))

    @site.post("/paste")
    def hold() -> ResponseReturnValue:
        return changes.go_to("paste", text=desk().hold(request.form.get("text", "")))

    @site.post("/api/paste")
    def tint() -> Response:
        return jsonify(study.together(lambda: facts.context(study, address.lens()) | poems.paste(study)))

    @site.post("/api/picture")
    @site.post("/picture")
    def picture() -> ResponseReturnValue:
        request.max_content_length = LIMITS["picture_mb"] * 10**6 + _FORM_BYTES
        found = colors.picture(study)
        if _wants_json():
            return jsonify(found)
        return changes.go_to("poems", color=found["colors"], measured=colors.in_an_address(found["measured"]))

    @site.get("/api/choices")
    def choices() -> Response:
        return jsonify(study.together(lambda: facts.suggestions(study)))

    return site


def _new_site() -> Flask:
    """All that needs no study."""
    site = Flask(__name__)
    site.request_class = _InMemory
    site.config.update(
        MAX_CONTENT_LENGTH=LIMITS["drop_mb"] * 10**6 + MOST_FILES * _FORM_BYTES,
        MAX_FORM_PARTS=MOST_FILES + 10,
        MAX_FORM_MEMORY_SIZE=10 * LONGEST_PASTE,  # a form spends up to nine bytes on a character
    )
    site.extensions["desk"] = Desk()
    site.json.sort_keys = False  # type: ignore[attr-defined]
    site.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    site.jinja_env.globals.update(address=address, link=address.link, here=address.here, limits=LIMITS, desk=desk)
    site.jinja_env.globals.update(verse=verse, draw=network.draw, for_a_page=wording.for_a_page)
    site.jinja_env.globals.update(in_groups=tables.in_groups, doublings=tables.doublings)
    guard(site, POLICY)
    site.before_request(_while_working)
    site.register_error_handler(VersehueError, lambda error: _error(error, status_of(error)))
    site.register_error_handler(HTTPException, _failed)

    @site.get("/api/progress")
    def progress() -> Response:
        job = desk().job
        return jsonify(job and {"label": job.watcher.label, "done": job.watcher.done, "total": job.watcher.total})

    @site.get("/wheel")
    def wheel() -> Response:
        from versehue.app.wheel import CONTENT_SECURITY_POLICY, wheel_page

        policy = f"{CONTENT_SECURITY_POLICY}; frame-ancestors 'none'"
        return Response(wheel_page(served=True), headers={"Content-Security-Policy": policy})

    @site.get("/colors.css")
    def stylesheet() -> Response:
        rules = shades.stylesheet(request.args.get("shades", "").split())
        return Response(rules, mimetype="text/css", headers={"Cache-Control": "private, max-age=3600"})

    return site


def _while_working() -> ResponseReturnValue | None:
    """A page that would have to wait shows the progress instead, and loads itself again afterwards."""
    is_free = request.method != "GET" or _wants_json() or request.endpoint in ("static", "stylesheet", "wheel")
    if (job := desk().job) and not is_free and (job.is_change or request.path.startswith("/books")):
        return render_template("working.html", job=job), 202
    return None


def _failed(error: HTTPException) -> ResponseReturnValue:
    sizes = "A picture may be {picture_mb} MB, a poem {paste:,} characters, and books {drop_mb} MB in {files:,} files."
    messages = {
        404: "There is no page at this address. Start again from a color.",
        405: "This address does not take that kind of request. Start again from a color.",
        RequestEntityTooLarge.code: f"That is too large. {sizes.format(**LIMITS)} Send less at a time.",
        500: FAILED,
    }
    return _error(messages.get(error.code or 500, "The request was not understood. Try again."), error.code or 500)


def _error(error: object, status: int) -> ResponseReturnValue:
    return (jsonify(error=str(error)) if _wants_json() else render_template("error.html", error=error)), status


def _wants_json() -> bool:
    return request.path.startswith("/api/")
