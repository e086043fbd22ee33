"""What the views share."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from versehue.app.study import Study
from versehue.app.web import address
from versehue.authors import author_key
from versehue.errors import NotFoundError, VersehueError
from versehue.scope import STUDY_LENS, Evidence, Lens, Words

Facts = dict[str, Any]
MOST_POEMS = 500
_AFTER_A_SURNAME = re.compile(r"\(.*?\)|,.*|\b(?:Jr|Sr)\b\.?")


def context(study: Study, lens: Lens = STUDY_LENS) -> Facts:
    """What every answer has: its settings and the study's `own`, the lexicon's colors, and its filters."""
    own = study.settings()
    own["overrides"] = bool(own["overrides"].strip())
    poets = address.values("author")
    with suppress(VersehueError):
        poets = poets and study.authors(*poets)
    filters = {name: poets if name == "author" else address.values(name) for name in address.FILTERS}
    return {"settings": own | lens.chosen(), "own": own, "hexes": study.lexicon_colors(), "filters": filters}


def no_controls(study: Study) -> Facts:
    return {}


def choices(study: Study) -> Facts:
    """What can be one side of a comparison."""
    groups, books = study.groups()["group"], study.books()["label"]
    return {"authors": authors(study), "groups": groups.tolist(), "books": sorted(set(books), key=str.casefold)}


def suggestions(study: Study) -> Facts:
    """For each filter's field."""
    known = choices(study)
    where = [f"{column}={cell}" for column, cells in study.columns().items() for cell in cells]
    return {"author": known["authors"], "collection": known["books"], "group": known["groups"], "where": where}


def authors(study: Study) -> list[str]:
    try:
        return by_surname(study.authors())
    except NotFoundError:
        return []


def by_surname(names: Iterable[str]) -> list[str]:
    """
    >>> by_surname(["Amy Lowell", "Walt Whitman", "Joseph S. Cotter, Jr.", "John Carr (Sir)"])
    ['John Carr (Sir)', 'Joseph S. Cotter, Jr.', 'Amy Lowell', 'Walt Whitman']
    """

    def key(name: str) -> list[str]:
        # A name that is all initials, such as "H. D.", has no surname.
        words = [word for word in _AFTER_A_SURNAME.sub("", name).split() if len(word.strip(".")) > 1]
        return [author_key(part) for part in (*words[-1:], name)]

    return sorted(names, key=key)


def remedy(has_color: Callable[[Lens], bool]) -> str | None:
    """What would bring color to an answer that has none, if any setting would."""
    lowest = replace(address.lens(), threshold=0)
    if has_color(lowest):
        return "Lower the threshold."
    if has_color(replace(lowest, words=Words.ALL, evidence=Evidence.ANY)):
        return "Under the settings, let all words count, on any evidence."
    return None


def limit(usual: int) -> int:
    return address.number("limit", usual, 1, MOST_POEMS)


def records(frame: pd.DataFrame) -> list[Facts]:
    return list(json.loads(frame.to_json(orient="records", double_precision=13)))


def noted(*frames: pd.DataFrame) -> Facts:
    return {"notes": list(dict.fromkeys(said for frame in frames for said in frame.attrs.get("notes", ())))}
