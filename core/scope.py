"""Which works a question is about, and how their words are turned into color."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NoReturn

from versehue.errors import VersehueError, unknown
from versehue.settings import DEFAULT_THRESHOLD


class Weighting(StrEnum):
    """By `frequency` a work counts for as much as it has words, as in the paper; `equal` divides that out."""

    FREQUENCY = "frequency"
    EQUAL = "equal"


class Words(StrEnum):
    """`explicit` words name a color ("scarlet"); `evoked` ones only call it up ("blood")."""

    ALL = "all"
    EXPLICIT = "explicit"
    EVOKED = "evoked"


class Evidence(StrEnum):
    """`observed` leaves out the words whose colors the lexicon only inferred."""

    ANY = "any"
    OBSERVED = "observed"


class Normalizer(StrEnum):
    BIRANK = "birank"
    HITS = "hits"
    COHITS = "cohits"
    BGRM = "bgrm"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown("normalizer", str(value), map(str, cls))


@dataclass(frozen=True)
class Lens:
    """The settings of a projection. In a question, a setting left at None is the study's own."""

    threshold: float | None = None
    weighting: Weighting | None = None
    words: Words | None = None
    evidence: Evidence | None = None

    def __post_init__(self) -> None:
        if self.threshold is not None and not 0 <= self.threshold < math.inf:
            raise VersehueError(f"A threshold is a z-score of 0 or more, not {self.threshold:g}. Try 1.282.")
        for name, choices in (("weighting", Weighting), ("words", Words), ("evidence", Evidence)):
            if getattr(self, name) not in (None, *choices):
                raise VersehueError(f"{name} is one of {', '.join(choices)}, not {getattr(self, name)!r}.")

    def chosen(self) -> dict[str, float | str]:
        """The settings that are set, as plain values."""
        values = {name: value for name, value in vars(self).items() if value is not None}
        return {name: float(value) if name == "threshold" else str(value) for name, value in values.items()}

    def over(self, base: "Lens") -> "Lens":
        return Lens(**(base.chosen() | self.chosen()))  # type: ignore[arg-type]


DEFAULT_LENS = Lens(DEFAULT_THRESHOLD, Weighting.FREQUENCY, Words.ALL, Evidence.ANY)
STUDY_LENS = Lens()


@dataclass(frozen=True)
class Selection:
    """Works by any of `author`, in any of `collection`, within `years`, whose kept columns match `where`."""

    author: str | Sequence[str] = ()
    collection: str | Sequence[str] = ()
    years: tuple[int, int] | None = None
    where: Mapping[str, str] = field(default_factory=dict)
    ids: Sequence[str] = ()

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __str__(self) -> str:
        """In words, such as "Lowell, 1912–1914"; empty for all poems."""
        years = ["–".join(map(str, dict.fromkeys(self.years)))] if self.years else []
        columns = [f"{name}={value}" for name, value in self.where.items()]
        chosen = [f"{len(several(self.ids))} chosen poems"] if self.ids else []
        return ", ".join([*several(self.author), *several(self.collection), *years, *columns, *chosen])


EVERYTHING = Selection()


def several(value: str | Sequence[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)
