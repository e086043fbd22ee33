"""From a color, or a picture's colors, to poems."""

import re
from dataclasses import asdict

from flask import request

from versehue.app.study import Study
from versehue.app.web import address
from versehue.app.web.views.facts import MOST_POEMS, Facts, authors, limit, records, remedy
from versehue.errors import NotFoundError, VersehueError
from versehue.scope import Lens
from versehue.terms import BASIC_COLORS, color_name

_POEMS, _COLORS_A_PICTURE = 20, 3
_MEASURED = re.compile(r"([a-z]+) (\d{1,3})")


def home(study: Study) -> Facts:
    return {"authors": authors(study)}


def controls(study: Study) -> Facts:
    found = (_MEASURED.fullmatch(typed) for typed in address.values("measured"))
    measured = [(each[1], int(each[2]) / 100) for each in found if each and each[1] in BASIC_COLORS]
    return {
        "without": list(dict.fromkeys(map(color_name, address.values("without")))),
        "measured": [{"color": color, "ratio": ratio, "hex": BASIC_COLORS[color]} for color, ratio in measured],
    }


def poems(study: Study) -> Facts:
    wanted, unwanted, most = address.values("color"), address.values("without"), limit(_POEMS)
    if not wanted:
        raise VersehueError("No color was chosen. Pick one, or type a name or a hex value.")

    def search(lens: Lens, most: int = 1) -> list[Facts]:
        try:
            return records(study.poems(wanted, address.selection(), lens, without=unwanted, limit=most))
        except NotFoundError:
            if most > 1:
                raise
            return []

    found = search(address.lens(), most)
    passages = study.passages({poem["id"]: poem["words"].split(", ") for poem in found}, address.lens())
    return {
        "poems": [p | {"passage": asdict(passages[p["id"]]) if p["id"] in passages else None} for p in found],
        "asked": [{"name": name, "hex": study.shade(name)} for name in wanted],
        "mixture": study.mixture(wanted),
        "limit": most,
        "more": min(5 * most, MOST_POEMS) if len(found) == most < MOST_POEMS else None,
        "remedy": None if found else remedy(lambda lens: bool(search(lens))),
        "authors": authors(study),
    }


def picture(study: Study) -> Facts:
    if not (sent := request.files.get("picture")):
        raise VersehueError("No picture was chosen. Choose a file such as a JPEG or a PNG.")
    measured = study.measure(sent.read())
    telling = measured[measured["stands_out"] & measured["color"].isin(study.lexicon_colors())]
    if telling.empty:
        raise VersehueError("The study's lexicon has none of this picture's colors. Pick a color by name.")
    return {"colors": telling["color"].tolist()[:_COLORS_A_PICTURE], "measured": records(measured)}


def in_an_address(measured: list[Facts]) -> list[str]:
    """The picture is not kept, so its colors go with the page that shows them."""
    return [f"{row['color']} {percent}" for row in measured if (percent := round(100 * row["ratio"]))]
