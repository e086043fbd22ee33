"""The one boundary around the driver: transactions, and its errors as plain lines."""

import logging
import os
import re
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Self, TypeVar

import neo4j
from neo4j import exceptions

from versehue import cypher
from versehue.errors import VersehueError
from versehue.graph.credentials import Credentials, configured
from versehue.graph.local.server import LocalServer, credentials
from versehue.progress import checkpoint
from versehue.state import State

FORMAT_VERSION = 2
OLDEST_NEO4J = (5, 26)
# An edge takes the server up to 1.5 kB until the commit, and Aura allows a transaction 278 MiB.
EDGES_A_TRANSACTION = 60_000
_CONNECT_SECONDS = 10
_BROKEN = ("TransactionCommitFailed", "TransactionLogError", "TransactionStartFailed", "DatabaseUnavailable")

Row = dict[str, Any]
T = TypeVar("T")

# The driver logs what it also raises.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class UnreachableError(VersehueError):
    """The server does not answer."""


class ReadOnlyError(VersehueError):
    """The login, or the database, takes no writes."""


@dataclass
class Transaction:
    """A question or a change in progress, and what the study records of itself. A change commits as it goes.

    `look_up` gives words' colors from a lexicon, where a question needs others than the graph has. `afterwards` has
    what a question would like to store once it is answered, and `unsaved` what it finds there meanwhile.
    """

    session: neo4j.Session
    look_up: Callable[..., Any]
    cache: dict[Hashable, Any] = field(default_factory=dict)
    state: State = field(default_factory=State)
    may_write: bool = False
    is_aside: bool = False
    commits: int = 0
    afterwards: list[Callable[["Transaction"], None]] = field(default_factory=list)
    unsaved: dict[str, Any] = field(default_factory=dict)
    _open: neo4j.Transaction | None = None
    _room: int = 0

    def run(self, text: str, parameters: Row) -> neo4j.Result:
        if not self.may_write:
            checkpoint()
        self._open = self._open or self.session.begin_transaction()
        return self._open.run(text, parameters)

    def read(self, query: str, source: str = "", /, **parameters: Any) -> list[Row]:
        """The rows of the query in cypher/ with this name."""
        result = self.run(cypher.load(query, source), parameters)
        columns = result.keys()
        return [dict(zip(columns, record, strict=True)) for record in result]

    def column(self, query: str, source: str = "", /, **parameters: Any) -> list[Any]:
        """The first column of a query's rows."""
        return self.run(cypher.load(query, source), parameters).value()

    def write(self, query: str, source: str = "", /, **parameters: Any) -> list[Row]:
        self.begin_change()
        return self.read(query, source, **parameters)

    def cached(self, key: Hashable, load: Callable[[], T]) -> T:
        """What is dear to read is read once for each revision of the study."""
        if self.state.changing:
            return load()
        if key not in self.cache:
            self.cache[key] = load()
        loaded: T = self.cache[key]
        return loaded

    def stored_state(self) -> State:
        found = self.column("study/state")
        state = State.of(found[0]) if found else State()
        if state.format > FORMAT_VERSION:
            raise VersehueError("This study was written by a newer versehue. Upgrade versehue; the study is untouched.")
        return state

    def update(self, state: State | None = None, **changes: Any) -> None:
        self.begin_change()
        self.save(replace(state or self.state, **changes, revision=self.state.revision, changing=self.state.changing))

    def save(self, state: State) -> None:
        if not self.read("study/set", revision=self.state.revision, state=state.properties()):
            raise VersehueError("Another command has taken over the study. Run this one again.")
        self.state = state

    def begin_change(self) -> None:
        """Before anything else is written, questions must be able to see that the study is changing."""
        assert self.may_write, "a question never changes the study"
        if not (self.state.changing or self.is_aside):
            self.mark(is_changing=True)
            self.commits = 0

    def mark(self, is_changing: bool) -> None:
        """In a commit of its own, since Neo4j lets others see a commit while it is only half applied."""
        self.commit()
        self.save(replace(self.state, changing=is_changing, revision=os.urandom(8).hex()))
        self.commit()
        self.cache = {}

    def commit(self) -> None:
        if self._open:
            opened, self._open = self._open, None
            opened.commit()
            self.commits += 1

    def roll_back(self) -> None:
        if self._open:
            opened, self._open = self._open, None
            opened.close()

    def in_batches(self, items: Iterable[T], write: Callable[[Sequence[T]], object], edges: Callable[[T], int]) -> None:
        """Commit `write` for some items at a time. A batch that the server has no room for is tried again, smaller."""
        source, waiting = iter(items), deque[T]()
        while True:
            batch, size = list[T](), 0
            while size < (self._room or EDGES_A_TRANSACTION) and (waiting or _refill(waiting, source)):
                batch.append(waiting.popleft())
                size += edges(batch[-1])
            if not batch:
                return
            self.begin_change()
            self.commit()
            try:
                # Whoever has lost the lock, with a dropped connection, must write no more.
                self.save(self.state)
                write(batch)
                self.commit()
            except exceptions.Neo4jError as error:
                if "Memory" not in error.code or len(batch) == 1:
                    raise
                self.roll_back()
                self._room = max(size // 2, 1)
                waiting.extendleft(reversed(batch))


def _refill(waiting: deque[T], source: Iterator[T]) -> bool:
    waiting.extend(islice(source, 1))
    return bool(waiting)


class Graph:
    """A connection to the database that holds the study. Threads may share it."""

    def __init__(self, server: Credentials | None = None) -> None:
        self.is_local = server is None and configured() is None
        self._connect(server or credentials())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._driver.close()

    def verify(self) -> None:
        """Check that the server answers, takes the login and is new enough."""
        with self.session() as session:
            agent = session.run("RETURN 1").consume().server.agent
        version = tuple(int(part) for part in agent.partition("/")[2].replace("-", ".").split(".")[:2])
        # Aura keeps to the newest features whatever number it gives.
        if version < OLDEST_NEO4J and "aura" not in agent:
            raise VersehueError(f"The server at {self.server.uri} is {agent}. versehue needs Neo4j 5.26 or newer.")

    @contextmanager
    def session(self) -> Iterator[neo4j.Session]:
        """The driver's own session, outside any question or change. Its errors come out as plain lines."""
        # Bookmarks keep a cluster's members in step. Our own server has none, and its database may be replaced.
        bookmarks = None if self.is_local else self._driver.execute_query_bookmark_manager
        with (
            self._plain_errors(),
            self._driver.session(database=self.server.database, bookmark_manager=bookmarks, fetch_size=-1) as session,
        ):
            yield session

    def reconnect(self) -> None:
        """versehue's own server may have stopped, and may come back on another port."""
        if self.is_local:
            self.close()
            self._connect(credentials())

    def prepare(self) -> None:
        """Make the indexes, and the study's node if there is none."""
        self.verify()
        with self.session() as session:
            for statement in cypher.load("study/schema").split(";\n"):
                try:
                    session.execute_write(_consume, statement, {})
                except exceptions.ClientError as error:
                    # Another command may be making the same index at this moment.
                    if "AlreadyExists" not in error.code:
                        raise
            with suppress(exceptions.ConstraintError):
                state = State(format=FORMAT_VERSION).properties()
                session.execute_write(_consume, cypher.load("study/create"), {"state": state})

    def _connect(self, server: Credentials) -> None:
        self.server = server
        try:
            self._driver = neo4j.GraphDatabase.driver(
                server.uri,
                auth=(server.username, server.password),
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=_CONNECT_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError) as error:
            raise VersehueError(
                f"NEO4J_URI is {server.uri!r}, which is no Neo4j address. Write it like bolt://localhost:7687."
            ) from error

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except exceptions.Neo4jError as error:
            if self.is_local and error.code.rpartition(".")[2] in _BROKEN:
                # After a failed write Neo4j refuses all work, and may ignore a request to stop.
                LocalServer().stop(grace_seconds=0)
                raise VersehueError(
                    "Neo4j could not use its files; most likely the disk is full. What was saved before is safe. "
                    "Free some space and run the command again."
                ) from error
            if re.search("Forbidden|ReadOnly", error.code):
                raise ReadOnlyError(
                    f"Neo4j at {self.server.uri} lets this login read, but not write. Use one that may write."
                ) from error
            raise VersehueError(self._refusal(error)) from error
        except exceptions.DriverError as error:
            remedy = "Run the command again" if self.is_local else "Check NEO4J_URI and that the server is on"
            raise UnreachableError(f"Cannot reach Neo4j at {self.server.uri}. {remedy}.") from error

    def _refusal(self, error: exceptions.Neo4jError) -> str:
        said = (error.message or "").partition("\n")[0][:300].rstrip(".")
        if isinstance(error, exceptions.AuthError) or "Authentication" in error.code:
            own = "If you changed it, run `versehue db reset-password`; your study stays"
            remedy = own if self.is_local else "Check NEO4J_USERNAME and NEO4J_PASSWORD"
            return f"Neo4j at {self.server.uri} refused the user name or password. {remedy}."
        if "DatabaseNotFound" in error.code:
            return f"Neo4j has no database {self.server.database or 'by default'!r}. Check NEO4J_DATABASE."
        if "Memory" in error.code:
            return "Neo4j ran out of memory, even for one poem at a time. Give it a larger heap: see docs/neo4j.md."
        if isinstance(error, exceptions.ClientError):
            return f"Neo4j refused the query: {said}."
        return f"Neo4j failed: {said}. Check that its disk is not full, restart it, and run the command again."


def _consume(transaction: neo4j.ManagedTransaction, query: str, parameters: Row) -> None:
    transaction.run(query, parameters).consume()
