"""Does a difference hold? It is tried again under other settings, and without its leading word, poem and poet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from versehue.analysis import projection
from versehue.analysis.designs import Design
from versehue.analysis.drivers import Drivers
from versehue.analysis.jackknife import Sample, welch
from versehue.analysis.permutation import Mask
from versehue.analysis.resampling import LEVEL
from versehue.errors import VersehueError
from versehue.graph.connection import Transaction
from versehue.lexicon.catalog import SHIPPED
from versehue.progress import checkpoint
from versehue.scope import KINDS, Lens, Weighting, Words
from versehue.settings import PAPER_THRESHOLDS

HOLDS, FADES, REVERSES, CANNOT_TELL = "holds", "fades", "reverses", "cannot tell"
_FEWEST_WORDS = 10
_MOST_NAMED = 2


@dataclass(frozen=True)
class Check:
    """One difference under one change. `left_out` names the word, poem or poet, if that is the change."""

    name: str
    check: str
    difference: float
    p: float
    outcome: str
    left_out: str = ""


def checks(tx: Transaction, drivers: Drivers, design: Design, names: Sequence[str]) -> list[Check]:
    """For each of `names` in turn, every check."""
    signs = dict(zip(drivers.measured.names, drivers.signs, strict=True))
    found: dict[str, list[Check]] = {name: [] for name in names}
    for check, columns, poems in _other_settings(tx, drivers) if names else ():
        checkpoint()
        tried = dict(zip(columns, _tried(poems, design), strict=True)) if poems else {}
        for name in names:
            found[name].append(_check(name, check, signs[name], tried.get(name)))
    for name in names:
        for kind, left_out, poems in _without_leaders(drivers, drivers.measured.names.index(name)):
            checkpoint()
            found[name].append(
                _check(name, f"without {kind}{left_out}", signs[name], _tried(poems, design)[0], left_out)
            )
    return [check for own in found.values() for check in own]


def summary(own: Sequence[Check], words: Words | None) -> str:
    """The outcome of one difference's checks, in a few words. It was found with these kinds of `words`."""
    reversing, fading = ([check for check in own if check.outcome == outcome] for outcome in (REVERSES, FADES))
    # Symbolism, and words of a kind that the finding was not about, may well go another way.
    aside = [_of_kind(kind) for kind in KINDS if kind == Words.SYMBOLIC or words != Words.ALL]
    parts = [f"reverses {_some(reversing)}"] if reversing else []
    if any(check.check not in aside for check in reversing):
        return f"no: {parts[0]}"
    parts += [f"rests on {' and on '.join(left)}"] if (left := [c.left_out for c in fading if c.left_out]) else []
    parts += [f"fades {_some(others)}"] if (others := [c for c in fading if not c.left_out]) else []
    is_slight = all(c.check in map(_of_kind, KINDS) for c in fading)
    return f"{'mostly' if is_slight else 'partly'}: {'; '.join(parts)}" if parts else "yes"


def _other_settings(tx: Transaction, drivers: Drivers) -> Iterator[tuple[str, list[str], Sample | None]]:
    found = drivers.measured
    lens, ids = found.network.lens, drivers.sides.ids
    whole = projection.colored_network(tx, ids, lens)
    lenses = {"with all words": Lens(words=Words.ALL)} | {_of_kind(kind): Lens(words=Words(kind)) for kind in KINDS}
    lenses |= {f"with {weighting} weighting": Lens(weighting=weighting) for weighting in Weighting}
    lenses |= {f"at threshold {threshold:g}": Lens(threshold) for threshold in PAPER_THRESHOLDS}
    for check, other in lenses.items():
        if other.over(lens) != lens:
            yield check, found.names, found.of(whole.through(other)).poems
    for lexicon in (name for name in SHIPPED if name != tx.state.lexicon):
        try:
            under = found.of(projection.under_lexicon(tx, ids, lens, lexicon))
        except VersehueError:  # her overrides name a color that this lexicon lacks
            yield f"under lexicon {lexicon}", [], None
        else:
            yield f"under lexicon {lexicon}", under.names, under.poems[under.network.usage.rows(ids)]


def _without_leaders(drivers: Drivers, column: int) -> Iterator[tuple[str, str, Sample]]:
    found, sides, sign, own = drivers.measured, drivers.sides, drivers.signs[column], slice(column, column + 1)
    poems = Sample(found.poems.values[:, own], found.poems.sizes, found.poems.grains)

    def without(gone: Mask) -> Sample:
        return Sample(
            poems.values * ~gone[:, None], poems.sizes * ~gone, None if poems.grains is None else poems.grains * ~gone
        )

    (lemmas, by_word), (codes, poets) = drivers.by_word, sides.poets
    word = lemmas[(sign * by_word[:, column]).argmax()]
    yield "the word ", f"“{word}”", found.without(np.array(found.network.lemmas) == word, own)
    poem = (sign * drivers.by_poem[:, column]).argmax()
    yield "the poem ", f"“{sides.works[poem]['title']}”", without(np.arange(len(codes)) == poem)
    # A group of one poet is nothing without her.
    only = [codes[members][0] for _, members in sides.each if np.ptp(codes[members]) == 0]
    if others := np.setdiff1d(np.arange(len(poets)), only).tolist():
        poet = others[(sign * drivers.by_poet[others, column]).argmax()]
        yield "", poets[poet], without(codes == poet)


def _tried(poems: Sample, design: Design) -> list[tuple[float, float] | None]:
    """Each column's difference and p, or None if too little is left of it."""
    a, b = design.sides(poems)
    if min(np.count_nonzero(a.sizes), np.count_nonzero(b.sizes)) < 2:
        return [None] * poems.values.shape[1]
    differences, _, p = welch(a, b, design.pairs)
    words = poems.ratios / poems.step if poems.step else np.full(len(p), np.inf)
    return [(d, own) if n >= _FEWEST_WORDS else None for d, own, n in zip(differences, p, words, strict=True)]


def _check(name: str, check: str, sign: float, tried: tuple[float, float] | None, left_out: str = "") -> Check:
    if tried is None:
        # A color that is all one word does rest on that word.
        return Check(name, check, np.nan, np.nan, FADES if left_out else CANNOT_TELL, left_out)
    difference, p = tried
    return Check(
        name, check, difference, p, FADES if p >= LEVEL else HOLDS if difference * sign > 0 else REVERSES, left_out
    )


def _of_kind(kind: str) -> str:
    return f"with {kind} words only"


def _some(checks: Sequence[Check]) -> str:
    phrases = [check.check for check in checks]
    if kinds := [kind for kind in KINDS if _of_kind(kind) in phrases]:
        phrases = [_of_kind(" or ".join(kinds)), *(p for p in phrases if p not in map(_of_kind, KINDS))]
    if len(phrases) <= _MOST_NAMED:
        return " and ".join(phrases)
    return f"{phrases[0]}, and in {len(phrases) - 1} more checks"
