"""How questions and changes share a study.

A change holds the writer's lock, marks the study as changing, and commits as it goes. A question takes no lock: it
notes the study's state before and after, and is asked again if they differ. So questions never wait for one another,
need no right to write, and never see a mixture of two states.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from versehue import cypher
from versehue.errors import VersehueError
from versehue.graph.connection import FORMAT_VERSION, Graph, ReadOnlyError, Transaction, UnreachableError
from versehue.progress import note
from versehue.state import State

T = TypeVar("T")
Step = Callable[[Transaction], None]

_PATIENCE_SECONDS = 1.0
_WAITING = "Waiting for another command, which is changing the study."


class Transactions:
    """`settle` finishes or takes back a change that was stopped, and `finish` ends every change."""

    def __init__(self, graph: Graph, look_up: Callable[..., Any], settle: Step, finish: Step) -> None:
        self.graph, self._look_up, self._settle, self._finish = graph, look_up, settle, finish
        self._current = threading.local()
        self._cache: tuple[str, dict[Hashable, Any]] = "", {}

    @property
    def is_within_another(self) -> bool:
        return getattr(self._current, "tx", None) is not None

    def ask(self, question: Callable[[Transaction], T]) -> T:
        """The answer from one state of the study. One question that is asked inside another is part of it."""
        if outer := getattr(self._current, "tx", None):
            with self._storing_afterwards(outer):
                return question(outer)
        while True:
            with self._begin() as tx:
                before = tx.state
                if is_ready := not _is_unsettled(tx):
                    try:
                        with self._as_current(tx):
                            answer = question(tx)
                    except Exception:
                        if _state_now(tx) == before:
                            raise
                        continue
                    if _state_now(tx) != before:
                        continue
            if is_ready:
                self._store(tx.afterwards, before.revision)
                return answer
            self._wait()

    @contextmanager
    def change(self, is_settled: bool = True) -> Iterator[Transaction]:
        """Write inside this block. If it fails, what it had loaded or removed is taken back."""
        with self.locked(is_settled) as tx, self._ending(tx):
            yield tx

    @contextmanager
    def locked(self, is_settled: bool = True) -> Iterator[Transaction]:
        """No other command changes the study until this block ends."""
        if outer := getattr(self._current, "tx", None):
            if not outer.may_write:
                raise VersehueError("The study cannot be changed inside a question. Use `with study.transaction():`.")
            yield outer
            return
        with self._begin() as tx, self.graph.session() as holder, self._as_current(tx):
            if tx.state.format < FORMAT_VERSION or tx.state.unindexed:
                tx.roll_back()
                self.graph.prepare()
            # Planned first, or a cold server's slowness would be taken for a wait.
            holder.run(f"EXPLAIN {cypher.load('study/lock')}").consume()
            waiting = threading.Timer(_PATIENCE_SECONDS, note, [_WAITING])
            waiting.daemon = True
            waiting.start()
            try:
                # Never committed, and so let go however this process ends.
                holder.begin_transaction().run(cypher.load("study/lock")).consume()
            finally:
                waiting.cancel()
            tx.may_write = True
            self._look(tx)
            if is_settled and _is_unsettled(tx):
                with self._ending(tx):
                    self._settle(tx)
            yield tx

    @contextmanager
    def _ending(self, tx: Transaction) -> Iterator[None]:
        was_changing = tx.state.changing
        try:
            yield
            self._end(tx)
        except BaseException:
            # What cannot be set right now is left to the next command.
            with suppress(Exception):
                is_untouched = not (was_changing or tx.commits)
                tx.state = _state_now(tx)
                if tx.state.changing and is_untouched:
                    tx.mark(is_changing=False)
                elif tx.state.reverting and not was_changing:
                    self._settle(tx)
                    self._end(tx)
            raise

    def _end(self, tx: Transaction) -> None:
        if tx.state.changing:
            self._finish(tx)
            tx.mark(is_changing=False)
        tx.commit()

    def _wait(self) -> None:
        try:
            with self.locked():
                return
        except ReadOnlyError:
            self._watch()

    def _watch(self) -> None:
        """A login that may not write cannot queue for the lock."""
        with self._begin() as tx:
            if tx.state.format < FORMAT_VERSION:
                raise ReadOnlyError("This study is from an older versehue. Open it once with a login that may write.")
            note(f"{_WAITING} If that one was stopped, any command with a login that may write sets the study right.")
            while _is_unsettled(tx):
                time.sleep(_PATIENCE_SECONDS / 4)
                tx.state = _state_now(tx)

    @contextmanager
    def _storing_afterwards(self, tx: Transaction) -> Iterator[None]:
        yield
        if tx.may_write and not tx.state.changing:
            steps, tx.afterwards, tx.unsaved = tx.afterwards, [], {}
            self._store(steps, tx.state.revision)

    def _store(self, steps: list[Step], revision: str) -> None:
        """Write what a question found, unless the study has changed since. No other question waits for it."""
        if not steps:
            return
        with suppress(ReadOnlyError), self.locked() as tx:
            tx.is_aside = True
            try:
                for step in steps if tx.state.revision == revision else ():
                    step(tx)
                    tx.commit()
            finally:
                tx.is_aside = False

    @contextmanager
    def _begin(self) -> Iterator[Transaction]:
        for is_last_try in (False, False, True):
            with ExitStack() as stack:
                try:
                    with ExitStack() as attempt:
                        # Leaving the session rolls back whatever was not committed.
                        tx = Transaction(attempt.enter_context(self.graph.session()), self._look_up)
                        self._look(tx)
                        stack.push(attempt.pop_all())
                except UnreachableError:
                    if is_last_try:
                        raise
                    self.graph.reconnect()
                    continue
                yield tx
                return

    def _look(self, tx: Transaction) -> None:
        tx.state, cache = _state_now(tx), self._cache
        if cache[0] != tx.state.revision or not tx.state.revision:
            self._cache = cache = tx.state.revision, {}
        tx.cache = cache[1]

    @contextmanager
    def _as_current(self, tx: Transaction) -> Iterator[None]:
        self._current.tx = tx
        try:
            yield
        finally:
            self._current.tx = None


def _state_now(tx: Transaction) -> State:
    tx.roll_back()
    return tx.stored_state()


def _is_unsettled(tx: Transaction) -> bool:
    return tx.state.changing or 0 < tx.state.format < FORMAT_VERSION
