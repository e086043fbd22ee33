"""See color in poetry. `versehue.open()` gives the study; see docs/python.md."""

from __future__ import annotations

from typing import TYPE_CHECKING

from versehue.errors import VersehueError

if TYPE_CHECKING:
    from versehue.app.study import Study

__all__ = ["VersehueError", "open"]


def open() -> Study:
    """Open the study on the server that NEO4J_URI names, or else on versehue's own, starting it if need be."""
    from versehue.app.study import Study

    return Study.open()
