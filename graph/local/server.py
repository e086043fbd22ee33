"""Starting, finding and stopping the local server."""

import json
import secrets
import socket
import time
from contextlib import ExitStack, suppress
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

    def __init__(self) -> None:
        self.folder = settings.home() / "neo4j"
        self._state_file = self.folder / "server.json"
        self._password_file = self.folder / "password"
        self._log = self.folder / "console.log"

    def running(self) -> Credentials | None:
        """How to reach the server, if it is up."""
        state = self._state()
        return self._credentials(state) if "pid" in state and self._is_ours(state["pid"]) else None

    def start(self) -> Credentials:
        if credentials := self.running():
            return credentials
        with self._turn():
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

    def stop(self, grace_seconds: float = 120) -> None:
        """Ask the server to stop, and kill it if it has not in time. Neo4j loses no commit by that."""
        with self._turn():
            pid = self.pid()
            # So that other commands wait for the next start. A full disk must not keep the server from stopping.
            with suppress(OSError):
                self._save({name: port for name, port in self._state().items() if name != "pid"})
            if pid is None:
                return
            deadline = time.monotonic() + grace_seconds
            with suppress(psutil.NoSuchProcess):
                process = psutil.Process(pid)
                process.terminate()
                # Its arguments vanish a moment before it lets go of its files and ports.
                while process.is_running() and not _has_ended(process):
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
        """Pids are reused, so only a process's own arguments show that it is this folder's server."""
        try:
            return {java.SERVER_CLASS, java.home_argument(self.folder)} <= set(psutil.Process(pid).cmdline())
        except psutil.Error:
            return False

    def pid(self) -> int | None:
        """The server's process, looked for among all."""
        return next(filter(self._is_ours, psutil.pids()), None)

    def _launch(self) -> int:
        from versehue.graph.local.jars import provide_jars

        jars = provide_jars()
        note("Starting Neo4j. It stays on for later commands; `versehue db stop` ends it.")
        last = self._state()
        ports = dict(zip(("bolt", "http"), _free_ports(last.get("bolt", 0), last.get("http", 0)), strict=True))
        self._save(ports)
        configuration = self._configure(ports)
        if not self._password_file.exists():
            self._create_password(jars)
        return java.launch_server(jars, self.folder, configuration["server.memory.heap.max_size"], self._log)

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
                f"The database's password file {self._password_file} is gone. Restore it, or delete the two "
                f"folders named 'system' under {self.folder / 'data'} to get a new one; your study stays."
            )
        password = secrets.token_hex(16)
        java.set_initial_password(jars, self.folder, password)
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


def _has_ended(process: psutil.Process) -> bool:
    return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1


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
