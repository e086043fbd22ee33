"""The reading room. Each view is a page at its address, and the same facts as JSON under /api."""

import io
from collections.abc import Callable
from typing import IO, Any
from urllib.parse import urlencode

from flask import Flask, Request, Response, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from versehue.app.close_reading import LONGEST_PASTE
from versehue.app.study import Study
from versehue.app.web import network, shades, verse, views
from versehue.app.web.privacy import guard
from versehue.errors import NotFoundError, VersehueError
from versehue.graph.connection import UnreachableError

PORT = 7476
MOST_MEGABYTES = 20
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)

View = Callable[..., views.Facts]
_VIEWS: list[tuple[str, View, list[str]]] = [
    ("/", views.home, ["GET"]),
    ("/poems", views.poems, ["GET"]),
    ("/poems/<name>", views.poem, ["GET"]),
    ("/poems/<name>/similar", views.similar, ["GET"]),
    ("/words/<path:name>", views.word, ["GET"]),
    ("/poets", views.poets, ["GET"]),
    ("/poets/<path:name>", views.poet, ["GET"]),
    ("/palette", views.palette, ["GET"]),
    ("/compare", views.compare, ["GET"]),
    ("/paste", views.paste, ["GET", "POST"]),
]


class _InMemory(Request):
    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        """A large upload would otherwise be kept in a temporary file."""
        return io.BytesIO()


def create_app(study: Study) -> Flask:
    site = Flask(__name__)
    site.request_class = _InMemory
    # A form spends up to nine bytes on a character.
    site.config.update(MAX_CONTENT_LENGTH=MOST_MEGABYTES * 10**6 + 1000, MAX_FORM_MEMORY_SIZE=10 * LONGEST_PASTE)
    site.json.sort_keys = False  # type: ignore[attr-defined]
    site.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    site.jinja_env.globals.update(link=_link, here=_here, lines=verse.lines, pieces=verse.pieces, draw=network.draw)
    site.jinja_env.globals.update(most_megabytes=MOST_MEGABYTES, longest_paste=LONGEST_PASTE)
    guard(site, POLICY)

    for address, view, methods in _VIEWS:
        answer = _answering(study, view)
        site.add_url_rule(address, view.__name__, answer, methods=methods)
        site.add_url_rule(f"/api{address}", f"api_{view.__name__}", answer, methods=methods)

    @site.post("/api/picture", endpoint="api_picture")
    @site.post("/picture")
    def picture() -> ResponseReturnValue:
        facts = views.picture(study)
        if _wants_json():
            return jsonify(facts)
        return redirect(url_for("poems", color=facts["colors"], picture=1), 303)

    @site.get("/wheel")
    def wheel() -> Response:
        from versehue.app.wheel import CONTENT_SECURITY_POLICY, wheel_page

        policy = f"{CONTENT_SECURITY_POLICY}; frame-ancestors 'none'"
        return Response(wheel_page(served=True), headers={"Content-Security-Policy": policy})

    @site.get("/colors.css")
    def colors() -> Response:
        return Response(shades.stylesheet(study.lexicon_colors()), mimetype="text/css")

    @site.errorhandler(VersehueError)
    def refused(error: VersehueError) -> ResponseReturnValue:
        return _error(str(error), {NotFoundError: 404, UnreachableError: 503}.get(type(error), 400))

    @site.errorhandler(HTTPException)
    def failed(error: HTTPException) -> ResponseReturnValue:
        limits = f"A picture may be {MOST_MEGABYTES} MB, and a poem {LONGEST_PASTE:,} characters."
        messages = {
            404: "There is no page at this address. Start again from a color.",
            405: "This address does not take that kind of request. Start again from a color.",
            RequestEntityTooLarge.code: f"That is too large. {limits} Send a smaller one.",
            500: "versehue failed. The terminal that runs it says where; please report that.",
        }
        return _error(messages.get(error.code or 500, "The request was not understood. Try again."), error.code or 500)

    return site


def _answering(study: Study, view: View) -> Callable[..., ResponseReturnValue]:
    def answer(**parts: str) -> ResponseReturnValue:
        facts = study.together(lambda: views.context(study) | view(study, **parts))
        return jsonify(facts) if _wants_json() else render_template(f"{view.__name__}.html", **facts)

    return answer


def _wants_json() -> bool:
    return request.path.startswith("/api/")


def _error(message: str, status: int) -> ResponseReturnValue:
    return (jsonify(error=message) if _wants_json() else render_template("error.html", message=message)), status


def _link(view: str, **parts: Any) -> str:
    """A view's address, with the threshold that the reader has chosen."""
    parts.setdefault("threshold", request.values.get("threshold") or None)
    return url_for(view, **parts)


def _here(**changes: Any) -> str:
    """This address with some of its arguments changed; None drops one."""
    arguments = {
        name: value for name, value in (request.args.to_dict(flat=False) | changes).items() if value is not None
    }
    return f"?{urlencode(arguments, doseq=True)}"
