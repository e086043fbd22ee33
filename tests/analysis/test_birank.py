import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shared
from versehue.analysis.birank import birank, resampled_colors
from versehue.errors import VersehueError
from versehue.scope import Normalizer

seeds = st.integers(0, 10_000)
modes = st.sampled_from(Normalizer)


def network(seed):
    """Weights of at least 1, with an edge at every node."""
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 30), rng.integers(1, 12)
    weights = rng.uniform(1, 20, shape) * (rng.random(shape) < 0.5)
    weights[0] += 1
    weights[:, 0] += 1
    return weights


def iterated(weights, mode, work_prior, color_prior):
    """The definition, step by step."""
    rows, columns = weights.sum(1)[:, None], weights.sum(0)[None]
    there, back = {
        "birank": (weights / np.sqrt(rows * columns),) * 2,
        "hits": (weights, weights),
        "cohits": (weights / rows, weights / columns),
        "bgrm": (weights / (rows * columns),) * 2,
    }[mode]
    works = work_prior
    for _ in range(3000):
        colors = 0.85 * there.T @ works + 0.15 * color_prior
        colors /= colors.sum() if mode == "hits" else 1
        works = 0.85 * back @ colors + 0.15 * work_prior
        works /= works.sum() if mode == "hits" else 1
    return works, colors


@pytest.mark.parametrize("number", range(4))
@pytest.mark.parametrize("mode", Normalizer)
def test_matches_the_published_reference(number, mode):
    edges = pd.read_csv(shared(f"data/birank/net_{number}.csv"))
    expected = pd.read_csv(shared(f"data/birank/net_{number}_ranking.csv")).rename(columns=str.lower)
    found = birank(edges.pivot_table("weight", "top", "bottom", fill_value=0).to_numpy(float), mode)
    by_side = expected.sort_values("node").groupby("side")[mode.value]
    assert found.works == pytest.approx(by_side.get_group("top").to_numpy(), abs=1e-3)
    assert found.colors == pytest.approx(by_side.get_group("bottom").to_numpy(), abs=1e-3)


@given(seeds, modes)
def test_is_the_limit_of_the_iteration_under_any_priors(seed, mode):
    weights = network(seed)
    priors = [np.random.default_rng(seed).dirichlet(np.ones(size)) for size in weights.shape]
    found = birank(weights, mode, 3 * priors[0], 7 * priors[1])
    works, colors = iterated(weights, mode, *priors)
    assert found.works == pytest.approx(works, abs=1e-10)
    assert found.colors == pytest.approx(colors, abs=1e-10)


@pytest.mark.parametrize("seed", range(5))
def test_matches_networkx(seed):
    weights = network(seed)
    works, colors = ([(side, n) for n in range(size)] for side, size in enumerate(weights.shape))
    graph = nx.Graph((works[i], colors[j], {"weight": weights[i, j]}) for i, j in np.argwhere(weights))
    top, bottom = (dict.fromkeys(side, 1 / len(side)) for side in (works, colors))
    expected = nx.bipartite.birank(
        graph, works, alpha=0.85, beta=0.85, top_personalization=top, bottom_personalization=bottom, tol=1e-13
    )
    found = birank(weights)
    assert [*found.works, *found.colors] == pytest.approx([expected[node] for node in works + colors], abs=1e-9)


@given(seeds, modes)
def test_nodes_without_an_edge_take_no_part(seed, mode):
    weights = network(seed)
    padded, plain = birank(np.pad(weights, ((0, 2), (0, 1))), mode), birank(weights, mode)
    assert padded.works == pytest.approx([*plain.works, 0, 0])
    assert padded.colors == pytest.approx([*plain.colors, 0])


@given(seeds, modes)
def test_resampling_equals_repeating_the_rows(seed, mode):
    weights = network(seed)
    copies = np.random.default_rng(seed).multinomial(len(weights), np.ones(len(weights)) / len(weights), 3)
    expected = [birank(np.repeat(weights, row, axis=0), mode).colors for row in copies]
    assert resampled_colors(weights, copies.astype(float), mode) == pytest.approx(np.array(expected))


def test_refuses_what_has_no_answer():
    with pytest.raises(VersehueError, match="does not converge"):
        birank(np.array([[0.01, 0.02]]), Normalizer.BGRM)
    with pytest.raises(VersehueError, match="Priors"):
        birank(np.ones((1, 2)), color_prior=np.array([1.0, -1.0]))
