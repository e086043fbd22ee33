"""Which server to use, and how to log in."""

import os
from dataclasses import dataclass, field

from versehue.errors import VersehueError


@dataclass(frozen=True)
class Credentials:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None
    browser_url: str | None = None


def configured() -> Credentials | None:
    """The server that the user's environment names, if it names one."""
    if not (uri := os.environ.get("NEO4J_URI", "").strip()):
        return None
    if "@" in uri:
        raise VersehueError("NEO4J_URI holds a login. Put that in NEO4J_USERNAME and NEO4J_PASSWORD instead.")
    return Credentials(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE") or None,
    )
