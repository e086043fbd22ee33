"""Which works a question is about, and how their words are turned into color."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NoReturn

from versehue.errors import VersehueError, unknown
from versehue.filters import Condition, Where, conditions
from versehue.settings import DEFAULT_THRESHOLD

GROUP = "group"  # the column that names the saved groups that a poem is in
DEFAULT_REFERENCE = "english"


class Weighting(StrEnum):
    """By `frequency` a work counts for as much as it has words, as in the paper; `equal` divides that out."""

    FREQUENCY = "frequency"
    EQUAL = "equal"


class Words(StrEnum):
    """Words that name a color ("scarlet"), are `seen` in one ("snow") or stand for one ("envy").

    `evoked` is the last two.
    """

    ALL = "all"
    EXPLICIT = "explicit"
    SEEN = "seen"
    SYMBOLIC = "symbolic"
    EVOKED = "evoked"


KINDS = (Words.EXPLICIT.value, Words.SEEN.value, Words.SYMBOLIC.value)


class Reading(StrEnum):
    """In `context`, a word counts in the sense that it has in its line. In the `paper`, every word counts at its z."""

    CONTEXT = "context"
    PAPER = "paper"


class Evidence(StrEnum):
    """`observed` leaves out the words whose colors the lexicon only inferred."""

    ANY = "any"
    OBSERVED = "observed"


class Measure(StrEnum):
    """A color's `share` of the weight, its `amount` in 1,000 content words, or the `tone` of all the colors."""

    SHARE = "share"
    AMOUNT = "amount"
    TONE = "tone"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown("measure", str(value), map(str, cls))


class Unit(StrEnum):
    """What a test or an interval takes to be independent."""

    POEM = "poem"
    POET = "poet"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise unknown("unit", str(value), map(str, cls))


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
    reading: Reading | None = None

    def __post_init__(self) -> None:
        if self.threshold is not None and not 0 <= self.threshold < math.inf:
            raise VersehueError(f"A threshold is a z-score of 0 or more, not {self.threshold:g}. Try 1.282.")
        for name, choices in {"weighting": Weighting, "words": Words, "evidence": Evidence, "reading": Reading}.items():
            if getattr(self, name) not in (None, *choices):
                raise VersehueError(f"{name} is one of {', '.join(choices)}, not {getattr(self, name)!r}.")

    def chosen(self) -> dict[str, float | str]:
        """The settings that are set, as plain values."""
        values = {name: value for name, value in vars(self).items() if value is not None}
        return {name: float(value) if name == "threshold" else str(value) for name, value in values.items()}

    def __str__(self) -> str:
        """For a caption, such as "threshold 1.282, weighting frequency"."""
        return ", ".join(
            f"{name} {value:g}" if name == "threshold" else f"{name} {value}" for name, value in self.chosen().items()
        )

    def over(self, base: "Lens") -> "Lens":
        return Lens(**(base.chosen() | self.chosen()))  # type: ignore[arg-type]


DEFAULT_LENS = Lens(DEFAULT_THRESHOLD, Weighting.FREQUENCY, Words.ALL, Evidence.ANY, Reading.CONTEXT)
STUDY_LENS = Lens()


@dataclass(frozen=True)
class Selection:
    """Works by any of `author`, in any of `collection`, within `years`, that pass `where`, and are among `ids`.

    What is left at None passes every work; an empty list passes none. `where` is in the grammar of `filters`, and
    `group` names one or more of the groups that are saved with the study.
    """

    author: str | Sequence[str] | None = None
    collection: str | Sequence[str] | None = None
    years: tuple[int, int] | None = None
    where: Where = ()
    ids: str | Sequence[str] | None = None
    group: str | Sequence[str] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "where", conditions(() if self.where is None else self.where))
        for name in ("author", "collection", "ids", "group"):
            if not isinstance(value := getattr(self, name), str | None):
                object.__setattr__(self, name, tuple(value))

    @property
    def conditions(self) -> tuple[Condition, ...]:
        """`years`, `group` and `where` together."""
        years = [] if self.years is None else [Condition("year", "=", "..".join(map(str, self.years)))]
        groups = conditions({} if self.group is None else {GROUP: several(self.group)})
        return conditions([*years, *groups, *conditions(self.where)])

    @property
    def is_void(self) -> bool:
        return () in (self.author, self.collection, self.ids) or any(c.value == "|" for c in self.conditions)

    def __bool__(self) -> bool:
        """Whether it has any filter."""
        return self != EVERYTHING

    def __str__(self) -> str:
        """In words, such as "Lowell, 1912–1914"; empty for all poems."""
        years = ["–".join(map(str, dict.fromkeys(self.years)))] if self.years else []
        chosen = [f"{len(several(self.ids))} chosen poems"] if self.ids else []
        names = [*several(self.group), *several(self.author), *several(self.collection)]
        parts = [*names, *years, *map(str, conditions(self.where)), *chosen]
        return "no poems" if self.is_void else ", ".join(parts)


EVERYTHING = Selection()


def several(value: str | Iterable[str] | None) -> list[str]:
    return [value] if isinstance(value, str) else [] if value is None else list(value)
