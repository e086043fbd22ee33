"""The default kind of palette: each pixel gets the name that most people would give it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from versehue.color.background import subject_weights
from versehue.color.basic_terms import term_shares
from versehue.color.pixels import ColorTable
from versehue.color.regions import Region, reach
from versehue.color.spaces import Bytes, Floats, srgb_to_lab
from versehue.color.wildtype import Transform
from versehue.terms import BASIC_COLORS


@dataclass(frozen=True)
class PerceptualPalette:
    """The eleven basic terms, then the colors that a user has `added`: each takes the pixels in its regions.

    `colors` maps names to hex values. All ratios together sum to 1.
    """

    name: str
    colors: Mapping[str, str]
    added: Mapping[str, Sequence[Region]] = field(default_factory=dict)
    derivation: Mapping[str, Any] = field(default_factory=dict)

    kind: ClassVar[str] = "perceptual"
    transform: ClassVar[Transform] = "arcsine"

    def definition(self) -> dict[str, Any]:
        return {"colors": dict(self.colors), "added": dict(self.added)}

    def classify(self, rgb: Bytes) -> NDArray[np.intp]:
        """For (n, 3) sRGB colors, their places in `colors`."""
        terms: NDArray[np.intp] = term_shares(rgb).argmax(axis=1)
        if not self.added:
            return terms
        lab = srgb_to_lab(rgb)
        reaches = np.array([np.min([reach(r, lab) for r in rs], axis=0) for rs in self.added.values()])
        return np.where(reaches.min(axis=0) <= 1, len(BASIC_COLORS) + reaches.argmin(axis=0), terms)

    def tally(self, picture: Image.Image) -> Floats:
        """Each color's share of the picture's subject, so that every picture counts alike."""
        # Pixels are sampled, not averaged: red beside blue must not become purple.
        pixels = np.asarray(picture.resize((100, 100), Image.Resampling.NEAREST))
        weights = subject_weights(pixels).ravel()
        if not weights.any():
            # A thin line on a transparent ground can slip between the samples.
            pixels = np.asarray(picture.resize((100, 100), Image.Resampling.BOX))
            weights = pixels[..., 3].ravel() + 1e-9
        counts = np.bincount(self._table(pixels[..., :3].reshape(-1, 3)), weights, len(self.colors))
        return np.asarray(counts / counts.sum())

    def ratios(self, tallies: Floats, grid_share: float) -> Floats:
        return tallies

    def grid_share(self, tallies: Floats) -> float:
        """Nothing: a grid is a backdrop, which `tally` has left out."""
        return 0.0

    @cached_property
    def _table(self) -> ColorTable:
        return ColorTable(self.classify)


PERCEPTUAL = PerceptualPalette("perceptual", BASIC_COLORS)
