"""Simulations in which nothing differs: every design that gives a verdict must find something one time in twenty."""

import re

import numpy as np
import pytest

from tests.support import shared
from versehue.analysis import designs, jackknife
from versehue.analysis.jackknife import Sample
from versehue.analysis.measures import Measured
from versehue.app.demo import network_in_memory
from versehue.ingest.in_memory import read_works
from versehue.lexicon.catalog import open_lexicon
from versehue.scope import Measure, Unit

# About what English verse has of each color, for each content word.
PALETTE = np.array([33, 3, 23, 24, 17, 3, 6, 13, 30, 19, 32]) / 1000
TONES = np.random.default_rng(0).normal(40, 25, (len(PALETTE), 3))


def poems(rng, number, length=80, spread=0.7, leaning=1.0):
    """Counts of each color, and lengths. A poem has its own palette around its poet's, and its own amount."""
    lengths = 5 + np.ceil(rng.lognormal(np.log(length), spread, number))
    own = rng.gamma(2, 1 / 2, (number, len(PALETTE))) * rng.gamma(6, 1 / 6, (number, 1))
    return rng.poisson(lengths[:, None] * PALETTE * leaning * own).astype(float), lengths


def poets(rng, number, sides=None, spread=0.7):
    """Poets differ in palette and in output. One who is on both `sides` changes in her own way between them."""
    who = np.repeat(np.arange(number), np.ceil(rng.lognormal(np.log(10), spread, number)).astype(int))
    in_a = rng.random(len(who)) < rng.beta(*sides, number)[who] if sides else np.zeros(len(who), bool)
    change = rng.gamma(20, 1 / 20, (number, 2, len(PALETTE)))[who, in_a.astype(int)]
    return *poems(rng, len(who), leaning=rng.gamma(8, 1 / 8, (number, len(PALETTE)))[who] * change), who, in_a


def two_poets(a, b):
    def draw(rng):
        (counts, lengths), (others, more) = poems(rng, *a), poems(rng, *b)
        in_a = np.arange(a[0] + b[0]) < a[0]
        return np.vstack([counts, others]), np.r_[lengths, more], in_a.astype(int), in_a

    return draw


def split_by_poet(size, of, spread=0.7):
    def draw(rng):
        counts, lengths, who, _ = poets(rng, of, spread=spread)
        return counts, lengths, who, who < size

    return draw


def one_against_many(rng, many=40):
    (counts, lengths), (others, more, who, _) = poems(rng, 80), poets(rng, many)
    return np.vstack([counts, others]), np.r_[lengths, more], np.r_[[40] * 80, who], np.arange(80 + len(who)) < 80


def sample(counts, lengths, measure):
    colored = counts.sum(axis=1)
    if measure == Measure.TONE:
        return Sample(counts @ TONES, colored, None)
    if measure == Measure.SHARE:
        return Sample(counts, colored, colored)
    return Sample(np.column_stack([colored, counts]), lengths, lengths)


def false_findings(draws):
    """Of the comparisons that give a verdict: the part of p-values under 0.05, of those with any "more in", and all."""
    found = []
    for seed, (poets, in_a, poems) in enumerate(draws):
        design = designs.choose(poets, in_a, poems)
        if not design.lacking:
            tested = design.test(poems, 499, seed, has_total=poems.values.shape[1] > len(PALETTE))
            assert (((tested.low > 1e-9) | (tested.high < -1e-9)) == (tested.p < 0.05)).mean() > 0.9
            found.append(((tested.p < 0.05).mean(), (tested.p_adjusted < 0.05).any()))
    return *np.mean(found or [(0, 0)], axis=0), len(found)


def simulated(draw, measure, times):
    rng = np.random.default_rng(1)
    return false_findings(
        (who, in_a, sample(counts, lengths, measure))
        for counts, lengths, who, in_a in (draw(rng) for _ in range(times))
    )


