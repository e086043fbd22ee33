"""The state of the server in use: the user's (NEO4J_URI) or versehue's own."""

from versehue.errors import VersehueError
from versehue.graph.credentials import Credentials, configured
from versehue.graph.local.server import LocalServer

Status = dict[str, bool | str | None]


def start() -> Status:
    if chosen := configured():
        _reach(chosen)
    return _running(chosen or LocalServer().start())


def stop() -> Status:
    _own().stop()
    return status()


def reset_password() -> None:
    _own().reset_password()


def status() -> Status:
    if chosen := configured():
        from versehue.graph.connection import UnreachableError

        try:
            _reach(chosen)
        except UnreachableError:
            return _running(chosen) | {"running": False}
    server = chosen or LocalServer().running()
    return _running(server) if server else {"running": False, "uri": None, "browser_url": None}


def _own() -> LocalServer:
    if configured():
        raise VersehueError("NEO4J_URI names a server that versehue did not start. Unset it for versehue's own server.")
    return LocalServer()


def _reach(server: Credentials) -> None:
    from versehue.graph.connection import Graph

    with Graph(server) as graph:
        graph.verify()


def _running(server: Credentials) -> Status:
    return {"running": True, "uri": server.uri, "browser_url": server.browser_url}
