"""What each view of the reading room shows, as plain values. All of it comes from `Study`."""

import json
from dataclasses import asdict
from typing import Any

import pandas as pd
from flask import request

from versehue.analysis.tints import TintedPoem
from versehue.app.study import Study
from versehue.errors import NotFoundError, VersehueError
from versehue.scope import STUDY_LENS, Lens, Selection

Facts = dict[str, Any]
MOST_POEMS = 500
_POEMS, _USES, _WORDS_A_COLOR = 20, 8, 8
_LEAST_OF_A_PICTURE, _COLORS_A_PICTURE = 0.1, 3


def context(study: Study, lens: Lens | None = None) -> Facts:
    """What every answer has: the settings that it was made with, and the lexicon's colors."""
    settings = study.settings()
    settings["overrides"] = bool(settings["overrides"].strip())
    return {"settings": settings | (lens or _lens()).chosen(), "hexes": study.lexicon_colors()}


def home(study: Study) -> Facts:
    try:
        return {"authors": study.authors()}
    except NotFoundError:
        return {"authors": []}


def poems(study: Study) -> Facts:
    wanted, unwanted, limit = _all("color"), _all("without"), _limit(_POEMS)
    if not wanted:
        raise VersehueError("No color was chosen. Pick one, or type a name or a hex value.")
    selection = Selection(author=_all("author") or None)
    found = _records(study.poems(wanted, selection, _lens(), without=unwanted, limit=limit))
    passages = study.passages({poem["id"]: poem["words"].split(", ") for poem in found}, _lens())
    return {
        "asked": [{"name": name, "hex": study.shade(name)} for name in wanted],
        "mixture": study.mixture(wanted),
        "without": unwanted,
        "limit": limit,
        "more": min(5 * limit, MOST_POEMS) if len(found) == limit < MOST_POEMS else None,
        "authors": study.authors(),
        "poems": [p | {"passage": asdict(passages[p["id"]]) if p["id"] in passages else None} for p in found],
    }


def poem(study: Study, name: str) -> Facts:
    found = study.poem(name, lens=_lens())
    about = {key: getattr(found, key) for key in ("id", "title", "author", "collection", "year")}
    return about | _tinted(found) | {"opened": _opened(study)}


def similar(study: Study, name: str) -> Facts:
    found = study.poem(name, lens=_lens())
    alike = study.similar(found.id, lens=_lens(), limit=_limit(_POEMS))
    return {"id": found.id, "title": found.title, "author": found.author, "poems": _records(alike)}


def word(study: Study, name: str) -> Facts:
    found = study.word(name)
    lemmas = []
    for lemma in found["lemma"].unique() if len(found) else [name]:
        rows = _records(found[found["lemma"] == lemma])
        about = {key: rows[0][key] if rows else None for key in ("evidence", "confidence", "pictures", "names")}
        colors = [{key: row[key] for key in ("color", "z", "ratio")} for row in rows]
        uses = _records(study.uses(lemma, _limit(_USES)))
        lemmas.append({"lemma": lemma, **about, "colors": colors, "uses": uses})
    if found.empty and not lemmas[0]["uses"]:
        raise NotFoundError(f"{' '.join(found.attrs['notes'])} No poem here counts it. Try another word.".strip())
    return {"word": name, "lemmas": lemmas, "notes": found.attrs["notes"]}


def poets(study: Study) -> Facts:
    listed, ranks = _records(study.query("poets")), _records(study.rank()[["author", "color", "share"]])
    listed = [poet | {"colors": [rank for rank in ranks if rank["author"] == poet["author"]]} for poet in listed]
    # These are the stored ranks, whatever threshold the address has.
    return context(study, STUDY_LENS) | {"poets": listed}


