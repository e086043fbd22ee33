"""Starting, finding and stopping the local server."""

import json
import math
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from versehue import settings
from versehue.errors import VersehueError
from versehue.files import read_text, replacing
from versehue.graph.credentials import Credentials, configured
from versehue.graph.local import java
from versehue.progress import note

_CONFIGURATION = Path(__file__).parents[1] / "data" / "neo4j.conf"
_PATIENCE_SECONDS = 600
_ATTEMPTS = 3


class LocalServer:
    """The server whose data is under VERSEHUE_HOME."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or settings.home() / "neo4j"
        self._state_file = self.folder / "server.json"
        self._password_file = self.folder / "password"
        self.staging = self.folder / "importing"
        self._log = self.folder / "console.log"

    def running(self) -> Credentials | None:
        """How to reach the server, if it is up."""
        state = self._state()
        return self._credentials(state) if "pid" in state and self._is_in_place(state["pid"]) else None

    def start(self) -> Credentials:
        # Before the look, so that the watch on an idle server never stops one that was just handed out.
        with suppress(OSError):
            os.utime(self._state_file)
        if credentials := self.running():
            return credentials
        with self._turn():
            return self._start()

    def stop(self, grace_seconds: float = 120, if_unused_since: float = math.inf) -> None:
        """Ask the server to stop, and kill it if it has not in time. Neo4j loses no commit by that."""
        with self._turn():
            if self.last_asked_for() <= if_unused_since:
                self._stop(grace_seconds)

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """For work on the server's files. Other commands wait until it runs again."""
        with self._turn():
            self._stop(grace_seconds=120)
            yield
            self._start()

    def take_imported(self) -> None:
        """Run on the database in `staging`. The one that it replaces has nothing to save."""
        with self._turn():
            self._stop(grace_seconds=0)
            self.staging.rename(self.folder / "imported")
            self._start()

    def reset_password(self) -> None:
        """Neo4j keeps its logins in the database `system`, and makes that anew if it is gone."""
        with self.stopped():
            for name in ("databases/system", "transactions/system", "dbms"):
                shutil.rmtree(self.folder / "data" / name, ignore_errors=True)
            self._password_file.unlink(missing_ok=True)

    def last_asked_for(self) -> float:
        return self._state_file.stat().st_mtime if self._state_file.exists() else 0

    def pid(self) -> int | None:
        """The server's process, looked for among all."""
        return next(filter(self._is_ours, psutil.pids()), None)

    def _start(self) -> Credentials:
        if (pid := self.pid()) and not self._is_in_place(pid):
            self._stop(grace_seconds=0)
        for _ in range(_ATTEMPTS):
            # A command that was killed while it waited may have left the server starting.
            pid = self.pid() or self._launch()
            if self._await_ready(pid):
                self._save(self._state() | {"pid": pid})
                return self._credentials(self._state())
            # Another program took a port in the meantime, or a killed server had not yet let go of its files.
            if not any(cause in self._said() for cause in ("Address already in use", "FileLockException")):
                break
        causes = [line for line in self._said().splitlines() if line.startswith(("Caused by", "Error", "Exception"))]
        cause = f" ({causes[-1].split(': ', 2)[-1][:200]})" if causes else ""
        raise VersehueError(f"Neo4j did not start{cause}. Mend the cause and try again; its log is {self._log}.")

    def _stop(self, grace_seconds: float) -> None:
        pid = self.pid()
        # So that other commands wait for the next start. A full disk must not keep the server from stopping.
        with suppress(OSError):
            self._save({name: port for name, port in self._state().items() if name != "pid"})
        if pid is None:
            return
        # One whose folder has moved would write its last files where that was.
        grace_seconds *= self._is_in_place(pid)
        deadline = time.monotonic() + grace_seconds
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(pid)
            (process.terminate if grace_seconds else process.kill)()
            # Its arguments vanish a moment before it lets go of its files and ports.
            while is_alive(process):
                if time.monotonic() > deadline:
                    process.kill()
                time.sleep(0.05)

    def _turn(self) -> ExitStack:
        from filelock import FileLock

        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        turn = ExitStack()
        turn.enter_context(FileLock(self.folder / "server.lock"))
        return turn

    def _is_ours(self, pid: int) -> bool:
        """Pids are reused and folders move, so a server is known by the folder that it works in."""
        try:
            process = psutil.Process(pid)
            if java.SERVER_CLASS not in process.cmdline():
                return False
            # A move to another disk deletes the folder that it works in, and takes its pid along.
            folder = Path(process.cwd() or "/nowhere")
            return folder.samefile(self.folder) if folder.exists() else pid == self._state().get("pid")
        except (psutil.Error, OSError):
            return False

    def _is_in_place(self, pid: int) -> bool:
        with suppress(psutil.Error):
            return self._is_ours(pid) and java.home_argument(self.folder) in psutil.Process(pid).cmdline()
        return False

    def _launch(self) -> int:
        from versehue.graph.local.jars import provide_jars

        jars = provide_jars()
        self._move_imported()
        minutes = settings.idle_minutes()
        until = f"it has been idle for {minutes:g} minutes" if minutes else "`versehue db stop`"
        note(f"Starting Neo4j. It stays on for later commands, until {until}.")
        last = self._state()
        ports = dict(zip(("bolt", "http"), _free_ports(last.get("bolt", 0), last.get("http", 0)), strict=True))
        self._save(ports)
        configuration = self._configure(ports)
        if not self._password_file.exists():
            self._create_password(jars)
        pid = java.launch_server(jars, self.folder, configuration["server.memory.heap.max_size"], self._log)
        if minutes:
            watch = [sys.executable, "-Pm", "versehue.graph.local.idle", str(pid), str(minutes)]
            java.detach(watch, self.folder, subprocess.DEVNULL)
        return pid

    def _move_imported(self) -> None:
        """At every start, so that a command which is stopped halfway leaves the rest to the next."""
        imported = self.folder / "imported"
        for part in ("databases/neo4j", "transactions/neo4j"):
            if (imported / "data" / part).exists():
                shutil.rmtree(self.folder / "data" / part, ignore_errors=True)
                (imported / "data" / part).rename(self.folder / "data" / part)
        shutil.rmtree(imported, ignore_errors=True)

    def _configure(self, ports: dict[str, int]) -> dict[str, str]:
        own = self.folder / "own.conf"
        lines = f"{_CONFIGURATION.read_text()}\n{read_text(own) if own.exists() else ''}".splitlines()
        pairs = (line.partition("=") for line in lines if "=" in line and not line.startswith("#"))
        configuration = {name.strip(): value.strip() for name, _, value in pairs}
        for protocol, port in ports.items():
            for role in ("listen", "advertised"):
                configuration[f"server.{protocol}.{role}_address"] = f"127.0.0.1:{port}"
        for name in ("conf", "web", "import", "plugins"):
            (self.folder / name).mkdir(exist_ok=True)
        text = "\n".join([lines[0], *map("=".join, configuration.items())])
        (self.folder / "conf" / "neo4j.conf").write_text(text + "\n", encoding="utf-8")
        return configuration

    def _create_password(self, jars: Path) -> None:
        if (self.folder / "data" / "databases" / "system").exists():
            raise VersehueError(
                f"The database's password file {self._password_file} is gone. "
                "Run `versehue db reset-password`; your study stays."
            )
        password = secrets.token_hex(16)
        java.admin(jars, self.folder, ["dbms", "set-initial-password", password], secret=password)
        with replacing(self._password_file) as scratch:
            scratch.touch(mode=0o600)
            scratch.write_text(password)

    def _await_ready(self, pid: int) -> bool:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            time.sleep(0.1)
            if not self._is_ours(pid):
                return False
            if " Started." in self._said():
                return True
        return False

    def _said(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def _credentials(self, state: dict[str, int]) -> Credentials:
        password = self._password_file.read_text().strip()
        browser_url = f"http://localhost:{state['http']}/browser/"
        return Credentials(f"bolt://127.0.0.1:{state['bolt']}", "neo4j", password, browser_url=browser_url)

    def _state(self) -> dict[str, int]:
        try:
            return dict(json.loads(self._state_file.read_text()))
        except (FileNotFoundError, ValueError, TypeError):
            return {}

    def _save(self, state: dict[str, int]) -> None:
        with replacing(self._state_file) as scratch:
            scratch.write_text(json.dumps(state))


def credentials() -> Credentials:
    """The user's server, or else versehue's own, started if need be."""
    return configured() or LocalServer().start()


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and not (process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1)
    return False


def _free_ports(*preferred: int) -> list[int]:
    """The same ports as last time where they are free, so that bookmarks keep working."""
    with ExitStack() as held:
        ports = []
        for port in preferred:
            try:
                listener = socket.create_server(("127.0.0.1", port))
            except OSError:
                listener = socket.create_server(("127.0.0.1", 0))
            ports.append(held.enter_context(listener).getsockname()[1])
        return ports
