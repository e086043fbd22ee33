"""What a study records of itself: the settings that its numbers depend on, and any change that is under way."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from versehue.authors import author_key
from versehue.filters import Condition
from versehue.scope import DEFAULT_LENS, Lens, Selection


@dataclass(frozen=True)
class State:
    """A new study has no `format` and no lexicon yet. `communities` and `topics` say how the stored ones were found.

    `revision` is new after every change, and `changing` is set for as long as one lasts. If that one is stopped, the
    next command takes back the change with the number `reverting`, and takes the `pending` steps. A database that
    was just imported is `unindexed`.

    `groups` and `merged` are JSON, and `metadata` names the columns that the scholar has added.
    """

    lens: Lens = DEFAULT_LENS
    format: int = 0
    lexicon: str = ""
    lexicon_version: str = ""
    cleaning: str = ""
    overrides: str = ""
    groups: str = ""
    merged: str = ""
    metadata: Sequence[str] = ()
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
    def saved_groups(self) -> dict[str, list[Selection]]:
        """A poem is in a group if any of its members selects it."""
        return {
            name: [Selection(**own | {"where": [Condition(*c) for c in own["where"]]}) for own in members]
            for name, members in json.loads(self.groups or "{}").items()
        }

    def with_groups(self, groups: Mapping[str, Sequence[Selection]]) -> Self:
        return replace(self, groups=json.dumps(groups, default=_plain, sort_keys=True) if groups else "")

    @cached_property
    def merges(self) -> Mapping[str, dict[str, Any]]:
        """By the key of each merged spelling: its `name`, the poet it went `into`, its `works` and `properties`."""
        return dict(json.loads(self.merged or "{}"))

    def with_merges(self, merges: Mapping[str, Mapping[str, Any]]) -> Self:
        return replace(self, merged=json.dumps(merges, sort_keys=True) if merges else "")

    def poet(self, spelling: str) -> str:
        """The name that the study knows this poet by."""
        return str(self.merges.get(author_key(spelling), {}).get("into", spelling)) if self.merged else spelling

    @property
    def provenance(self) -> dict[str, str]:
        """A column for results, so that a saved table says what it was made with."""
        own = " with overrides" if self.overrides.strip() else ""
        return {"lexicon": f"{self.lexicon} {self.lexicon_version}{own}"}


def _plain(value: Selection | Condition) -> object:
    return vars(value) if isinstance(value, Selection) else list(vars(value).values())
