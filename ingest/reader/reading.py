"""What the reader makes of one text."""

from dataclasses import dataclass

from versehue.lexicon.overrides import Correction
from versehue.occurrences import Occurrences


@dataclass(frozen=True, slots=True, eq=False)
class Reading(Occurrences):
    """`lost` has the corrections whose word is gone."""

    lost: tuple[Correction, ...] = ()
