"""A picture's pixels, and a table that classifies each sRGB color once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from versehue.color.spaces import Bytes


def on_white(picture: Image.Image) -> Image.Image:
    """An RGB or RGBA picture as a white page shows it."""
    if picture.mode != "RGBA":
        return picture
    page = Image.new("RGB", picture.size, "white")
    page.paste(picture, mask=picture)
    return page


class ColorTable:
    """`classify`, from (n, 3) sRGB to numbers under 255, remembered for all 2²⁴ colors as they are met.

    Filling the table beforehand would take seconds, and a coarser one would move pixels across boundaries.
    """

    def __init__(self, classify: Callable[[Bytes], NDArray[np.intp]]) -> None:
        self._classify = classify
        self._classes = np.zeros(2**24, np.uint8)

    def __call__(self, rgb: Bytes) -> Bytes:
        wide = rgb.astype(np.int32)
        keys = wide[:, 0] << 16 | wide[:, 1] << 8 | wide[:, 2]
        classes: Bytes = self._classes.take(keys)
        if (new := np.flatnonzero(classes == 0)).size:
            classes[new] = self._classes[keys[new]] = self._classify(rgb[new]) + 1
        return classes - np.uint8(1)
