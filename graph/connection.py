"""The one boundary around the driver: transactions, and its errors as plain lines."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

import neo4j
from neo4j import exceptions

from versehue import cypher
from versehue.errors import VersehueError
from versehue.graph.credentials import Credentials, configured
from versehue.graph.local.server import LocalServer, credentials
from versehue.state import State

FORMAT_VERSION = 1
OLDEST_NEO4J = (5, 26)
_CONNECT_SECONDS = 10
_LOST = (exceptions.ServiceUnavailable, exceptions.SessionExpired)
_BROKEN = ("TransactionCommitFailed", "TransactionLogError", "TransactionStartFailed", "DatabaseUnavailable")

Row = dict[str, Any]

# The driver logs what it also raises.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class UnreachableError(VersehueError):
    """The server does not answer."""


@dataclass
class Transaction:
    """A transaction on the study, and what the study records of itself."""

    driver_transaction: neo4j.Transaction
    state: State
    changed: bool = False
    after_commit: list[Callable[[], None]] = field(default_factory=list)

    def read(self, query: str, source: str = "", /, **parameters: Any) -> list[Row]:
        """The rows of the query in cypher/ with this name."""
        result = self.driver_transaction.run(cypher.load(query, source), parameters)
        columns = result.keys()
        return [dict(zip(columns, record, strict=True)) for record in result]

    def column(self, query: str, /, **parameters: Any) -> list[Any]:
        """The first column of a query's rows."""
        return self.driver_transaction.run(cypher.load(query), parameters).value()

    def write(self, query: str, source: str = "", /, **parameters: Any) -> list[Row]:
        self.changed = True
        return self.read(query, source, **parameters)

    def update(self, state: State | None = None, **changes: Any) -> None:
        self.state = replace(state or self.state, **changes)
        self.write("study/set", settings=self.state.properties())

    def discard(self) -> None:
        """Leave the study as it was before this transaction. Call it last."""
        self.changed = False


class Graph:
    """A connection to the database that holds the study. Threads may share it."""

    def __init__(self, server: Credentials | None = None) -> None:
        self._is_local = server is None and configured() is None
        self._current = threading.local()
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
        """The driver's own session, outside the study's turns. Its errors come out as plain lines."""
        bookmarks = self._driver.execute_query_bookmark_manager
        with (
            self._plain_errors(),
            self._driver.session(database=self.server.database, bookmark_manager=bookmarks, fetch_size=-1) as session,
        ):
            yield session

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """One turn at the study: whole or not at all. One that is opened inside another is part of it.

        Neo4j lets a reader see others' commits midway, so readers take turns with writers too.
        """
        if outer := getattr(self._current, "transaction", None):
            yield outer
            return
        with self._begin() as transaction:
            self._current.transaction = transaction
            try:
                yield transaction
            finally:
                self._current.transaction = None
            if transaction.changed:
                transaction.driver_transaction.commit()
                for step in transaction.after_commit:
                    step()

    @contextmanager
    def _begin(self) -> Iterator[Transaction]:
        for is_last_try in (False, False, True):
            # Leaving the session rolls back whatever was not committed.
            with self.session() as session:
                try:
                    transaction = Transaction(session.begin_transaction(), State())
                    found = transaction.column("study/lock")
                except _LOST:
                    if is_last_try:
                        raise
                    found = None
                if found:
                    transaction.state = State.of(found[0])
                    if found[0]["format"] > FORMAT_VERSION:
                        raise VersehueError(
                            "This study was written by a newer versehue. Upgrade versehue; the study is untouched."
                        )
                    yield transaction
                    return
            if found is not None:
                self._create_study()
            elif self._is_local:
                self.close()
                self._connect(credentials())
        raise VersehueError("The study vanished while it was being opened. Run the command again.")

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

    def _create_study(self) -> None:
        self.verify()
        with self.session() as session:
            for statement in cypher.load("study/schema").split(";\n"):
                try:
                    session.execute_write(_consume, statement, {})
                except exceptions.ClientError as error:
                    # Another command may be making the same index at this moment.
                    if "AlreadyExists" not in error.code:
                        raise
            settings = {"format": FORMAT_VERSION, **State().properties()}
            with suppress(exceptions.ConstraintError):
                session.execute_write(_consume, cypher.load("study/create"), {"settings": settings})

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except exceptions.Neo4jError as error:
            if self._is_local and error.code.rpartition(".")[2] in _BROKEN:
                # After a failed write Neo4j refuses all work, and may ignore a request to stop.
                LocalServer().stop(grace_seconds=0)
                raise VersehueError(
                    "Neo4j could not use its files; most likely the disk is full. What was saved before is safe. "
                    "Free some space and run the command again."
                ) from error
            raise VersehueError(self._refusal(error)) from error
        except exceptions.DriverError as error:
            remedy = "Run the command again" if self._is_local else "Check NEO4J_URI and that the server is on"
            raise UnreachableError(f"Cannot reach Neo4j at {self.server.uri}. {remedy}.") from error

    def _refusal(self, error: exceptions.Neo4jError) -> str:
        said = (error.message or "").partition("\n")[0][:300].rstrip(".")
        if isinstance(error, exceptions.AuthError) or "Authentication" in error.code:
            login = "the password file under VERSEHUE_HOME" if self._is_local else "NEO4J_USERNAME and NEO4J_PASSWORD"
            return f"Neo4j at {self.server.uri} refused the user name or password. Check {login}."
        if "DatabaseNotFound" in error.code:
            return f"Neo4j has no database {self.server.database or 'by default'!r}. Check NEO4J_DATABASE."
        if "Memory" in error.code:
            return "Neo4j ran out of memory, and changed nothing. Give it a larger heap: see docs/neo4j.md."
        if isinstance(error, exceptions.ClientError):
            return f"Neo4j refused the query: {said}."
        return f"Neo4j failed: {said}. Check that its disk is not full, restart it, and run the command again."


def _consume(transaction: neo4j.ManagedTransaction, query: str, parameters: Row) -> None:
    transaction.run(query, parameters).consume()
