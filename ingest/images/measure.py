"""One picture's colors."""

from dataclasses import dataclass

import numpy as np

from versehue.color.catalog import open_palette
from versehue.color.reference import reference_baseline
from versehue.ingest.images.decoding import decode_picture
from versehue.settings import DEFAULT_THRESHOLD

FIELDS = ["color", "ratio", "z", "hex", "stands_out"]
_LEAST_RATIO = 0.03


@dataclass(frozen=True)
class Measurement:
    """`rows` have `color`, `ratio`, `z`, `hex`, and `stands_out` for the colors that describe the picture.

    `reference` says what the z-scores compare the picture with. A user's own palette has no reference pictures;
    then it and each `z` are None.
    """

    rows: list[dict[str, str | float | None]]
    reference: str | None


def measure_picture(data: bytes, name: str = "The picture", palette: str = "perceptual") -> Measurement:
    """From a picture file's bytes. `name` is for error messages."""
    chosen = open_palette(palette)
    tally = chosen.tally(decode_picture(data, name))
    if baseline := reference_baseline(chosen):
        ratios, scores = baseline.score(baseline.source, chosen, tally)
        z = scores.tolist()
        # Nearly every photograph has shadows and dull ground, so a large share of black or grey says little.
        unusual = (ratios >= _LEAST_RATIO) & (scores >= DEFAULT_THRESHOLD)
    else:
        ratios, z = chosen.ratios(tally, chosen.derivation.get("grid_share", 0.0)), [None] * len(chosen.colors)
        unusual = np.zeros(len(ratios), bool)
    stands_out = unusual if unusual.any() else ratios == ratios.max()
    columns = zip(chosen.colors, ratios.tolist(), z, chosen.colors.values(), stands_out.tolist(), strict=True)
    rows = [dict(zip(FIELDS, cells, strict=True)) for cells in columns]
    return Measurement(rows, baseline.source if baseline else None)
