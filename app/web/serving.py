"""Running a site on loopback, and opening it in the scholar's web browser."""

import logging
import socket
import tempfile
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from flask import Flask
from waitress.server import create_server

from versehue.app.web.privacy import LOOPBACK
from versehue.errors import VersehueError
from versehue.progress import note

_THREADS = 16  # more than the connections that a browser opens, so that slow answers hold up no quick one
_HELD_IN_MEMORY = 25 * 10**6  # a picture is never written to disk


def serve(site: Flask, name: str, port: int | None, usual_port: int, launch: bool) -> None:
    """Print the address and answer until Ctrl+C. Without a `port`, the usual one is taken if it is free."""
    listener = _listen(port, usual_port)
    # A queue is normal when a page asks for several things at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        site,
        sockets=[listener],
        threads=_THREADS,
        # Past the site's own limit the site explains; far past it, the body is not even received.
        max_request_body_size=2 * (site.config["MAX_CONTENT_LENGTH"] or 1024),
        inbuf_overflow=_HELD_IN_MEMORY,
        channel_request_lookahead=1,  # by which a request learns that its page has gone
    )
    address, key = f"http://localhost:{listener.getsockname()[1]}/", site.config["KEY"]
    note(f"{name} is at this address until you press Ctrl+C. Its key lets anyone in, so keep it to yourself.")
    print(f"{address}?{urlencode({'key': key})}", flush=True)
    with tempfile.TemporaryDirectory(prefix="versehue-") as private, suppress(KeyboardInterrupt):
        if launch:
            # Every user can read a process's arguments, so the browser is given a file that only this one can read.
            opener = Path(private, "open.html")
            opener.write_text(site.jinja_env.get_template("opener.html").render(address=address, key=key), "utf-8")
            # A text-mode browser would hold this thread, and so keep the server from answering it.
            threading.Thread(target=webbrowser.open, args=[opener.as_uri()], daemon=True).start()
        server.run()


def _listen(port: int | None, usual_port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, usual_port if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((LOOPBACK, 0))
        raise VersehueError(f"Port {port} is taken or not allowed. Choose another --port, or leave it out.") from error
