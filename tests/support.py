"""What tests need from outside the project. A missing thing skips a test, except in CI, where it fails."""

import importlib.util
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def shared(relative):
    path = ROOT.parent / "shared" / relative
    if not path.exists():
        lacking(f"needs ../shared/{relative}")
    return path


def program(name):
    return shutil.which(name) or lacking(f"needs the program {name}")


def package(name):
    if importlib.util.find_spec(name) is None:
        lacking(f"needs the package {name}")
