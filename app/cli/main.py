"""The `versehue` command: gathers the commands, and turns failures into one plain line."""

import errno
import gc
import importlib
import io
import os
import pkgutil
import sys
from pathlib import Path

import typer

from versehue.app.cli.root import app
from versehue.errors import VersehueError
from versehue.progress import note


def build() -> typer.Typer:
    """The app with every command: each module of this package adds its own on import."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        importlib.import_module(f"{__package__}.{module.name}")
    return app


def main() -> None:
    # Commands make many objects and few cycles; at its usual pace the collector takes a fifth of a short one.
    gc.set_threshold(200_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            build()(prog_name="versehue")
        finally:
            sys.stdout.flush()
    except VersehueError as error:
        _fail(str(error))
    except OSError as error:
        # Python would try to flush what is left again on its way out, and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        remedy = "Free some space and run it again." if error.errno == errno.ENOSPC else "Check it and try again."
        _fail(f"{error.filename or 'Reading or writing failed'}: {error.strerror or error}. {remedy}")


def _fail(message: str) -> None:
    note("Error: " + " ".join(message.split()))
    sys.exit(1)
