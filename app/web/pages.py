"""From a view's facts to an answer: a page, the same as JSON, or one of its tables as a file."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from flask import Flask, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from versehue.app.study import Study
from versehue.app.web import address, downloads
from versehue.app.web.turns import Turns
from versehue.app.web.views.facts import Facts, context
from versehue.errors import NotFoundError, VersehueError
from versehue.graph.connection import UnreachableError

_ANSWERS_KEPT = 16


@dataclass(frozen=True)
class Page:
    """A view's template has its name. With `controls`, the facts that its form needs, it also shows the view's errors.

    The answers of one that `is_slow` are kept until the study changes, for Back and for downloads.
    """

    path: str
    view: Callable[..., Facts]
    controls: Callable[[Study], Facts] | None = None
    is_slow: bool = False


@dataclass
class Pages:
    study: Study
    turns: Turns
    _kept: dict[Hashable, Facts] = field(default_factory=dict)

    def add(self, site: Flask, page: Page) -> None:
        def answer(form: str = "", **parts: object) -> ResponseReturnValue:
            with self.turns.taking(name):
                facts = self.study.together(lambda: self._facts(page, parts))
            if not (error := facts.get("error")):
                if form:
                    return jsonify(facts) if form == "api" else downloads.table(name, facts, form)
                return render_template(f"{name}.html", **facts)
            if form:
                raise error
            return render_template(f"{name}.html" if page.controls else "error.html", **facts), status_of(error)

        name = page.view.__name__
        site.add_url_rule(page.path, name, answer)
        site.add_url_rule(f"/<any(api, csv, xlsx):form>{page.path}", f"{name}_as", answer)

    def _facts(self, page: Page, parts: dict[str, object]) -> Facts:
        facts = context(self.study)
        try:
            facts |= page.controls(self.study) if page.controls else {}
            facts["settings"] |= address.lens().chosen()
            return facts | (self._kept_answer(page, parts) if page.is_slow else page.view(self.study, **parts))
        except VersehueError as error:
            return facts | {"error": error}

    def _kept_answer(self, page: Page, parts: dict[str, object]) -> Facts:
        asked = sorted(pair for pair in request.args.lists() if pair[0] not in ("table", "find"))
        key = self.study.revision(), page.path, repr((parts, asked))
        facts = self._kept.get(key) or page.view(self.study, **parts)
        self._kept = dict(list(self._kept.items())[1 - _ANSWERS_KEPT :]) | {key: facts}
        return facts


def status_of(error: VersehueError) -> int:
    return 404 if isinstance(error, NotFoundError) else 503 if isinstance(error, UnreachableError) else 400
