"""The paper's kind of palette: intervals of hue and of lightness (Wang and Park 2024, section 3)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from versehue.color.pixels import ColorTable, on_white
from versehue.color.spaces import Bytes, Floats, srgb_to_lch
from versehue.color.wildtype import Transform

PIXELS = 10_000
_WHITE = np.array([[255, 255, 255]], np.uint8)


def shrink(picture: Image.Image) -> Bytes:
    """The picture as (10000, 3) pixels, by LANCZOS."""
    return np.asarray(on_white(picture).resize((100, 100), Image.Resampling.LANCZOS)).reshape(PIXELS, 3)


def is_grid(rgb: Bytes) -> NDArray[np.bool_]:
    """The pixels with L = 100, which only pure white has."""
    return np.asarray(rgb[:, 0] & rgb[:, 1] & rgb[:, 2] == 255)


@dataclass(frozen=True)
class IntervalPalette:
    """`hues` and `lightness` give the value at which each color starts; it ends where the next one starts.

    `colors` (name to hex) lists those of `hues`, then those of `lightness`. Each group's ratios sum to 1.
    `derivation` says where derived intervals came from.
    """

    name: str
    colors: Mapping[str, str]
    hues: Mapping[str, float]
    lightness: Mapping[str, float]
    derivation: Mapping[str, Any] = field(default_factory=dict)

    kind: ClassVar[str] = "intervals"
    transform: ClassVar[Transform] = "yeo-johnson"

    def definition(self) -> dict[str, Any]:
        return {"colors": dict(self.colors), "hues": dict(self.hues), "lightness": dict(self.lightness)}

    def intervals(self) -> list[dict[str, Any]]:
        """Rows like those of Table 3: `color`, `axis`, `start`, `end`."""
        rows = []
        for axis, starts in (("hue", self.hues), ("lightness", self.lightness)):
            edges = sorted(starts.values())
            ends = dict(zip(edges, [*edges[1:], edges[0] if axis == "hue" else 100.0], strict=True))
            rows += [{"color": c, "axis": axis, "start": at, "end": ends[at]} for c, at in starts.items()]
        return rows

    def tally(self, picture: Image.Image) -> Floats:
        """Pixels of each color, leaving out pure white; and last, the pixels of pure white."""
        pixels = shrink(picture)
        white = np.count_nonzero(is_grid(pixels))
        return np.append(self._count(pixels) - white * self._white, white)

    def ratios(self, tallies: Floats, grid_share: float) -> Floats:
        """From a word's mean tally, after removing pure white up to `grid_share` of all pixels."""
        white = tallies[..., -1:]
        removed = np.minimum(white, min(round(grid_share * PIXELS), PIXELS - 1))
        return np.asarray((tallies[..., :-1] + (white - removed) * self._white) / (PIXELS - removed))

    def grid_share(self, tallies: Floats) -> float:
        """The mean share of pure white in the wildtype's words."""
        return float(tallies[:, -1].mean() / PIXELS)

    def _count(self, pixels: Bytes) -> Floats:
        shape = (len(self.hues), len(self.lightness))
        pairs = np.bincount(self._table(pixels), minlength=shape[0] * shape[1]).reshape(shape)
        return np.concatenate([pairs.sum(axis=1), pairs.sum(axis=0)], dtype=np.float64)

    @cached_property
    def _white(self) -> Floats:
        return self._count(_WHITE)

    @cached_property
    def _table(self) -> ColorTable:
        def classify(rgb: Bytes) -> NDArray[np.intp]:
            lightness, _, hue = srgb_to_lch(rgb).T
            return _interval(self.hues, hue) * len(self.lightness) + _interval(self.lightness, lightness)

        return ColorTable(classify)


def _interval(starts: Mapping[str, float], values: Floats) -> NDArray[np.intp]:
    edges = np.array(list(starts.values()))
    order = edges.argsort()
    # A hue below every start gets index -1: the last interval, which wraps past 360°.
    return order[np.searchsorted(edges[order], values, side="right") - 1]