DESIGNS = {
    "two poets": two_poets((60,), (90,)),
    "twenty poems against two hundred": two_poets((20,), (200,)),
    "twenty poets against twenty": split_by_poet(20, 40),
    "ten poets against forty": split_by_poet(10, 50),
    "seven unequal poets against thirty": split_by_poet(7, 37, 1),
    "eight poets on both sides": lambda rng: poets(rng, 8, (4, 4)),
    "one poet against six": lambda rng: one_against_many(rng, 6),
    "poets on both sides": lambda rng: poets(rng, 30, (1, 1)),
    "a fifth of each poet against the rest": lambda rng: poets(rng, 40, (0.4, 1.6)),
    "one poet against many": one_against_many,
}


@pytest.mark.parametrize("measure", Measure)
@pytest.mark.parametrize("design", DESIGNS)
def test_one_p_in_twenty_is_under_five_percent(design, measure):
    each, any_color, verdicts = simulated(DESIGNS[design], measure, 600)
    assert verdicts > 400 and 0.03 <= each <= 0.07 and any_color <= 0.07


@pytest.mark.parametrize("measure", [Measure.SHARE, Measure.AMOUNT])
@pytest.mark.parametrize(
    "few", [(6, 80, 1.5), (6, 800, 0.4), (12, 800, 0.4), (15, 80, 1.2), (20, 15, 0.3), (60, 15, 0.3)]
)
def test_few_or_unequal_poems_against_two_hundred_are_too_few_or_no_surer_than_they_should_be(few, measure):
    each, any_color, verdicts = simulated(two_poets(few, (200,)), measure, 200)
    assert each <= 0.07 and any_color * verdicts <= 0.07 * max(verdicts, 50)
    assert (verdicts < 40) == (few == (6, 80, 1.5))


@pytest.mark.parametrize("measure", [Measure.SHARE, Measure.AMOUNT])
def test_random_splits_of_the_periodicals_by_poet(measure):
    works = read_works([shared("data/corpora/formats/african-american-periodical-poetry-1900-1928.csv")])
    found = Measured(network_in_memory(works, open_lexicon("default")).colored, measure, {}).poems
    who, rng = designs.poets_of([{"author": work.author} for work in works])[0], np.random.default_rng(2)
    each, any_color, verdicts = false_findings((who, (rng.random(who.max() + 1) < 0.5)[who], found) for _ in range(300))
    assert verdicts == 300 and 0.03 <= each <= 0.07 and any_color <= 0.07


@pytest.mark.parametrize("design", [name for name in DESIGNS if not re.search("poems|six|seven|eight", name)])
def test_twice_the_red_is_found(design):
    rng, found = np.random.default_rng(3), []
    for seed in range(20):
        counts, lengths, who, in_a = DESIGNS[design](rng)
        counts[in_a, 0] *= 2
        poems = sample(counts, lengths, Measure.AMOUNT)
        found.append(designs.choose(who, in_a, poems).test(poems, 499, seed).low[1] > 0)
    assert np.mean(found) >= 0.75


def test_what_is_resampled():
    rng = np.random.default_rng(4)

    def chosen(a, b, unit=None):
        who = np.repeat(np.arange(a + b), 12)
        design = designs.choose(who, who < a, sample(*poems(rng, len(who), spread=0.1), Measure.AMOUNT), unit)
        return design.by_poet, design.lacking

    by_poem = (False, False)
    assert chosen(1, 1) == chosen(1, 3) == chosen(2, 4, Unit.POEM) == chosen(8, 8, Unit.POEM) == (by_poem, None)
    assert chosen(2, 4) == chosen(2, 30) == chosen(5, 5) == chosen(1, 30, Unit.POET) == (by_poem, Unit.POET)
    assert (chosen(6, 6), chosen(1, 8)) == (((True, True), None), ((False, True), None))


@pytest.mark.parametrize("by_poet", [False, True])
def test_an_amounts_interval_covers_the_true_rate_nineteen_times_in_twenty(by_poet):
    rng, truth, covered = np.random.default_rng(5), np.r_[PALETTE.sum(), PALETTE], []
    for _ in range(400):
        counts, lengths, who, _ = poets(rng, 25) if by_poet else (*poems(rng, 50), np.zeros(50, int), None)
        low, high = jackknife.interval(designs.independent(who, sample(counts, lengths, Measure.AMOUNT)))
        covered.append((low <= truth) & (truth <= high))
    assert 0.93 <= np.mean(covered) <= 0.97
