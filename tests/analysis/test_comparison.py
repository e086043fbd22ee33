"""The permutation test and the bootstrap, on weights alone."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from versehue.analysis import drivers, permutation, resampling, sweep
from versehue.analysis.birank import birank, shares
from versehue.analysis.jackknife import Sample
from versehue.analysis.spanning_tree import spanning_tree
from versehue.app.demo import COUNTS, network_in_memory
from versehue.ingest.in_memory import read_works
from versehue.lexicon.catalog import open_lexicon
from versehue.scope import Normalizer


def poems(rng, number, length=60, spread=1.0, palette=(1,) * 6):
    """Each poem has a palette of its own around the poet's, and a length that may be far from the usual."""
    lengths = 1 + rng.lognormal(np.log(length), spread, number).astype(int)
    return rng.multinomial(lengths, rng.dirichlet(4 * np.array(palette), number)).astype(float)


def shuffled(weights, in_a, permutations, seed):
    return permutation.Differences.of(*permutation.shuffle(weights, weights.sum(axis=1), in_a, permutations, seed), 1)


def first(count, of):
    return np.arange(of) < count


@pytest.fixture(scope="module")
def lowell():
    works = [work for work in read_works([COUNTS]) if work.author == "Amy Lowell"]
    weights = network_in_memory(works, open_lexicon("default")).weights
    return weights[weights.any(axis=1)]


def test_on_200_halvings_of_lowell_one_p_in_twenty_is_under_five_percent(lowell):
    rng = np.random.default_rng(0)
    halves = (rng.permutation(len(lowell)) < len(lowell) // 2 for _ in range(200))
    p = np.array([shuffled(lowell, half, 999, seed).p for seed, half in enumerate(halves)])
    assert 0.03 <= (p < 0.05).mean() <= 0.07


def test_a_difference_planted_in_half_of_lowell_is_found(lowell):
    half = np.random.default_rng(1).permutation(len(lowell)) < len(lowell) // 2
    planted = lowell.copy()
    planted[half, 0] += 0.15 * planted[half].sum(axis=1)
    found = shuffled(planted, half, 9999, 0)
    assert found.difference.argmax() == 0 and found.p_adjusted[0] < 0.01 and found.low[0] > 0


def test_the_level_holds_when_one_group_has_many_long_poems_and_the_other_few_short_ones():
    rng = np.random.default_rng(2)
    pools = (np.vstack([poems(rng, 150, 400, 0.5), poems(rng, 25, 8, 0.3)]) for _ in range(200))
    p = np.array([shuffled(pool, first(150, 175), 499, seed).p for seed, pool in enumerate(pools)])
    assert 0.03 <= (p < 0.05).mean() <= 0.075


def test_intervals_cover_a_true_difference_nineteen_times_in_twenty():
    rng, redder = np.random.default_rng(3), (2, 1, 1, 1, 1, 1)
    truth = shares(np.array(redder, float)) - 1 / 6
    pools = (np.vstack([poems(rng, 60, palette=redder), poems(rng, 90)]) for _ in range(200))
    found = [shuffled(pool, first(60, 150), 499, seed) for seed, pool in enumerate(pools)]
    assert 0.92 <= np.mean([(each.low <= truth) & (truth <= each.high) for each in found]) <= 0.98


def test_p_is_that_of_going_through_every_split():
    weights = poems(np.random.default_rng(4), 9)

    def statistic(members):
        groups = [weights[list(members)], np.delete(weights, members, axis=0)]
        ratios = [group.sum(axis=0) / group.sum() for group in groups]
        residuals = [(g - np.outer(g.sum(axis=1), r)) / g.sum() for g, r in zip(groups, ratios, strict=True)]
        return abs(ratios[0] - ratios[1]) / np.sqrt((np.vstack(residuals) ** 2).sum(axis=0))

    exact = np.mean([statistic(split) >= statistic((0, 1, 2, 3)) for split in combinations(range(9), 4)], axis=0)
    assert shuffled(weights, first(4, 9), 50_000, 0).p == pytest.approx(exact, abs=0.01)


@given(st.integers(0, 999), st.integers(1, 12), st.integers(1, 12))
def test_any_comparison_is_consistent_with_itself(seed, a, b):
    weights, in_a = poems(np.random.default_rng(seed), a + b, 5), first(a, a + b)
    found, mirrored = shuffled(weights, in_a, 199, seed), shuffled(weights, ~in_a, 199, seed)
    sample = Sample(weights, weights.sum(axis=1), None)
    assert found.difference == pytest.approx(drivers.difference(sample, in_a))
    assert found.difference == pytest.approx(drivers.poem_contributions(sample, in_a).sum(axis=0))
    assert found.difference == pytest.approx(-mirrored.difference) and (found.p == mirrored.p).all()
    assert ((found.low <= found.difference + 1e-12) & (found.difference <= found.high + 1e-12)).all()
    assert ((found.p > 0) & (found.p <= found.p_adjusted) & (found.p_adjusted <= 1)).all()
    if permutation.least_p(in_a) < 0.05 and min(a, b) > 1:
        assert (((found.low > 1e-5) | (found.high < -1e-5)) == (found.p < 0.05)).all()


def test_identical_poems_do_not_differ_and_opposite_ones_do():
    same = shuffled(np.tile([3.0, 1.0, 0.0], (20, 1)), first(10, 20), 999, 0)
    assert (same.p == 1).all()
    opposite = shuffled(np.repeat([[3.0, 1.0, 0.0], [1.0, 3.0, 0.0]], 10, axis=0), first(10, 20), 999, 0)
    assert list(opposite.p_adjusted < 0.01) == [True, True, False]


def test_holm_steps_down_and_never_decreases():
    assert permutation.holm(np.array([0.04, 0.01, 0.03, 0.6])) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_a_seed_gives_these_draws_whatever_the_block_size(monkeypatch):
    before = np.vstack(list(resampling.bootstrap_copies(7, 101, 5)))
    monkeypatch.setattr(resampling, "_CELLS_A_BLOCK", 1)
    assert (np.vstack(list(resampling.bootstrap_copies(7, 101, 5))) == before).all()
    assert (before.sum(axis=1) == 7).all() and before.mean(axis=0) == pytest.approx(1, abs=0.3)
    assert (np.vstack(list(resampling.random_subsets(7, 3, 101, 5))).sum(axis=1) == 3).all()


@pytest.mark.parametrize("normalizer", [Normalizer.BIRANK, Normalizer.HITS])
def test_the_sweeps_interval_is_that_of_ranking_each_resample(normalizer):
    weights, colors = poems(np.random.default_rng(6), 12), list("abcdef")
    copies = np.vstack(list(resampling.bootstrap_copies(12, 100, 3))).astype(int)
    looped = [shares(birank(np.repeat(weights, row, axis=0), normalizer).colors) for row in copies]
    rows = sorted(sweep.rows_of({0.0: weights}, colors, normalizer, 100, 3), key=lambda row: row[2])
    assert pytest.approx(np.quantile(looped, [0.025, 0.975], axis=0)) == np.array([row[-2:] for row in rows]).T


@given(st.integers(0, 999), st.integers(1, 20))
def test_the_spanning_tree_is_as_heavy_as_networkx_finds(seed, number):
    import networkx as nx

    weights = poems(np.random.default_rng(seed), number, 2)
    network = nx.Graph((i, f"c{j}", {"weight": weights[i, j]}) for i, j in np.argwhere(weights))
    best, edges = nx.maximum_spanning_tree(network), spanning_tree(weights)
    assert (len(edges[0]), weights[edges].sum()) == (best.number_of_edges(), best.size("weight"))
