"""The poets, one poet, and the scholar's groups of them."""

from collections import defaultdict
from dataclasses import replace

from versehue.app.study import Study
from versehue.app.web import address
from versehue.app.web.views import words
from versehue.app.web.views.facts import Facts, by_surname, noted, records, remedy
from versehue.errors import VersehueError
from versehue.scope import Lens

_WORDS_A_COLOR = 8


def poets(study: Study) -> Facts:
    """This is where a poet is chosen, so a filter by poet plays no part."""
    selection, lens = replace(address.selection(), author=None), address.lens()
    # A prior of 1 changes no rank, but keeps an analysis from being stored for each place that the slider passes.
    priors = dict.fromkeys(study.colors(), 1.0) if lens.chosen() else None
    ranks, colors = records(study.rank(selection, lens, priors=priors)), defaultdict(list)
    for rank in ranks:
        colors[rank["author"]].append({key: rank[key] for key in ("author", "color", "share")})
    if selection:
        works = study.works(selection, repeats=False).groupby("author", as_index=False)
        sizes = works.agg(poems=("id", "size"), tokens=("tokens", "sum"))
    else:
        sizes = study.query("poets")
    listed = {poet["author"]: poet | {"colors": colors[poet["author"]]} for poet in records(sizes)}
    return {"poets": [listed[name] for name in by_surname(listed)], "ranks": ranks}


def poet(study: Study, name: str) -> Facts:
    (author,) = study.authors(name)
    selection, lens = replace(address.selection(), author=author), address.lens()
    works = study.works(selection, repeats=False)[["id", "title", "collection", "year"]]
    facts: Facts = {"author": author, "poems": records(works), "opened": words.opened(study, author)}

    def has_color(lens: Lens) -> bool:
        return bool(study.weights(selection, lens).to_numpy().any())

    if not has_color(lens):
        return facts | {"colors": [], "network": [], "signature": [], "remedy": remedy(has_color)}
    # The tree has the ranks, and unlike `rank` stores no analysis for each place that the slider passes.
    tree = study.spanning_tree(selection, lens)
    ranks = tree.groupby("color")["color_birank"].first().sort_values(ascending=False, kind="stable")
    leading = study.color_words(selection, lens, limit=_WORDS_A_COLOR)
    colors = [
        {"color": color, "birank": birank, "share": birank / ranks.sum()}
        | {"words": list(dict.fromkeys(leading["lemma"][leading["color"] == color]))}
        for color, birank in ranks.items()
    ]
    try:
        found = study.signature(selection, lens)
        facts |= {"signature": records(found), **noted(found)}
    except VersehueError as error:
        facts |= {"signature": [], "notes": [str(error)]}
    return facts | {"colors": colors, "network": records(tree)}


def groups(study: Study) -> Facts:
    tables = {"groups": study.groups(), "metadata": study.metadata(), "spellings": study.spellings()}
    return {name: records(table) for name, table in tables.items()} | {"authors": by_surname(study.authors())}
