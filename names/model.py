"""A model file: the network and the words that it may say. It is a NumPy archive, with no code in it."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from versehue.errors import VersehueError, unknown
from versehue.files import replacing
from versehue.names.features import Singles
from versehue.names.network import Network
from versehue.names.text import Digests

FORMAT_VERSION = 1
STYLES = ("plain", "inventive")
SHIPPED_FOLDER = Path(__file__).parent / "data"

_WEIGHT = "weight:"


@dataclass(frozen=True, eq=False)
class Model:
    """`labels` are what the network chooses among: whole names (plain) or words (inventive).

    For each label, `uses` counts its rows in training and `centers` is their mean Lab color. `seen` holds the
    sorted digests of the names that may not be invented.
    """

    style: str
    network: Network
    labels: list[str]
    uses: Singles
    centers: Singles
    seen: Digests


@cache
def shipped_model(style: str) -> Model:
    if style not in STYLES:
        raise unknown("style", style, STYLES)
    return read_model(SHIPPED_FOLDER / f"{style}.npz")


def read_model(path: Path) -> Model:
    try:
        with path.open("rb") as file, np.load(file) as stored:
            about = json.loads(stored["about"].tobytes())
            if about["version"] > FORMAT_VERSION:
                raise VersehueError(f"{path} was written by a newer versehue. Upgrade versehue to read it.")
            weights = {
                name.removeprefix(_WEIGHT): stored[name].astype(np.float32)
                for name in stored
                if name.startswith(_WEIGHT)
            }
            network = Network(about["alphabet"], about["spaces"], weights)
            return Model(about["style"], network, about["labels"], stored["uses"], stored["centers"], stored["seen"])
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise VersehueError(f"{path} is not a whole name model. Make one with: versehue namer train") from error


def write_model(model: Model, path: Path) -> None:
    network = model.network
    about = {"version": FORMAT_VERSION, "style": model.style, "labels": model.labels}
    about |= {"alphabet": network.alphabet, "spaces": list(network.spaces)}
    arrays: dict[str, Any] = {_WEIGHT + name: weights.astype(np.float16) for name, weights in network.weights.items()}
    arrays |= {"about": np.frombuffer(json.dumps(about).encode(), np.uint8)}
    arrays |= {"uses": model.uses, "centers": model.centers, "seen": model.seen}
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
