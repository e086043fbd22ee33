"""The real Neo4j Browser, served from its jar with the guide, the style and the favorites already in it.

Browser keeps favorites and style in the web browser's storage, which only a script from its own address can fill.
It talks to Neo4j directly, so no password passes through here.
"""

import json
import mimetypes
import zipfile
from collections.abc import Mapping
from typing import Any

from flask import Flask, Response, abort, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue

from versehue import cypher
from versehue.app.study import Study
from versehue.app.web.privacy import guard
from versehue.color.ink import ink
from versehue.cypher.library import named_queries
from versehue.errors import VersehueError
from versehue.graph.local.jars import provide_jars
from versehue.graph.model import color_label

PORT = 7475
_TIES_IN_A_PICTURE = 5  # Browser shrinks a picture to fit, and with more its captions cannot be read on a laptop
# Bolt runs over a WebSocket. Nothing else may leave the page, which is what stops Browser's news and crash reports.
POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "font-src 'self' data:; worker-src 'self' blob:; connect-src 'self' ws: wss:; frame-ancestors 'none'"
)


def create_app(study: Study) -> Flask:
    study.authors()  # an empty study is refused here, with what to do about it
    jar = zipfile.ZipFile(next(provide_jars(only="neo4j-browser").glob("*-neo4j-browser-*.jar")))
    site = Flask(__name__, template_folder=cypher.FOLDER / "templates")
    guard(site, POLICY)

    @site.get("/")
    def discovery() -> ResponseReturnValue:
        """As on a Neo4j server: people are sent on to Browser, and Browser is told where Bolt is."""
        if "text/html" in request.headers.get("Accept", ""):
            return redirect("/browser/")
        return jsonify(bolt_direct=_login(study)["host"])

    @site.get("/browser/")
    def page() -> str:
        prepared = {
            "login": _login(study),
            "favorites": favorites(study.example_parameters()),
            "style": style(study.colors()),
        }
        before, script, after = jar.read("browser/index.html").decode().partition("<script")
        return before + render_template("prepare.html", prepared=prepared) + script + after

    @site.get("/guide.html")
    def guide() -> str:
        return render_template("guide.html", queries=named_queries(), texts=_filled(study.example_parameters()))

    @site.get("/browser/<path:name>")
    def asset(name: str) -> Response:
        try:
            content = jar.read(f"browser/{name}")
        except KeyError:
            abort(404)
        # Windows may list scripts as plain text.
        kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
        return Response(content, mimetype=kind, headers={"Cache-Control": "max-age=86400"})

    @site.errorhandler(VersehueError)
    def refused(error: VersehueError) -> ResponseReturnValue:
        return render_template("bare.html", message=str(error)), 503

    return site


def _login(study: Study) -> dict[str, str | None]:
    study.settings()  # a question follows the server, if it has come back on another port
    server = study.graph.server
    return {"host": server.uri, "username": server.username, "db": server.database}


def favorites(values: Mapping[str, str | float]) -> dict[str, str]:
    """Each named query by name. Browser lists it under its first line."""
    return {name: f"// {name}: {named_queries()[name].answers}\n{text}" for name, text in _filled(values).items()}


def _filled(values: Mapping[str, str | float]) -> dict[str, str]:
    few = {**values, "limit": _TIES_IN_A_PICTURE}
    return {name: query.filled(few if name.endswith("-graph") else values) for name, query in named_queries().items()}


def style(colors: Mapping[str, str]) -> dict[str, Any]:
    """Browser's style rules by selector. A later rule wins, so each color's own label comes last."""
    rules: dict[str, Any] = json.loads((cypher.FOLDER / "data" / "browser-style.json").read_text(encoding="utf-8"))
    for name, shade in colors.items():
        rules[f"node.{color_label(name)}"] = {"color": shade, "text-color-internal": ink(shade)}
    return rules
