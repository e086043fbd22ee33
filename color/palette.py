"""Palettes of either kind, and the baseline that ties a wildtype to its source and palette."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from versehue.color.intervals import IntervalPalette
from versehue.color.perceptual import PerceptualPalette
from versehue.color.spaces import Floats
from versehue.color.wildtype import Wildtype, fit_wildtype
from versehue.errors import VersehueError

Palette = IntervalPalette | PerceptualPalette

# Part of every palette's version. Raise it when the same picture would get another tally.
_METHOD = 1


def palette_version(palette: Palette) -> str:
    """A digest of all that decides a palette's numbers."""
    return hashlib.sha256(json.dumps([_METHOD, palette.definition()]).encode()).hexdigest()[:12]


def palette_to_dict(palette: Palette) -> dict[str, Any]:
    return {"kind": palette.kind, "name": palette.name, **palette.definition()}


def palette_from_dict(values: Mapping[str, Any]) -> Palette:
    fields = {name: value for name, value in values.items() if name != "kind"}
    return IntervalPalette(**fields) if values["kind"] == IntervalPalette.kind else PerceptualPalette(**fields)


@dataclass(frozen=True)
class Baseline:
    """A wildtype and grid share, with the source and the palette version that they were measured under."""

    source: str
    palette: str
    grid_share: float
    wildtype: Wildtype

    def require(self, source: str, palette: Palette) -> None:
        if source != self.source:
            raise VersehueError(
                f"This lexicon's wildtype is from the source {self.source}, and cannot score pictures from "
                f"{source}. Give another --lexicon name."
            )
        if palette_version(palette) != self.palette:
            raise VersehueError(
                f"This lexicon's wildtype was not measured with the palette {palette.name!r} as it now is. "
                "Leave out --palette, or give another --lexicon name."
            )

    def score(self, source: str, palette: Palette, tallies: Floats) -> tuple[Floats, Floats]:
        """Ratios and z-scores."""
        self.require(source, palette)
        ratios = palette.ratios(tallies, self.grid_share)
        return ratios, self.wildtype.z_scores(ratios)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"wildtype": self.wildtype.to_dict()}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Baseline":
        return cls(values["source"], values["palette"], values["grid_share"], Wildtype(**values["wildtype"]))


def fit_baseline(source: str, palette: Palette, tallies: Floats, words: Sequence[str] = ()) -> Baseline:
    """From the tallies of ordinary words, one a row."""
    grid_share = palette.grid_share(tallies)
    wildtype = fit_wildtype(palette.ratios(tallies, grid_share), palette.transform, words)
    return Baseline(source, palette_version(palette), grid_share, wildtype)
