"""Seeded resampling of whole poems, many resamples at a time.

Draws are made from PCG64's raw bits, which NumPy promises never to change, so a seed gives the same
answer next year.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from versehue.analysis.birank import Array
from versehue.errors import VersehueError
from versehue.progress import checkpoint

LEVEL = 0.05
FEWEST = 5  # poems, or poets
_FEWEST_DRAWS, _MOST_DRAWS = 100, 1_000_000
_CELLS_A_BLOCK = 1 << 17  # small enough to stay in the processor's cache


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**32:
        raise VersehueError(f"A seed is a whole number from 0 to {2**32 - 1}, not {seed}.")


def check_draws(draws: int, name: str, seed: int) -> None:
    check_seed(seed)
    if not _FEWEST_DRAWS <= draws <= _MOST_DRAWS:
        raise VersehueError(f"Ask for {_FEWEST_DRAWS} to {_MOST_DRAWS:,} {name}, not {draws:,}.")


def bootstrap_copies(poems: int, resamples: int, seed: int) -> Iterator[Array]:
    """Blocks of rows; a row says how many copies of each poem one resample has."""
    for bits in _random_blocks(poems, resamples, seed):
        drawn = ((bits.astype(np.uint64) * np.uint64(poems)) >> np.uint64(32)).view(np.int64)
        drawn += poems * np.arange(len(bits))[:, None]
        yield np.bincount(drawn.ravel(), minlength=bits.size).reshape(bits.shape).astype(np.float64)


def random_subsets(poems: int, size: int, subsets: int, seed: int) -> Iterator[Array]:
    """Blocks of rows; a row has 1 for `size` poems picked at random, and 0 for the others."""
    for bits in _random_blocks(poems, subsets, seed):
        yield (bits <= np.partition(bits, size - 1, axis=1)[:, size - 1 : size]).astype(np.float64)


def bootstrap_interval(statistic: Callable[[Array], Array], poems: int, resamples: int, seed: int) -> Array:
    """The low and high ends of the 95% percentile interval. Too few poems have none, which shows as NaN."""
    if poems < FEWEST:
        return np.stack([statistic(np.ones((1, poems)))[0] * np.nan] * 2)
    values = np.concatenate([statistic(copies) for copies in bootstrap_copies(poems, resamples, seed)])
    return np.asarray(np.quantile(values, [LEVEL / 2, 1 - LEVEL / 2], axis=0))


def _random_blocks(width: int, rows: int, seed: int) -> Iterator[NDArray[np.uint32]]:
    generator = np.random.PCG64(seed)
    # An even number of rows uses up whole 64-bit draws, so the block size never shows in a result.
    step = 2 * max(16, _CELLS_A_BLOCK // width // 2)
    for start in range(0, rows, step):
        checkpoint()
        cells = min(step, rows - start) * width
        yield generator.random_raw((cells + 1) // 2).view(np.uint32)[:cells].reshape(-1, width)
