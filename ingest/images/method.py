"""How a harvested lexicon gets its numbers: its palette, wildtype and gate."""

from dataclasses import dataclass, replace
from typing import Any

from versehue.color.palette import Baseline, Palette, palette_from_dict, palette_to_dict
from versehue.color.reference import reference_baseline
from versehue.errors import VersehueError
from versehue.ingest.images.survey import WILDTYPE_WORDS, Survey
from versehue.lexicon.table import Lexicon


@dataclass(frozen=True)
class MethodChoice:
    """What the user asked for. What is left out is the lexicon's own, or else the default."""

    palette: str | None = None
    min_pictures: int | None = None
    seed: int | None = None
    wildtype_size: int | None = None
    reference_wildtype: bool = False


@dataclass(frozen=True)
class Method:
    """It is fixed at the first harvest, so that the numbers never drift."""

    palette: Palette
    baseline: Baseline
    min_pictures: int
    seed: int
    wildtype_size: int
    wildtype_from: str

    def manifest(self) -> dict[str, Any]:
        parts = {"palette": palette_to_dict(self.palette), "baseline": self.baseline.to_dict()}
        description = f"Pictures from {self.baseline.source}, under the palette {self.palette.name}."
        return {"description": description, "harvest": vars(self) | parts}


def method_of(lexicon: Lexicon) -> Method:
    if not (values := lexicon.manifest.get("harvest")):
        raise VersehueError(
            f"The lexicon {lexicon.name!r} was not made by `versehue ingest images`. Give another --lexicon name."
        )
    parts = {"palette": palette_from_dict(values["palette"]), "baseline": Baseline.from_dict(values["baseline"])}
    return Method(**values | parts)


def require_same(method: Method, choice: MethodChoice) -> None:
    for option in ("min_pictures", "seed", "wildtype_size"):
        if getattr(choice, option) not in (None, own := getattr(method, option)):
            raise VersehueError(
                f"This lexicon was made with --{option.replace('_', '-')} {own}. "
                "Leave that option out, or give another --lexicon name."
            )


def first_method(survey: Survey, choice: MethodChoice) -> Method:
    seed, size = choice.seed or 0, choice.wildtype_size or WILDTYPE_WORDS
    if not choice.reference_wildtype:
        baseline = survey.baseline(seed, size)
        return Method(survey.palette, baseline, survey.min_pictures, seed, size, baseline.source)
    if (reference := reference_baseline(survey.palette)) is None:
        raise VersehueError("Only the palettes paper and perceptual have a reference wildtype. Leave it out.")
    baseline = replace(reference, source=survey.source.id)
    return Method(survey.palette, baseline, survey.min_pictures, seed, size, reference.source)
