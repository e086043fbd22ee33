"""Which pixels show a picture's subject: not the transparent ones, and not a plain backdrop."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from versehue.color.spaces import Bytes, Floats

Number = TypeVar("Number", bound=np.generic)

# How far a channel may stray from the backdrop's color: room for JPEG noise.
_NOISE = 12
# The share of the border that a backdrop must cover. A sky or a lawn may fill most of a photograph's
# border, so a colored backdrop must surround the subject; black and grey ones need less.
_COLORED_BORDER = 0.9
_NEUTRAL_BORDER = 0.5
# With less than this left, the picture is a swatch and the backdrop is its subject.
_LEAST_SUBJECT = 0.01


def subject_weights(pixels: Bytes) -> Floats:
    """For a square of RGB or RGBA pixels, how much each counts, from 0 to 1."""
    weights = pixels[..., 3] / 255 if pixels.shape[-1] == 4 else np.ones(pixels.shape[:2])
    if np.concatenate(_sides(weights)).mean() < 0.5:
        return weights
    rgb = pixels[..., :3].astype(np.int16)
    backdrop = _backdrop_color(rgb)
    if backdrop is None:
        return weights
    from scipy import ndimage

    regions = np.empty(rgb.shape[:2], np.int32)
    ndimage.label(_near(rgb, backdrop), output=regions)
    outer = np.unique(np.concatenate(_sides(regions)))
    subject = np.where(np.isin(regions, outer[outer > 0]), 0, weights)
    return subject if subject.mean() >= _LEAST_SUBJECT else weights


def _backdrop_color(rgb: NDArray[np.int16]) -> NDArray[np.int16] | None:
    """A flat color that touches all four sides. Pure white needs no more: it is the page, or a grid."""
    sides = np.stack(_sides(rgb))
    white = np.full(3, 255, np.int16)
    if (sides.min(axis=-1) >= 254).any(axis=1).all():
        return white
    color: NDArray[np.int16] = np.sort(sides.reshape(-1, 3), axis=0)[sides.shape[1] * 2]
    matches = _near(sides, color)
    needed = _NEUTRAL_BORDER if np.ptp(color) <= _NOISE else _COLORED_BORDER
    return color if matches.mean() >= needed and matches.any(axis=1).all() else None


def _near(rgb: NDArray[np.int16], color: NDArray[np.int16]) -> NDArray[np.bool_]:
    red, green, blue = np.moveaxis(np.abs(rgb - color) <= _NOISE, -1, 0)
    return np.asarray(red & green & blue)


def _sides(square: NDArray[Number]) -> list[NDArray[Number]]:
    return [square[0], square[-1], square[:, 0], square[:, -1]]
