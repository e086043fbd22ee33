"""What the study uses, kept beside it for the commands that need no server."""

import shutil
from pathlib import Path

from versehue import settings
from versehue.files import replacing
from versehue.lexicon import catalog
from versehue.lexicon.table import Lexicon


def kept_copy(version: str) -> Path:
    """Lets a study go on with the numbers that it was made with, after an upgrade brings others."""
    return settings.home() / "lexicons" / "in-use" / f"{version}{catalog.SUFFIX}"


def keep_copy(lexicon: Lexicon) -> None:
    if not kept_copy(lexicon.version).exists():
        with replacing(kept_copy(lexicon.version)) as scratch:
            shutil.copyfile(lexicon.path, scratch)


def overrides_path() -> Path:
    """A copy of the scholar's current file."""
    return settings.home() / "overrides.txt"


def remember(name: str, version: str, overrides: str) -> None:
    with replacing(_choice_path()) as scratch:
        scratch.write_text(f"{name} {version}", encoding="utf-8")
    if overrides:
        with replacing(overrides_path()) as scratch:
            scratch.write_text(overrides, encoding="utf-8")
    else:
        overrides_path().unlink(missing_ok=True)


def forget() -> None:
    _choice_path().unlink(missing_ok=True)
    overrides_path().unlink(missing_ok=True)


def lexicon_in_use() -> Lexicon:
    """The study's lexicon, at the version that the study has."""
    if not _choice_path().exists():
        return catalog.open_lexicon(settings.DEFAULT_LEXICON)
    name, version = _choice_path().read_text(encoding="utf-8").split()
    return Lexicon(kept_copy(version)) if kept_copy(version).exists() else catalog.open_lexicon(name)


def _choice_path() -> Path:
    return settings.home() / "lexicons" / "in-use" / "choice.txt"
