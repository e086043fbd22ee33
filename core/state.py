"""What a study records of itself: the settings that its numbers depend on, and any change that is under way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

from versehue.scope import DEFAULT_LENS, Lens


@dataclass(frozen=True)
class State:
    """A new study has no `format` and no lexicon yet. `communities` and `topics` say how the stored ones were found.

    `revision` is new after every change, and `changing` is set for as long as one lasts. If that one is stopped, the
    next command takes back the change with the number `reverting`, and takes the `pending` steps. A database that
    was just imported is `unindexed`.
    """

    lens: Lens = DEFAULT_LENS
    format: int = 0
    lexicon: str = ""
    lexicon_version: str = ""
    cleaning: str = ""
    overrides: str = ""
    communities: str = ""
    topics: str = ""
    revision: str = ""
    changing: bool = False
    reverting: int = 0
    pending: Sequence[str] = ()
    unindexed: bool = False
    restoring: Sequence[str] = ()

    @classmethod
    def of(cls, properties: Mapping[str, Any]) -> Self:
        lens = Lens(**{name: properties.get(name) for name in DEFAULT_LENS.chosen()}).over(DEFAULT_LENS)
        return cls(
            lens, **{field.name: properties[field.name] for field in fields(cls)[1:] if field.name in properties}
        )

    def properties(self) -> dict[str, Any]:
        """As the study's node holds them."""
        return (
            self.lens.chosen()
            | {field.name: getattr(self, field.name) or None for field in fields(self)[1:]}
            | {"overrides": self.overrides}
        )

    def settings(self) -> dict[str, Any]:
        """What every result depends on besides the books."""
        properties = self.properties()
        names = ("lexicon", "lexicon_version", "cleaning", *self.lens.chosen(), "overrides")
        return {name: properties[name] for name in names}

    @property
    def provenance(self) -> dict[str, str]:
        """A column for results, so that a saved table says what it was made with."""
        own = " with overrides" if self.overrides.strip() else ""
        return {"lexicon": f"{self.lexicon} {self.lexicon_version}{own}"}
