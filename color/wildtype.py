"""The wildtype: the color ratios of ordinary words, against which a word's ratios become z-scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from versehue.color.spaces import Floats

Transform = Literal["arcsine", "yeo-johnson"]

# What a word of one pure color scores at the least under "arcsine": above the strictest threshold, 2.576.
_PURE_COLOR_Z = 3.0
# A color that the sample lacks has no spread. With this floor it takes 0.4% of a word to reach 2.576.
_LEAST_SPREAD = 0.025


@dataclass(frozen=True)
class Wildtype:
    """Each color's mean and standard deviation after the transform. With `lambdas` that is the paper's
    Yeo-Johnson; without, the arcsine of the square root, which leaves room above every threshold.

    `sample` holds the ratios that it was fitted on, by word.
    """

    mean: Sequence[float]
    std: Sequence[float]
    lambdas: Sequence[float] | None = None
    sample: Mapping[str, Sequence[float]] = field(default_factory=dict)

    def z_scores(self, ratios: ArrayLike) -> Floats:
        """For ratios from 0 to 1, with colors along the last axis."""
        return np.asarray((_transformed(ratios, self.lambdas) - np.array(self.mean)) / np.array(self.std))

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON; `Wildtype(**values)` is the way back."""
        return dict(vars(self))


def fit_wildtype(ratios: ArrayLike, transform: Transform = "arcsine", words: Sequence[str] = ()) -> Wildtype:
    """Fit on (words, colors) ratios. Given `words`, the wildtype keeps its sample."""
    table = np.asarray(ratios, dtype=np.float64)
    lambdas = None
    if transform == "yeo-johnson":
        from sklearn.preprocessing import PowerTransformer

        lambdas = PowerTransformer("yeo-johnson", standardize=False).fit(table).lambdas_.tolist()
    values = _transformed(table, lambdas)
    mean, std = values.mean(axis=0), values.std(axis=0)
    if lambdas is None:
        std = np.maximum(np.minimum(std, (np.pi / 2 - mean) / _PURE_COLOR_Z), _LEAST_SPREAD)
    else:
        std = np.where(np.ptp(table, axis=0) > 0, std, _LEAST_SPREAD)
    sample = dict(zip(words, table.round(5).tolist(), strict=False))
    return Wildtype(mean.tolist(), std.tolist(), lambdas, sample)


def _transformed(ratios: ArrayLike, lambdas: Sequence[float] | None) -> Floats:
    shares: Floats = np.clip(np.asarray(ratios, dtype=np.float64), 0, 1)
    if lambdas is None:
        return np.arcsin(np.sqrt(shares))
    # Yeo-Johnson for values that are not negative. At a power of 0 it is the logarithm, which this nears.
    powers = np.where(np.array(lambdas) == 0, 1e-100, lambdas)
    return np.asarray(np.expm1(powers * np.log1p(shares)) / powers)
