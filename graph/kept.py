"""A large study's word counts on this computer's disk, so that the next command need not read them all again."""

import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versehue import settings
from versehue.files import replacing
from versehue.graph.connection import Transaction

Arrays = Mapping[str, NDArray[Any]]

_FORMAT_VERSION = 1


def for_this_revision(tx: Transaction, name: str, load: Callable[[], Arrays]) -> Arrays:
    """Every change gives the study a new revision, so what is kept is never stale. Losing it costs only time."""
    if tx.state.changing or not tx.state.revision:
        return load()
    return on_disk(settings.home() / "derived" / f"{name}.npz", tx.state.revision, load)


def on_disk(path: Path, made_with: str, load: Callable[[], Arrays]) -> Arrays:
    """The arrays in this file if it was `made_with` the same, or else those of `load`, which are saved there."""
    mark = f"{_FORMAT_VERSION} {made_with}"
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile), np.load(path) as kept:
        if kept["made_with"] == mark:
            return dict(kept)
    arrays = load()
    with suppress(OSError), replacing(path) as scratch:
        np.savez(scratch, allow_pickle=False, made_with=mark, **arrays)
    return arrays
