"""Both sites answer only whoever has their key, and no other site's page."""

import hmac
import os
import secrets
from urllib.parse import quote, urlencode

from flask import Blueprint, Flask, Response, abort, current_app, g, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from versehue.errors import VersehueError

LOOPBACK = "127.0.0.1"
_SHORTEST_KEY = 16
_PUBLIC = ("static", "asset", "door.unlock")  # these hold nothing of the study

door = Blueprint("door", __name__, template_folder="templates")


def guard(site: Flask, policy: str) -> None:
    """Give the site its `KEY`, and this content policy unless a view sets its own."""
    key = os.environ.get("VERSEHUE_KEY", "").strip() or secrets.token_hex(24)
    if len(key) < _SHORTEST_KEY:
        raise VersehueError(f"VERSEHUE_KEY could be guessed. Give it {_SHORTEST_KEY} characters or more, or unset it.")
    site.config.update(KEY=key, POLICY=policy)
    site.register_blueprint(door)


@door.before_app_request
def admit() -> ResponseReturnValue | None:
    # A foreign name that resolves to this computer would let its pages read the answers.
    if request.headers.get("Host", "").lower().partition(":")[0] not in ("localhost", LOOPBACK):
        _refuse("versehue answers only at localhost.")
    is_program = _is_key(request.authorization.token if request.authorization else None)
    if request.endpoint != "door.unlock" and _is_from_elsewhere(must_say=not is_program):
        _refuse("versehue answers only its own pages, and programs that send its key.")
    if request.method == "GET" and _is_key(request.args.get("key")):
        others = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "key"])
        return _let_in(f"{quote(request.path)}?{others}".rstrip("?"))
    is_known = is_program or _is_key(request.cookies.get(_cookie()))
    return None if is_known or request.endpoint in _PUBLIC else _locked()


@door.post("/unlock")
def unlock() -> ResponseReturnValue:
    """For a form, which leaves the key in no address. The whole printed address may stand for it."""
    request.max_content_length = 10_000
    typed = request.form.get("key", "").strip()
    return _let_in("/") if _is_key(typed.rpartition("?key=")[2]) else _locked()


@door.after_app_request
def restrict(response: Response) -> Response:
    if g.get("is_let_in"):
        # With Strict, the cookie would not follow a link from the terminal or from the file that opens the site.
        response.set_cookie(_cookie(), current_app.config["KEY"], httponly=True, samesite="Lax")
    response.headers.setdefault("Content-Security-Policy", current_app.config["POLICY"])
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response


def _is_key(given: str | None) -> bool:
    return hmac.compare_digest((given or "").encode(), current_app.config["KEY"].encode())


def _cookie() -> str:
    """All ports of a computer share their cookies, so each site's has its own name."""
    return f"versehue-{request.environ['SERVER_PORT']}"


def _is_from_elsewhere(must_say: bool) -> bool:
    """Another site may link here, and no more. A browser says whose page sends a change."""
    is_reading = request.method in ("GET", "HEAD")
    if request.origin != f"http://{request.host}" and (request.origin or (must_say and not is_reading)):
        return True
    is_link = is_reading and request.headers.get("Sec-Fetch-Dest") == "document"
    return not is_link and request.headers.get("Sec-Fetch-Site") not in (None, "none", "same-origin")


def _let_in(address: str) -> ResponseReturnValue:
    g.is_let_in = True
    return redirect(address, 303)


def _locked() -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        return jsonify(error="Send the key from the printed address in a header: Authorization: Bearer KEY"), 403
    return render_template("locked.html"), 403


def _refuse(message: str) -> None:
    abort(Response(f"{message}\n", 403, mimetype="text/plain"))
