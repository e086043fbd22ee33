"""Intervals from the pictures of color words (Wang and Park 2024, section 3.3)."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from versehue.color.intervals import is_grid
from versehue.color.spaces import Bytes, Floats, srgb_to_lch
from versehue.errors import VersehueError

_WINDOW = 10
# Below this chroma a pixel's hue is rounding error: all pure greys would pile up at 117.8°.
_LEAST_CHROMA = 1.0


def hue_curve(pixels: Bytes) -> Floats:
    """The share of (n, 3) pixels at each degree of hue, as a rolling mean that wraps around the circle."""
    _, chroma, hue = srgb_to_lch(pixels).T
    counts, _ = np.histogram(hue[chroma >= _LEAST_CHROMA], bins=360, range=(0, 360))
    return _rolling_mean(counts / max(counts.sum(), 1), "wrap")


def lightness_curve(pixels: Bytes, grid_share: float) -> Floats:
    """The share of (n, 3) pixels at each unit of lightness, without the grid, as a rolling mean."""
    counts, _ = np.histogram(srgb_to_lch(pixels)[:, 0].clip(0, 100), bins=100, range=(0, 100))
    counts[-1] -= min(np.count_nonzero(is_grid(pixels)), round(grid_share * len(pixels)))
    return _rolling_mean(counts / max(counts.sum(), 1), "reflect")


def find_starts(curves: Mapping[str, Floats], circular: bool) -> dict[str, float]:
    """Where each color's interval starts. A curve's value at index i belongs to hue or lightness i.

    A boundary lies where the leading curve changes. Where a curve leads more than once, its color keeps
    the stretch with the greatest lead, and the two neighbors share out the others.
    """
    table = np.array(list(curves.values()))
    size = table.shape[1]
    peaks = {color: _peak(table, row, circular) for row, color in enumerate(curves)}
    if lost := [color for color, peak in peaks.items() if peak is None]:
        raise VersehueError(
            f"The pictures of {lost[0]!r} lead at no {'hue' if circular else 'lightness'}, so it gets no "
            "interval. Try other synonyms or more pictures, or add the color to the perceptual palette."
        )
    ordered = sorted((peak, color) for color, peak in peaks.items() if peak is not None)
    starts = {}
    for place, (peak, color) in enumerate(ordered):
        before_peak, before = ordered[place - 1]
        span = np.arange(before_peak - (size if place == 0 else 0), peak + 1)
        lead = (curves[before] - curves[color])[span]
        last = int(lead[:-1].cumsum().argmax())
        crossing = span[last] + lead[last] / (lead[last] - lead[last + 1])
        starts[color] = round(float(crossing % size), 4) if circular or place else 0.0
    return {color: starts[color] for color in curves}


def _peak(table: Floats, row: int, circular: bool) -> int | None:
    """Where this curve is furthest ahead, within the stretch in which it leads by the most."""
    lead = np.maximum(table[row] - np.delete(table, row, axis=0).max(axis=0), 0)
    if not lead.any():
        return None
    stretch = np.cumsum(lead == 0)
    if circular:
        stretch[stretch == stretch[-1]] = 0
    return int(np.where(stretch == np.bincount(stretch, lead).argmax(), lead, 0).argmax())


def _rolling_mean(shares: Floats, ends: Literal["wrap", "reflect"]) -> Floats:
    padded = np.pad(shares, (_WINDOW // 2, _WINDOW // 2 - 1), ends)
    return np.asarray(np.convolve(padded, np.full(_WINDOW, 1 / _WINDOW), "valid"), dtype=np.float64)
