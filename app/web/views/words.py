"""A word with its senses and its uses, at one place or anywhere, and the scholar's corrections."""

import re
from dataclasses import replace

from versehue.analysis.tints import TintedPoem
from versehue.app.study import Study
from versehue.app.web import address
from versehue.app.web.views.facts import MOST_POEMS, Facts, limit, records
from versehue.errors import NotFoundError
from versehue.scope import EVERYTHING, Selection
from versehue.verse_lines import verse_lines

_USES, _ALL = 8, 10**8
_ENDING = re.compile(r'([:=]) *([^"”]*)$')
_ABOUT = ("evidence", "confidence", "pictures", "names", "sense", "kind")


def word(study: Study, name: str, poet: str | None = None) -> Facts:
    selection = replace(address.selection(), author=poet) if poet else address.selection()
    most = _ALL if address.is_download() else limit(_USES)
    found = _card(study, name, selection, most)
    if found["notes"] and not any(entry["colors"] or entry["uses"] for entry in found["lemmas"]):
        raise NotFoundError(f"{' '.join(found['notes'])} No poem here counts it. Try another word.")
    uses = [{"lemma": entry["lemma"]} | use for entry in found["lemmas"] for use in entry["uses"]]
    return found | {"uses": uses, "more": min(5 * most, MOST_POEMS) if most < MOST_POEMS else None}


def opened(study: Study, poet: str | None = None) -> Facts | None:
    """The word that the address has open beside the page. One that is gone leaves the page standing."""
    try:
        return word(study, asked, poet) if (asked := address.value("word")) else None
    except NotFoundError:
        return None


def place(study: Study, name: str, start: int) -> Facts:
    if not (found := at(study, study.poem(name, lens=address.lens()), start)):
        raise NotFoundError("No word that counts begins at that place in the poem. Open the poem, and choose one.")
    return found


def at(study: Study, poem: TintedPoem, start: int) -> Facts | None:
    """The word that begins at `start`, with how it is read there."""
    if not (poem.text and (span := next((span for span in poem.spans if span[0] == start), None))):
        return None
    _, end, lemma, sense = span
    number, first, last = next(line for line in verse_lines(poem.text, poem.genre) if start < line[2])
    given = poem.words[(poem.words["lemma"] == lemma) & (poem.words["sense"] == sense)]
    here = {"id": poem.id, "title": poem.title, "line": number, "start": start, "lemma": lemma, "sense": sense}
    here |= {"left": poem.text[first:start], "word": poem.text[start:end], "right": poem.text[end:last]}
    here |= {"colors": given["color"].tolist(), "kind": next(iter(given["kind"]), None)}
    return _card(study, lemma, address.selection(), _USES, here)


def corrections(study: Study) -> Facts:
    return {"corrections": _rules(study)}


def _rules(study: Study) -> list[Facts]:
    """What a rule for one place `says` is its end, after the words that find the place."""
    rules = records(study.corrections())
    for rule in rules:
        sign, said = found.groups() if rule["id"] and (found := _ENDING.search(rule["rule"])) else ("", rule["rule"])
        rule["says"] = {":": f"{rule['word']}: {said}", "=": f"{rule['word']}, read as {said}"}.get(sign, said)
    return rules


def _card(
    study: Study, name: str, selection: Selection = EVERYTHING, most: int = _USES, here: Facts | None = None
) -> Facts:
    found, lemmas = study.word(name, every_sense=True), []
    for lemma in found["lemma"].unique() if len(found) else [name]:
        senses = [_sense(records(rows)) for _, rows in found[found["lemma"] == lemma].groupby("sense", sort=False)]
        senses.sort(key=lambda sense: not (here and sense["sense"] == here["sense"]))
        leading = senses[0] if senses else dict.fromkeys(_ABOUT) | {"colors": []}
        uses = study.uses(lemma, most, selection)
        totals = {"poems": uses.attrs["poems"], "times": uses.attrs["uses"]}
        lemmas.append({"lemma": lemma, **leading, "senses": senses, "uses": records(uses), **totals})
    names = {entry["lemma"] for entry in lemmas} | {str(here["word"]).lower() if here else name}
    rules = [
        rule
        for rule in _rules(study)
        if rule["word"].partition(" (")[0] in names and not (here and rule["id"] not in (None, here["id"]))
    ]
    poets = {"author": selection.author} if selection.author else {}
    return {
        "word": name,
        "lemmas": lemmas,
        "place": here,
        "rules": rules,
        "within": poets,
        "among": str(selection),
        "notes": found.attrs["notes"],
    }


def _sense(rows: list[Facts]) -> Facts:
    colors = [{key: row[key] for key in ("color", "z", "ratio", "counts")} for row in rows]
    return {key: rows[0][key] for key in _ABOUT} | {"colors": colors}
