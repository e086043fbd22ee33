"""Notes and progress bars. Both go to standard error, so that standard output holds only results."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Abandoned(BaseException):
    """Nobody waits for this work any more. Like Ctrl+C, it is no error that the work itself should catch."""


@dataclass
class Watcher:
    """Takes a thread's notes and progress in place of the terminal. Between two bars, `label` is empty."""

    is_abandoned: Callable[[], bool] = lambda: False
    notes: list[str] = field(default_factory=list)
    label: str = ""
    done: float = 0
    total: float | None = None

    def advance(self, step: float) -> None:
        self.done += step
        checkpoint()


_watcher = ContextVar[Watcher | None]("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    before = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(before)


def checkpoint() -> None:
    """Long work calls this now and then, and ends here if it was abandoned. Every step of a bar does."""
    if (watcher := _watcher.get()) and watcher.is_abandoned():
        raise Abandoned


def printable(text: str) -> str:
    """`text` without the characters that a terminal would take for commands."""
    return _CONTROLS.sub("\ufffd", text)


def note(message: str) -> None:
    if watcher := _watcher.get():
        watcher.notes.append(message)
    else:
        print(printable(message), file=sys.stderr, flush=True)


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """A bar with the time left, on a terminal; gives the function that advances it."""
    if watcher := _watcher.get():
        outer = watcher.label, watcher.done, watcher.total
        watcher.label, watcher.done, watcher.total = label, 0, total
        try:
            yield watcher.advance
        finally:
            watcher.label, watcher.done, watcher.total = outer
        return
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(printable(label)), total=total)
        yield lambda step: bar.advance(task, step)


def track(items: Iterable[T], label: str, total: float | None = None) -> Iterator[T]:
    with progress(label, total) as advance:
        for item in items:
            yield item
            advance(1)
