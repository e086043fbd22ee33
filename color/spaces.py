"""sRGB, hex notation, CIELAB and CIELCh (D65, 2° observer).

CIELCh, the paper's space, comes from scikit-image, as it did there. Importing it would slow `versehue name` by
two thirds, so CIELAB, which the quick commands need, is written out; a test holds it equal to the library's.
"""

import re

import numpy as np
from numpy.typing import ArrayLike, NDArray

from versehue.errors import VersehueError

Floats = NDArray[np.float64]
Bytes = NDArray[np.uint8]

_XYZ_FROM_RGB = np.array(
    [[0.412453, 0.357580, 0.180423], [0.212671, 0.715160, 0.072169], [0.019334, 0.119193, 0.950227]]
)
_D65 = np.array([0.95047, 1.0, 1.08883])


def parse_hex(text: str) -> tuple[int, int, int]:
    """Red, green and blue from 0 to 255.

    >>> parse_hex("#0af"), parse_hex("00AAFF")
    ((0, 170, 255), (0, 170, 255))
    """
    match = re.fullmatch(r"#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6})", text.strip())
    if not match:
        raise VersehueError(f"{text!r} is not a hex color. Write it like '#c8a2c8'.")
    digits = match[1] if len(match[1]) == 6 else "".join(digit * 2 for digit in match[1])
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


def to_hex(rgb: ArrayLike) -> str:
    return "#" + bytes(np.clip(np.rint(np.asarray(rgb)), 0, 255).astype(np.uint8)).hex()


def srgb_to_lab(rgb: ArrayLike) -> Floats:
    """(..., 3) sRGB from 0 to 255, as L from 0 to 100, a and b."""
    encoded = np.asarray(rgb, dtype=np.float64) / 255
    linear = np.where(encoded > 0.04045, ((encoded + 0.055) / 1.055) ** 2.4, encoded / 12.92)
    xyz = linear @ _XYZ_FROM_RGB.T / _D65
    x, y, z = np.moveaxis(np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116), -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def lab_to_srgb(lab: ArrayLike) -> Floats:
    """The inverse of `srgb_to_lab`, clipped to the colors that a screen can show."""
    lightness, a, b = np.moveaxis(np.asarray(lab, dtype=np.float64), -1, 0)
    y = (lightness + 16) / 116
    roots = np.stack([y + a / 500, y, y - b / 200], axis=-1)
    xyz = np.where(roots > 0.2068966, roots**3, (roots - 16 / 116) / 7.787) * _D65
    linear = np.clip(xyz @ np.linalg.inv(_XYZ_FROM_RGB).T, 0, 1)
    return np.asarray(255 * np.where(linear > 0.0031308, 1.055 * linear ** (1 / 2.4) - 0.055, 12.92 * linear))


def srgb_to_lch(rgb: ArrayLike) -> Floats:
    """(..., 3) sRGB from 0 to 255, as lightness, chroma and hue in degrees from 0 to 360."""
    from skimage.color import lab2lch, rgb2lab

    return np.asarray(lab2lch(rgb2lab(np.asarray(rgb) / 255)) * [1, 1, 180 / np.pi])
