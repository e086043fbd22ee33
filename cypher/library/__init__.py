"""The named queries: the one source of `versehue query NAME`, and of Neo4j Browser's guide and favorites."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from versehue import cypher

_PARAMETER = re.compile(r"\$(\w+)")


@dataclass(frozen=True)
class NamedQuery:
    name: str
    answers: str
    parameters: tuple[str, ...]
    text: str

    def about(self) -> dict[str, str]:
        return {"name": self.name, "parameters": ", ".join(self.parameters), "answers": self.answers}

    def filled(self, values: Mapping[str, str | float]) -> str:
        """The query with each parameter written out, to be run and edited in Neo4j Browser."""
        return _PARAMETER.sub(lambda found: literal(values[found[1]]), self.text)


def literal(value: str | float) -> str:
    return json.dumps(value, ensure_ascii=False)


@cache
def named_queries() -> dict[str, NamedQuery]:
    queries = {}
    for path in sorted((cypher.FOLDER / "library").glob("*.cypher")):
        heading, _, body = cypher.load(f"library/{path.stem}").partition("\n")
        name, answers = path.stem.replace("_", "-"), heading.removeprefix("// ").partition(" $")[0]
        queries[name] = NamedQuery(name, answers, tuple(_PARAMETER.findall(heading)), body.strip())
    return queries
