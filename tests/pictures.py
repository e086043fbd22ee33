"""Pictures made for tests, and a loopback server that plays the picture services."""

import io
import json
import random
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from versehue.terms import BASIC_COLORS

SHADES = list(BASIC_COLORS.values())


def encoded(picture, form="PNG", **options):
    out = io.BytesIO()
    picture.save(out, form, **options)
    return out.getvalue()


@cache
def mottled(color, seed=0):
    """A small picture of nearly one color, and unlike any other."""
    noise = np.random.default_rng(seed).integers(-6, 7, (16, 16, 3))
    return encoded(Image.fromarray((noise + ImageColor.getrgb(color)).clip(0, 255).astype(np.uint8)))


@cache
def lettered(text, ink="black", paper="white"):
    picture = Image.new("RGB", (300, 160), paper)
    ImageDraw.Draw(picture).text((20, 55), text, ink, ImageFont.load_default(32))
    return encoded(picture)


def fill(folder, pictures):
    folder.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(pictures, 1):
        (folder / f"{number}.png").write_bytes(data)


def word_folders(folder, count=30, **colors):
    for word, color in colors.items():
        fill(folder / word, [mottled(color, seed) for seed in range(count)])
    return folder


def thumbnails_of(word, count=40):
    """Paths on the server. A "cherry" is red; any other word is a mixture that its spelling decides."""
    draw = random.Random(word)
    shades = ["#d62828"] if word == "cherry" else draw.sample(SHADES, 3)
    paths = [f"/thumb/{shade[1:]}/{seed}" for shade in shades for seed in range(count if word == "cherry" else 14)]
    return draw.sample(paths, count)


class Service:
    """`answer(path, query)` gives a dict, bytes, or (status, headers, body); or None for the usual answer."""

    def __init__(self, url):
        self.url = url
        self.requests = []
        self.answer = lambda path, query: None
        self.ending = threading.Event()

    def searches(self):
        return [query for path, query, _ in self.requests if not path.startswith("/thumb/")]

    def usual(self, path, query):
        if path.startswith("/thumb/"):
            _, _, shade, seed = path.split("/")
            return mottled(f"#{shade}", int(seed))
        if path == "/commons":
            return self.commons_page(thumbnails_of(query["gsrsearch"].split()[0]))
        if path == "/openverse":
            page, size = int(query["page"]), int(query["page_size"])
            paths = thumbnails_of(query["q"])[(page - 1) * size : page * size]
            results = [{"title": path, "license": "cc0", "thumbnail": self.url + path} for path in paths]
            return {"result_count": 40, "page_count": -(-40 // size), "results": results}
        return 404, {}, b""

    def commons_page(self, paths):
        pages = [
            {"title": f"File:{path}", "index": index, "imageinfo": [{"thumburl": self.url + path}]}
            for index, path in enumerate(paths, 1)
        ]
        return {"batchcomplete": True, "query": {"pages": pages[::-1]}}


@contextmanager
def serving(monkeypatch, tls=None):
    """Points every online source at the server, so that none can reach its real service."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            query = dict(parse_qsl(address.query or self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()))
            service.requests.append((address.path, query, self.headers))
            answer = service.answer(address.path, query) or service.usual(address.path, query)
            status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            with suppress(OSError):
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True) if tls else server.socket
        service = Service(f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}")
        for name in ("commons", "openverse", "google"):
            monkeypatch.setenv(f"VERSEHUE_{name.upper()}_URL", f"{service.url}/{name}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1,localhost")
        monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
        for name in ("CONTACT", "OPENVERSE_TOKEN", "OPENVERSE_CLIENT_ID", "OPENVERSE_CLIENT_SECRET"):
            monkeypatch.delenv(f"VERSEHUE_{name}", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield service
        finally:
            service.ending.set()
            server.shutdown()
