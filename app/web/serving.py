"""What both sites share: they listen on loopback, and answer only this computer's own pages."""

import logging
import socket
import threading
import webbrowser
from contextlib import suppress

from flask import Flask, Response, abort, request
from waitress.server import create_server

from versehue.errors import VersehueError
from versehue.progress import note

_LOOPBACK = "127.0.0.1"


def guard(site: Flask, policy: str) -> None:
    """Refuse what another site's page asks for, and send this content policy unless a view sets its own."""

    @site.before_request
    def refuse_others() -> None:
        # A foreign name that resolves to this computer would let its pages read the answers.
        if request.headers.get("Host", "").lower().partition(":")[0] not in ("localhost", _LOOPBACK):
            abort(Response("versehue answers only at localhost.\n", 403, mimetype="text/plain"))
        is_own_origin = request.origin in (None, f"http://{request.host}")
        is_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
        if not is_own_origin or not (is_link or request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")):
            abort(Response("versehue answers only its own pages.\n", 403, mimetype="text/plain"))

    @site.after_request
    def restrict(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", policy)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        return response


def serve(site: Flask, name: str, port: int | None, usual_port: int, launch: bool) -> None:
    """Print the address and answer until Ctrl+C. Without a `port`, the usual one is taken if it is free."""
    listener = _listen(port, usual_port)
    # A queue is normal when a page asks for several things at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Past the site's own limit the site explains; far past it, the body is not even received.
    most = 2 * (site.config["MAX_CONTENT_LENGTH"] or 1024)
    server = create_server(site, sockets=[listener], max_request_body_size=most, inbuf_overflow=most)
    address = f"http://localhost:{listener.getsockname()[1]}/"
    note(f"{name} is at this address until you press Ctrl+C:")
    print(address, flush=True)
    if launch:
        # A text-mode browser would hold this thread, and so keep the server from answering it.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _listen(port: int | None, usual_port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, usual_port if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((_LOOPBACK, 0))
        raise VersehueError(f"Port {port} is taken or not allowed. Choose another --port, or leave it out.") from error
