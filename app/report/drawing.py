"""Each figure by its name, drawn from `Findings`."""

from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure

from versehue.analysis import along, clusters, concordance, epithets, spanning_tree, topics
from versehue.app.figures import differences, method, poets, sequences, signatures, style, themes, tree, uses
from versehue.app.report import evidence
from versehue.app.report.findings import Findings
from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.scope import Measure, Normalizer


def draw(found: Findings, name: str, **instead: Any) -> Figure:
    """Raises NotFoundError if these poems, or this lexicon, lack what the figure shows."""
    if name not in FIGURES:
        raise unknown("figure", name, FIGURES)
    figure = FIGURES[name](found, **instead)
    if name in _OF_POEMS:
        filters = f"Poems: {style.short(str(found.selection), 400)}. " if found.selection else ""
        style.footnote(figure, f"{filters}Lexicon {found.tx.state.provenance['lexicon']}; {found.lens}.")
    return figure


def _signature(found: Findings) -> Figure:
    figure = signatures.signature_figure(found.signature, found.colors)
    for remark in (remark for remark in found.signature.attrs["notes"] if "genre" in remark):
        style.footnote(figure, remark.partition(" `")[0])
    return figure


def _tree(found: Findings) -> Figure:
    (chosen, omitted), normalizer = found.in_detail, Normalizer(found.choices.normalizer)
    trees, failure = {}, None
    for name, own in chosen.items():
        try:
            trees[name] = spanning_tree.edges(found.tx, own, found.lens, normalizer)
        except VersehueError as error:
            failure = error
    if failure and not trees:
        raise failure
    mode = "" if normalizer == Normalizer.BIRANK else f" The normalizer is {normalizer}."
    poems = {name: len(found.grouped[1][name]) for name in trees}
    return tree.tree_figure(trees, poems, found.colors, found.threshold, mode + omitted)


def _comparison(found: Findings, measure: str | None = None) -> Figure:
    return differences.comparison_figure(found.comparison(measure or found.choices.measure).table(), found.colors)


def _holds(found: Findings, measure: str | None = None) -> Figure:
    if (checks := found.comparison(measure or found.choices.measure).holds()).empty:
        raise NotFoundError(" ".join(checks.attrs["notes"][:2]))
    return differences.holds_figure(checks)


def _timeline(found: Findings, measure: str | None = None) -> Figure:
    years = found.timeline(Measure(measure or found.choices.measure))
    drawn = years.attrs["poets"]
    whose = style.short(drawn[0], 60) if len(drawn) == 1 else f"{len(drawn):,} poets"
    return sequences.timeline_figure(years, found.colors, whose, len(found.works))


def _along(found: Findings) -> Figure:
    if not (found.choices.poem or found.selection):
        raise NotFoundError("This figure is of one poem or one book. Name it with --poem or --collection.")
    followed = along.along(found.tx, found.choices.poem, found.selection, found.lens)
    return (sequences.along_figure if "line" in followed else sequences.book_figure)(followed, found.colors)


def _epithets(found: Findings, wanted: concordance.Wanted | None = None) -> Figure:
    if found.choices.compare and not wanted:
        compared = epithets.compared(found.tx, found.wanted, found.question(Measure.AMOUNT))
        return uses.compared_epithets_figure(compared, found.colors)
    return uses.epithets_figure(found.epithets(wanted or found.wanted), found.colors)


def _lines(found: Findings) -> Figure:
    wanted = found.wanted
    if (lines := concordance.lines(found.tx, wanted, found.selection, found.lens, "poem", None, 0)).empty:
        raise NotFoundError(" ".join(["No line has that.", *lines.attrs["notes"]]))
    what = " or ".join([f"“{lemma}”" for lemma in wanted.lemmas] or wanted.colors) or "a color"
    return uses.lines_figure(lines, found.colors, what + f" said of {' or '.join(wanted.things)}" * bool(wanted.things))


def _topics(found: Findings) -> Figure:
    """Of the topics that were found last for these poems, or else of new ones."""
    if not found.has_topics:
        topics.topics(found.tx, found.selection, found.lens, None, found.choices.seed)
    return themes.topics_figure(clusters.members(found.tx, "topics"), found.colors)


def _shown(found: Findings, word: evidence.ShownWord) -> Figure:
    return method.word_figure(word.entry, word.colors, found.threshold, word.source, word.pictures)


def _intervals(found: Findings) -> Figure:
    lexicon = evidence.with_curves(found.vocabulary.lexicon)
    return method.intervals_figure(lexicon.manifest["derived"], lexicon.colors)


def _wildtype(found: Findings) -> Figure:
    lexicon, wildtype = evidence.wildtype_of(found.vocabulary.lexicon)
    return method.wildtype_figure(wildtype, lexicon.colors, found.threshold, f"From the lexicon {lexicon.name!r}.")


_OF_POEMS: dict[str, Callable[..., Figure]] = {
    "signature": _signature,
    "amount": lambda found: signatures.amount_figure(found.amount, found.colors),
    "tone": lambda found: signatures.tone_figure(found.tone),
    "tree": _tree,
    "sweep": lambda found: poets.sweep_figure(found.sweep, found.colors, found.in_detail[1]),
    "palettes": lambda found: poets.palettes_figure(found.palettes, found.colors),
    "comparison": _comparison,
    "holds": _holds,
    "timeline": _timeline,
    "along": _along,
    "lines": _lines,
    "epithets": _epithets,
    "topics": _topics,
}
FIGURES = _OF_POEMS | {
    "word": lambda found: _shown(found, evidence.shown_word(found.vocabulary, found.choices.word)),
    "pictures": lambda found: _shown(found, evidence.sample_word()),
    "intervals": _intervals,
    "wildtype": _wildtype,
}
