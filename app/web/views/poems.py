"""A poem with its words tinted: one of the study's, or a pasted one."""

from collections.abc import Callable

import pandas as pd
from flask import request

from versehue.analysis.tints import TintedPoem
from versehue.app.study import Study
from versehue.app.web import address
from versehue.app.web.desk import desk
from versehue.app.web.views import words
from versehue.app.web.views.facts import Facts, limit, records, remedy
from versehue.errors import VersehueError
from versehue.ingest.books.language import other_language
from versehue.scope import Lens

_ALIKE, _WORDS_TRIED = 20, 10


def poem(study: Study, name: str) -> Facts:
    found = study.poem(name, lens=address.lens())
    about = {key: getattr(found, key) for key in ("id", "title", "author", "collection", "year")}
    opened = words.at(study, found, address.number("at", 0)) if address.value("at") else words.opened(study)
    return about | _tinted(study, found, lambda lens: study.poem(found.id, lens=lens)) | {"opened": opened}


def paste(study: Study) -> Facts:
    if request.method == "POST":
        text = request.form.get("text", "")
    elif name := address.value("text"):
        text = desk().pasted(name)
    else:
        return {"text": None, "opened": words.opened(study)}
    try:
        found = study.tint(text, address.lens())
    except VersehueError as error:
        # With the text, so that the page can give it back to be mended.
        if request.method == "POST":
            raise
        return {"text": text, "error": VersehueError(_foreign(text) or error)}
    return _tinted(study, found, lambda lens: study.tint(text, lens)) | {"opened": words.opened(study)}


def similar(study: Study, name: str) -> Facts:
    found = study.poem(name, lens=address.lens())
    alike = study.similar(found.id, address.selection(), address.lens(), limit=limit(_ALIKE))
    return {"id": found.id, "title": found.title, "author": found.author, "poems": records(alike)}


def palette(study: Study) -> Facts:
    """A view of its own, which a poem's or a poet's page fetches afterwards, since inventing names takes a while."""
    if not (selection := address.selection()):
        raise VersehueError("A palette is a poem's or a poet's. Open one of those first.")
    return {"shades": records(study.palette(selection, address.lens(), including=address.values("including")))}


def _tinted(study: Study, found: TintedPoem, through: Callable[[Lens], TintedPoem]) -> Facts:
    given, focus, tints = found.words, request.values.get("color"), [vars(tint) for tint in found.tints]
    if focus := focus if focus in set(given["color"]) else None:
        strengths = given[given["color"] == focus].set_index(["lemma", "sense"])["z"].to_dict()
        tints = [t | {"color": focus, "z": z} for t in tints if (z := strengths.get((t["lemma"], t["sense"])))]
    return {
        "text": found.text,
        "genre": found.genre,
        "focus": focus,
        "colors": _parts(given, "color"),
        "kinds": _parts(given[given["color"] == focus] if focus else given, "kind"),
        "words": records(given.drop(columns="id")),
        "tints": tints,
        "spans": [span[:3] for span in found.spans],
        "colorless": _why_colorless(study, found, through) if given.empty else None,
        "notes": list(filter(None, [not given.empty and _foreign(found.text or "")])),
    }


def _parts(given: pd.DataFrame, column: str) -> list[Facts]:
    weights = given.groupby(column)["weight"].sum().sort_values(ascending=False, kind="stable")
    return [{column: name, "weight": weight, "share": weight / weights.sum()} for name, weight in weights.items()]


def _why_colorless(study: Study, found: TintedPoem, through: Callable[[Lens], TintedPoem]) -> str:
    if foreign := _foreign(found.text or ""):
        return foreign
    if advice := remedy(lambda lens: not through(lens).words.empty):
        return f"No word has a color under these settings. {advice}"
    lemmas = list(dict.fromkeys(span[2] for span in found.spans))[:_WORDS_TRIED]
    if lemmas and all(study.word(lemma).empty for lemma in lemmas):
        return f"The lexicon does not know these words ({', '.join(lemmas[:3])}). It has English ones only."
    return "None of its words calls up a color."


def _foreign(text: str) -> str | None:
    language = other_language(text[:2000])
    return language and f"This looks like {language}, and versehue knows the colors of English words only."
