"""Keeping slow answers from piling up: each view works for one request at a time, and only while somebody waits."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response, abort, request

from versehue.app.web.desk import desk
from versehue.progress import Abandoned, Watcher, checkpoint, watching

_LOOK_SECONDS = 0.05
_CLIENT_CLOSED_REQUEST = 499


class Turns:
    def __init__(self) -> None:
        self._locks = defaultdict[str, threading.Lock](threading.Lock)

    @contextmanager
    def taking(self, view: str) -> Iterator[None]:
        """A request whose page has gone ends at its next checkpoint, or never begins."""
        lock, watcher = self._locks[view], Watcher(request.environ.get("waitress.client_disconnected", bool))
        try:
            with watching(watcher):
                while not lock.acquire(timeout=_LOOK_SECONDS):
                    checkpoint()
                try:
                    checkpoint()
                    yield
                finally:
                    lock.release()
        except Abandoned:
            abort(Response(status=_CLIENT_CLOSED_REQUEST))
        desk().notes += watcher.notes