def poet(study: Study, name: str) -> Facts:
    (author,) = study.authors(name)
    selection, lens = Selection(author=author), _lens()
    works = study.works(selection, repeats=False)
    facts = {
        "author": author,
        "poems": _records(works[["id", "title", "collection", "year"]]),
        "opened": _opened(study),
    }
    if not study.weights(selection, lens).to_numpy().any():
        return facts | {"colors": [], "network": []}
    # The tree has the ranks, and unlike `rank` stores no analysis for each place that the slider passes.
    tree = study.spanning_tree(selection, lens)
    ranks = tree.groupby("color")["color_birank"].first().sort_values(ascending=False, kind="stable")
    words = study.color_words(selection, lens, limit=_WORDS_A_COLOR)
    colors = [
        {"color": color, "birank": birank, "share": birank / ranks.sum()}
        | {"words": words["lemma"][words["color"] == color].tolist()}
        for color, birank in ranks.items()
    ]
    return facts | {"colors": colors, "network": _records(tree)}


def palette(study: Study) -> Facts:
    """A view of its own, which a poem's or a poet's page fetches afterwards, since inventing names takes a while."""
    if not (selection := Selection(author=_all("author") or None, ids=_all("poem") or None)):
        raise VersehueError("A palette is a poem's or a poet's. Open one of those first.")
    return {"shades": _records(study.palette(selection, _lens()))}


def compare(study: Study) -> Facts:
    authors, (a, b) = study.authors(), (request.args.get(side, "").strip() for side in "ab")
    if not (a and b):
        return {"authors": authors, "a": a, "b": b, "colors": [], "notes": []}
    found = study.compare(a, b, lens=_lens())
    notes = found.attrs["notes"]
    return {"authors": authors, "a": found["a"][0], "b": found["b"][0], "colors": _records(found), "notes": notes}


def paste(study: Study) -> Facts:
    if request.method != "POST":
        return {"text": None, "opened": _opened(study)}
    return _tinted(study.tint(request.form.get("text", ""), _lens()))


def picture(study: Study) -> Facts:
    if not (sent := request.files.get("picture")):
        raise VersehueError("No picture was chosen. Choose a file such as a JPEG or a PNG.")
    measured = study.measure(sent.read())
    known = measured[measured["color"].isin(study.lexicon_colors()) & (measured["ratio"] >= _LEAST_OF_A_PICTURE)]
    if known.empty:
        raise VersehueError("The study's lexicon has none of this picture's colors. Pick a color by name.")
    # Most photographs have much grey and brown, so those count only where there is more than usual.
    telling = known[known["z"] > 0] if (known["z"] > 0).any() else known
    return {"colors": telling["color"].tolist()[:_COLORS_A_PICTURE], "measured": _records(measured)}


def _opened(study: Study) -> Facts | None:
    return word(study, asked) if (asked := request.args.get("word")) else None


def _tinted(found: TintedPoem) -> Facts:
    words, focus = found.words, request.values.get("color")
    weights = words.groupby("color")["weight"].sum().sort_values(ascending=False, kind="stable")
    tints = [vars(tint) for tint in found.tints]
    if focus := focus if focus in weights else None:
        strengths = words[words["color"] == focus].set_index(["lemma", "sense"])["z"].to_dict()
        tints = [t | {"color": focus, "z": z} for t in tints if (z := strengths.get((t["lemma"], t["sense"])))]
    return {
        "text": found.text,
        "focus": focus,
        "tints": tints,
        "colors": [{"color": c, "weight": weight, "share": weight / weights.sum()} for c, weight in weights.items()],
        "words": _records(words.drop(columns="id")),
    }


def _records(frame: pd.DataFrame) -> list[Facts]:
    return list(json.loads(frame.to_json(orient="records", double_precision=13)))


def _all(name: str) -> list[str]:
    return [value.strip() for value in request.args.getlist(name) if value.strip()]


def _lens() -> Lens:
    typed = request.values.get("threshold", "").strip()
    try:
        return Lens(float(typed) if typed else None, request.args.get("weighting") or None)  # type: ignore[arg-type]
    except ValueError:
        raise VersehueError(f"A threshold is a number, such as 1.282; not {typed!r}.") from None


def _limit(usual: int) -> int:
    typed = request.args.get("limit", str(usual))
    if not (typed.isascii() and typed.isdigit() and len(typed) < 9 and 1 <= int(typed) <= MOST_POEMS):
        raise VersehueError(f"The limit is a whole number from 1 to {MOST_POEMS}, not {typed!r}.")
    return int(typed)
