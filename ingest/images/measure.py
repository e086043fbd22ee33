"""One picture's colors."""

from dataclasses import dataclass

from versehue.color.catalog import open_palette
from versehue.color.reference import reference_baseline
from versehue.ingest.images.decoding import decode_picture


@dataclass(frozen=True)
class Measurement:
    """`rows` have `color`, `ratio`, `z` and `hex`. `reference` says what the z-scores compare the picture with.

    A user's own palette has no reference pictures; then it and each `z` are None.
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
    else:
        ratios, z = chosen.ratios(tally, chosen.derivation.get("grid_share", 0.0)), [None] * len(chosen.colors)
    rows = [
        {"color": color, "ratio": ratio, "z": score, "hex": shade}
        for (color, shade), ratio, score in zip(chosen.colors.items(), ratios.tolist(), z, strict=True)
    ]
    return Measurement(rows, baseline.source if baseline else None)
