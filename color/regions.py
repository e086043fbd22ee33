"""The part of CIELAB that a color name covers: an ellipsoid around the colors that people gave that name."""

import json
from functools import cache
from pathlib import Path
from typing import TypedDict

import numpy as np

from versehue.color.spaces import Floats, parse_hex, srgb_to_lab

SHIPPED_REGIONS = Path(__file__).parent / "data" / "regions.json"

# The share of a name's answers that its region holds. The rest are colors more often called something else.
_COVERED = 0.75
# How far the region of one hex value reaches, in ΔE*ab: a clear difference, but still the same color.
_HEX_RADIUS = 10.0


class Region(TypedDict):
    """`shape` is a symmetric matrix whose eigenvalues are the squares of the ellipsoid's radii."""

    center: list[float]
    shape: list[list[float]]


def reach(region: Region, lab: Floats) -> Floats:
    """For (n, 3) colors, the squared distance from the center, which is 1 on the region's surface."""
    offsets = lab - region["center"]
    return np.asarray((offsets @ np.linalg.inv(region["shape"]) * offsets).sum(axis=1))


def fit_region(rgb: Floats) -> Region:
    """From the (n, 3) colors that people gave one name."""
    core = lab = srgb_to_lab(rgb)
    # Refitting on the central answers sheds the jokes and slips.
    for _ in range(5):
        shape = np.cov(core.T) + np.eye(3)
        center = core.mean(axis=0)
        distances = reach({"center": center.tolist(), "shape": shape.tolist()}, lab)
        core = lab[distances <= np.quantile(distances, 0.9)]
    shape *= np.quantile(distances, _COVERED)
    return {"center": center.round(1).tolist(), "shape": shape.round(1).tolist()}


def region_around(hex_color: str) -> Region:
    center = srgb_to_lab(parse_hex(hex_color))
    return {"center": center.round(1).tolist(), "shape": (np.eye(3) * _HEX_RADIUS**2).tolist()}


@cache
def surveyed_regions() -> dict[str, Region]:
    """The regions of the names in the xkcd color survey."""
    return dict(json.loads(SHIPPED_REGIONS.read_text()))
