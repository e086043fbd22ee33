"""A small process beside the local server, which stops it when nobody has used it for a while.

It runs in the server's folder, and so finds that wherever it is moved.
"""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from versehue.graph.local.server import LocalServer, is_alive

_LOOKS = 200  # in the time that the server may be idle


def watch(server: psutil.Process, seconds: float) -> None:
    used = time.time()
    while is_alive(server):
        time.sleep(max(seconds / _LOOKS, 0.2))
        try:
            local = LocalServer(Path.cwd())
        except FileNotFoundError:
            server.kill()  # its folder was deleted
            return
        # A page, Neo4j Browser and a notebook each keep a connection open.
        if any(connection.status == psutil.CONN_ESTABLISHED for connection in server.net_connections()):
            used = time.time()
        elif time.time() - max(used, local.last_asked_for()) > seconds:
            local.stop(if_unused_since=time.time() - seconds)


if __name__ == "__main__":
    with suppress(psutil.Error):
        watch(psutil.Process(int(sys.argv[1])), 60 * float(sys.argv[2]))
