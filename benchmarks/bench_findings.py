"""The sweep against looping birankpy, and the comparison against looping pandas, on the very same draws."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import scipy
import scipy.sparse

from benchmarks.harness import timed
from benchmarks.studies import command, loaded
from versehue.analysis import permutation, resampling, sweep
from versehue.scope import Lens, Normalizer, Selection
from versehue.settings import PAPER_THRESHOLDS

RESAMPLES, PERMUTATIONS = 1000, 10_000


def looping_birankpy(projections, resamples):
    # birankpy 1.0.1 still looks for these in SciPy.
    scipy.array, scipy.sqrt = np.array, np.sqrt
    import birankpy

    found = np.zeros((len(resamples), len(projections), projections[0.0].shape[1]))
    for row, copies in enumerate(resamples):
        for place, weights in enumerate(projections.values()):
            drawn = np.repeat(weights, copies, axis=0)
            has_edge = drawn.any(axis=0)
            _, colors = birankpy.birank(scipy.sparse.csr_matrix(drawn[drawn.any(axis=1)][:, has_edge]), "BiRank")
            found[row, place, has_edge] = colors / colors.sum()
    return np.quantile(found, [0.025, 0.975], axis=0)


def looping_pandas(weights, labels, shuffles):
    """One groupby for each shuffle, over columns made beforehand; the rest is NumPy."""
    sizes = weights.sum(axis=1)
    terms = pd.concat([weights, weights**2, weights.mul(sizes, axis=0), sizes, sizes**2], axis=1, ignore_index=True)

    def statistic(groups):
        sums = terms.groupby(groups).sum().to_numpy()
        total, squares, products = np.split(sums[:, :-2], 3, axis=1)
        size, size_squares = sums[:, -2:-1], sums[:, -1:]
        share = total / size
        variance = (squares - 2 * share * products + share**2 * size_squares) / size**2
        return abs(share[0] - share[1]) / np.sqrt(variance.sum(axis=0))

    shuffled = np.array([statistic(groups) for groups in shuffles])
    return (1 + (shuffled >= statistic(labels)).sum(axis=0)) / (1 + len(shuffles))


def bench_sweep(report, study):
    lowell, colors = Selection("Lowell"), list(study.colors())
    projections = {t: study.weights(lowell, Lens(t)).sort_index().to_numpy() for t in PAPER_THRESHOLDS}
    draws = np.vstack(list(resampling.bootstrap_copies(len(projections[0.0]), RESAMPLES, 0))).astype(int)
    baseline, theirs = timed(lambda: looping_birankpy(projections, draws))
    seconds, _ = timed(lambda: sweep.rows_of(projections, colors, Normalizer.BIRANK, RESAMPLES, 0), 3)
    whole, ours = timed(lambda: study.sweep(lowell), 3)
    places = ours["threshold"].map(PAPER_THRESHOLDS.index), ours["color"].map(colors.index)
    assert np.allclose(ours[["low", "high"]].T, theirs[:, places[0], places[1]], atol=1e-3)
    report.add("Sweep, 1,000 resamples at 5 thresholds", "Lowell", seconds, "looping birankpy", baseline)
    report.add("The same, with reading the graph", "Lowell", whole, "looping birankpy, weights in memory", baseline)


def bench_comparison(report, study):
    weights = study.weights().sort_index()
    weights = weights[weights.any(axis=1)]
    in_a = weights.index.isin(study.works(Selection("Lowell"))["id"])
    shuffles = np.vstack(list(resampling.random_subsets(len(in_a), min(in_a.sum(), (~in_a).sum()), PERMUTATIONS, 0)))
    baseline, theirs = timed(lambda: looping_pandas(weights, in_a, shuffles.astype(bool)))
    values = weights.to_numpy()
    seconds, (_, _, p) = timed(lambda: permutation.shuffle(values, values.sum(axis=1), in_a, PERMUTATIONS, 0), 3)
    whole, ours = timed(lambda: study.compare("Lowell", "Johnson"), 3)
    assert np.allclose(p, theirs, atol=2 / PERMUTATIONS)
    # `compare` also makes a t-test, and gives the larger p.
    assert (ours.set_index("color")["p"][weights.columns] >= theirs - 2 / PERMUTATIONS).all()
    report.add("Comparison, 10,000 permutations", "paper", seconds, "looping pandas", baseline)
    report.add(
        "The same, with reading the graph, the drivers and every check",
        "paper",
        whole,
        "looping pandas, weights in memory",
        baseline,
    )


def run(report):
    with loaded("paper") as study:
        bench_sweep(report, study)
        bench_comparison(report, study)
    for corpus, poet in (("paper", "Lowell"), ("large", "Keats")):
        with loaded(corpus), TemporaryDirectory() as folder:
            for step, *arguments in (
                ("compare", poet, "rest"),
                ("report", Path(folder) / "report.html"),
                ("export", Path(folder) / "study.versehue"),
            ):
                seconds, peak = command(step, *arguments)
                shown = " ".join(getattr(argument, "name", argument) for argument in arguments)
                report.add(f"`{step} {shown}`", corpus, seconds, peak_mb=peak)
