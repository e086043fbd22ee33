"""The paper's derivations on a source's own pictures: the wildtype, the grid share, the intervals."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager

import numpy as np

from versehue.color.boundaries import find_starts, hue_curve, lightness_curve
from versehue.color.catalog import (
    new_color,
    open_palette,
    own_palette_path,
    palette_names,
    save_palette,
    with_named_color,
)
from versehue.color.intervals import IntervalPalette, shrink
from versehue.color.palette import Baseline, Palette
from versehue.color.paper import PAPER, SYNONYMS
from versehue.color.perceptual import PerceptualPalette
from versehue.color.regions import surveyed_regions
from versehue.color.spaces import Bytes, lab_to_srgb, srgb_to_lch, to_hex
from versehue.errors import VersehueError
from versehue.ingest.images.sources import SourceChoice, open_source
from versehue.ingest.images.store import open_store
from versehue.ingest.images.survey import WILDTYPE_WORDS, Survey
from versehue.progress import note, track
from versehue.terms import color_name

Synonyms = Mapping[str, Sequence[str]]


def derive_baseline(source: SourceChoice, palette: Palette, seed: int = 0, size: int = WILDTYPE_WORDS) -> Baseline:
    """A source's wildtype and grid share."""
    with _survey(source, palette) as survey:
        survey.announce(survey.random_words(seed)[:size])
        return survey.baseline(seed, size)


def derive_intervals(
    source: SourceChoice, name: str = "derived", hues: Synonyms | None = None, lightness: Synonyms | None = None
) -> IntervalPalette:
    """Intervals from the pictures of each color's name and synonyms, by default those of Table 1.

    The palette's `derivation` has `synonyms`, `source`, `grid_share`, and by color the `hue_curves`
    (360 shares, one a degree) and `lightness_curves` (100 shares).
    """
    hues = hues or {color: SYNONYMS[color] for color in PAPER.hues}
    lightness = lightness or {color: SYNONYMS[color] for color in PAPER.lightness}
    synonyms = {**hues, **lightness}
    hue_curves, lightness_curves, colors = {}, {}, {}
    with _survey(source, PAPER) as survey:
        named = [word for color, words in synonyms.items() for word in (color, *words)]
        survey.announce(named, wildtype=survey.random_words(0)[:WILDTYPE_WORDS])
        grid_share = survey.baseline().grid_share
        for color in track(synonyms, "Measuring color words", len(synonyms)):
            words = _pixels_by_word(survey, [color, *synonyms[color]])
            if color in hues:
                hue_curves[color] = np.mean([hue_curve(pixels) for pixels in words], axis=0)
            else:
                lightness_curves[color] = np.mean([lightness_curve(p, grid_share) for p in words], axis=0)
            colors[color] = PAPER.colors.get(color) or _swatch(color, np.concatenate(words), color in hues)
        derivation = {
            "source": survey.source.id,
            "synonyms": {color: list(words) for color, words in synonyms.items()},
            "grid_share": grid_share,
            "hue_curves": {color: curve.round(6).tolist() for color, curve in hue_curves.items()},
            "lightness_curves": {color: curve.round(6).tolist() for color, curve in lightness_curves.items()},
        }
    starts = find_starts(hue_curves, circular=True), find_starts(lightness_curves, circular=False)
    return IntervalPalette(name.lower(), colors, *starts, derivation)


def add_color(
    palette: str,
    color: str,
    synonyms: Sequence[str] = (),
    base: str | None = None,
    source: SourceChoice | None = None,
    achromatic: bool = False,
) -> Palette:
    """Add a color to a palette of the user's. A new palette starts from `base`, by default "perceptual".

    A perceptual palette learns the color from human naming. One of intervals is derived anew from the pictures
    of `source`, with the color on the hue circle or, if `achromatic`, on the lightness scale.
    """
    own_palette_path(palette)
    is_new = palette.lower() not in palette_names()
    start = open_palette((base or "perceptual") if is_new else palette)
    if base and open_palette(base).kind != start.kind:
        raise VersehueError(f"The palette {palette!r} exists, on another base. Give another --palette name.")
    if isinstance(start, PerceptualPalette):
        if source or achromatic:
            raise VersehueError(
                "A perceptual palette learns a color from human naming, not from pictures. "
                "Leave out --source, --folder and --achromatic, or start a palette with --base paper."
            )
        changed: Palette = with_named_color(start, palette, color, synonyms)
    else:
        color = new_color(color, start)
        words = [color, *map(color_name, synonyms)]
        known = start.derivation.get("synonyms", SYNONYMS)
        # Table 1 has gold under yellow, and silver under grey; a word can speak for one color only.
        hues, lightness = (
            {c: [word for word in known[c] if word not in words] for c in axis if c != color}
            for axis in (start.hues, start.lightness)
        )
        (lightness if achromatic else hues)[color] = words[1:]
        changed = derive_intervals(source or SourceChoice(), palette, hues, lightness)
    save_palette(changed)
    return changed


@contextmanager
def _survey(source: SourceChoice, palette: Palette) -> Iterator[Survey]:
    with open_store() as store, closing(open_source(source, store)) as opened:
        yield Survey(opened, store, palette)


def _pixels_by_word(survey: Survey, words: Sequence[str]) -> list[Bytes]:
    found = {word: search.measured for word, search in zip(words, survey.searches(words), strict=True)}
    if not any(found.values()):
        raise VersehueError(f"The source has no pictures of {words[0]!r} or its synonyms. Try another source.")
    if lacking := [word for word in words if not found[word]]:
        note(f"The source has no pictures of {', '.join(lacking)}.")
    return [np.concatenate([shrink(survey.store.open(p.digest)) for p in some]) for some in found.values() if some]


def _swatch(color: str, pixels: Bytes, is_chromatic: bool) -> str:
    """The color that stands for a new one in charts."""
    if region := surveyed_regions().get(color):
        return to_hex(lab_to_srgb(region["center"]))
    vivid = srgb_to_lch(pixels)[:, 1]
    return to_hex(np.median(pixels[vivid >= np.quantile(vivid, 0.75)] if is_chromatic else pixels, axis=0))
