"""Reading users' text, and writing files whole or not at all."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from versehue import settings
from versehue.errors import VersehueError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(raw: bytes, name: str) -> str:
    """Text in any encoding that English is saved in, with plain line ends."""
    from charset_normalizer import from_bytes

    match = from_bytes(raw, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise VersehueError(f"{name} is not text that versehue can read. Save it as UTF-8.")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    if not path.is_file():
        raise VersehueError(f"There is no file {path}. Check the path.")
    return decode(path.read_bytes(), str(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` only if the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.urandom(6).hex()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def check_replaceable(path: Path) -> None:
    """Refuse a file that versehue did not write, or that was edited since."""
    if path.exists() and not (path.is_file() and _receipt(path.read_bytes()).exists()):
        raise VersehueError(f"{path} exists, and is not as versehue wrote it. Choose another name, or add --overwrite.")


def write_result(path: Path, content: bytes, overwrite: bool = False) -> None:
    """Write a report or a figure, which may replace an untouched one."""
    if not overwrite:
        check_replaceable(path)
    with replacing(_receipt(content)) as receipt, replacing(path) as scratch:
        receipt.touch()
        scratch.write_bytes(content)


def _receipt(content: bytes) -> Path:
    return settings.home() / "written" / hashlib.sha256(content).hexdigest()
