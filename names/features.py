"""One color in several spaces at once, which is what the network is conditioned on."""

import colorsys
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from versehue.color.spaces import Floats, srgb_to_lab

Singles = NDArray[np.float32]

_YIQ_FROM_RGB = np.array([colorsys.rgb_to_yiq(*primary) for primary in np.eye(3).tolist()])


def features(rgb: ArrayLike, spaces: Sequence[str]) -> Singles:
    """For (colors, 3) sRGB from 0 to 255, the named spaces side by side, each number near -1 to 1."""
    unit = np.asarray(rgb, dtype=np.float64) / 255
    return np.column_stack([SPACES[space](unit) for space in spaces]).astype(np.float32)


def _hue(unit: Floats) -> Floats:
    """The hue of HSV and HLS in radians, for sRGB from 0 to 1."""
    red, green, blue = unit.T
    span = np.maximum(np.ptp(unit, axis=1), 1e-9)
    sixths = [(green - blue) / span, 2 + (blue - red) / span, 4 + (red - green) / span]
    return np.asarray(np.choose(unit.argmax(axis=1), sixths) * np.pi / 3)


def _hsv(unit: Floats) -> Floats:
    # A hue is given as a point on a circle, so that the reds at 359° and 1° are neighbors.
    angle, value = _hue(unit), unit.max(axis=1)
    saturation = np.ptp(unit, axis=1) / np.maximum(value, 1e-9)
    return np.column_stack([np.cos(angle), np.sin(angle), 2 * saturation - 1, 2 * value - 1])


def _hls(unit: Floats) -> Floats:
    """Lightness and saturation; the hue is HSV's."""
    lightness = unit.max(axis=1) + unit.min(axis=1) - 1
    saturation = np.ptp(unit, axis=1) / np.maximum(1 - abs(lightness), 1e-9)
    return np.column_stack([lightness, 2 * saturation - 1])


SPACES: dict[str, Callable[[Floats], Floats]] = {
    "rgb": lambda unit: 2 * unit - 1,
    "hsv": _hsv,
    "hls": _hls,
    "yiq": lambda unit: 3 * (unit @ _YIQ_FROM_RGB - [0.5, 0, 0]),
    "lab": lambda unit: (srgb_to_lab(255 * unit) - [50, 0, 0]) / [30, 40, 40],
}
