"""What the reading room holds in memory while it runs: the work in hand, things to say, and pasted poems."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from flask import current_app

from versehue.errors import NotFoundError, VersehueError
from versehue.progress import Watcher, watching

FAILED = "versehue failed. The terminal that runs it says where; please report that."
_PASTES_KEPT = 200
_MOMENT_SECONDS = 1.5  # work that is done by then needs no progress bar

Work = Callable[[], Iterable[str] | None]


@dataclass(frozen=True)
class Job:
    """While one that `is_change` runs, the study answers no question."""

    title: str
    is_change: bool
    watcher: Watcher = field(default_factory=Watcher)


class Desk:
    """`notes` and `errors` wait for the next page that is shown."""

    def __init__(self) -> None:
        self.job: Job | None = None
        self.notes: list[str] = []
        self.errors: list[str] = []
        self._pasted: dict[str, str] = {}
        self._lock = threading.Lock()

    def start(self, title: str, work: Work, is_change: bool = True) -> None:
        """The work goes on whatever becomes of the page that asked for it. It gives its notes."""
        with self._lock:
            if self.job:
                raise VersehueError(f"versehue is busy ({self.job.title.lower()}). Try again when that is done.")
            self.job = job = Job(title, is_change)
        thread = threading.Thread(target=self._run, args=[job, work], daemon=True)
        thread.start()
        thread.join(_MOMENT_SECONDS)

    def said(self) -> dict[str, list[str]]:
        notes, errors, self.notes, self.errors = self.notes, self.errors, [], []
        return {"notes": notes, "errors": errors}

    def hold(self, text: str) -> str:
        """A name for a pasted poem, by which Back and reload find it again."""
        name = secrets.token_hex(8)
        with self._lock:
            self._pasted = dict(list(self._pasted.items())[1 - _PASTES_KEPT :]) | {name: text}
        return name

    def pasted(self, name: str) -> str:
        if name not in self._pasted:
            raise NotFoundError("A pasted poem is held only until the reading room stops. Paste it again.")
        return self._pasted[name]

    def _run(self, job: Job, work: Work) -> None:
        try:
            with watching(job.watcher):
                job.watcher.notes.extend(work() or ())
        except VersehueError as error:
            self.errors.append(str(error))
        except Exception:
            logging.exception(job.title)
            self.errors.append(FAILED)
        finally:
            self.notes += job.watcher.notes
            self.job = None


def desk() -> Desk:
    found: Desk = current_app.extensions["desk"]
    return found
