"""Openverse, through its API. versehue is not endorsed or certified by Openverse."""

import os
import time
from collections.abc import Generator, Iterator, Sequence
from threading import Lock
from typing import Any

import httpx2

from versehue.ingest.images.source import PICTURES_PER_WORD, Pace, Picture, Search
from versehue.ingest.images.store import Store
from versehue.ingest.images.web import Listed, RefusalError, Web

NOTICE = "Made with the Openverse API, but not endorsed or certified by Openverse."

_API = "https://api.openverse.org/v1/images/"
_DEEPEST_RESULT = 240
_LICENSES = {"cc0": "CC0", "pdm": "Public Domain Mark"}
_REGISTER = "register with Openverse, and set VERSEHUE_OPENVERSE_CLIENT_ID and VERSEHUE_OPENVERSE_CLIENT_SECRET"
# A word takes two searches of the 20 a minute, and 30 thumbnails of the 1,000 a day.
_ANONYMOUS = Pace("Openverse", 6, 1000 // PICTURES_PER_WORD, f"To lift that, {_REGISTER}.")
_REGISTERED = Pace("Openverse", 3, 10_000)


class OpenverseSource:
    def __init__(self, store: Store, contact: str | None) -> None:
        self._store = store
        self._api = os.environ.get("VERSEHUE_OPENVERSE_URL") or _API
        names = ("TOKEN", "CLIENT_ID", "CLIENT_SECRET")
        login = [os.environ.get(f"VERSEHUE_OPENVERSE_{name}", "").strip() for name in names]
        token = _Token(httpx2.URL(self._api), *login) if any(login) else None
        self._page_size = 50 if token else 20
        self._web = Web("Openverse", 100 if token else 20, contact, token)
        self.pace: Pace | None = _REGISTERED if token else _ANONYMOUS
        self.id = "openverse"

    def search(self, words: Sequence[str]) -> Iterator[Search]:
        for word in words:
            yield self._web.gather(self._listed(word), self._store, paced=False)

    def close(self) -> None:
        self._web.close()

    def _listed(self, word: str) -> Iterator[Listed]:
        for page in range(1, _DEEPEST_RESULT // self._page_size + 1):
            query = {"q": word, "page": page, "page_size": self._page_size}
            answer = self._web.json(self._api, query)
            if page == 1 and answer["result_count"] and not answer["results"]:
                raise self._web.unreadable()
            yield from map(_result, answer["results"])
            if page >= answer["page_count"] or not answer["results"]:
                return


class _Token(httpx2.Auth):
    """Signs what goes to the API's own host, thumbnails too. With a client's id and secret it renews itself."""

    def __init__(self, api: httpx2.URL, token: str, client_id: str, secret: str) -> None:
        self._api, self._token, self._expiry = api, token, float("inf") if token else 0.0
        self._grant = {"grant_type": "client_credentials", "client_id": client_id, "client_secret": secret}
        self._renewing = Lock()

    def sync_auth_flow(self, request: httpx2.Request) -> Generator[httpx2.Request, httpx2.Response, None]:
        if (request.url.scheme, request.url.netloc) != (self._api.scheme, self._api.netloc):
            yield request
            return
        refused = None
        for _ in range(2):
            with self._renewing:
                if self._token == refused or time.time() > self._expiry:
                    yield from self._renew(request)
                refused = self._token
            request.headers["Authorization"] = f"Bearer {refused}"
            answer = yield request
            # After a redirect, the refusal may be another host's.
            if answer.status_code != 401 or answer.url.netloc != self._api.netloc:
                return
        raise RefusalError("Openverse refused its own new token", "Check your registration, and run the same command")

    def _renew(self, like: httpx2.Request) -> Generator[httpx2.Request, httpx2.Response, None]:
        if not all(self._grant.values()):
            cause = "Openverse's token has expired or is wrong" if self._token else "Half of Openverse's login is set"
            raise RefusalError(cause, f"For one that renews itself, {_REGISTER}. Then run the same command")
        address = self._api.join("../auth_tokens/token/")
        agent = [pair for pair in like.headers.raw if pair[0] == b"User-Agent"]
        answer = yield httpx2.Request("POST", address, data=self._grant, headers=agent, extensions=like.extensions)
        answer.read()
        try:
            self._token, self._expiry = answer.json()["access_token"], time.time() + answer.json()["expires_in"] - 60
        except (ValueError, LookupError, TypeError):
            remedy = "Check the client id and secret, and run the same command"
            raise RefusalError(f"Openverse gave no token (HTTP {answer.status_code})", remedy) from None


def _result(result: dict[str, Any]) -> Listed:
    terms = _LICENSES.get(result["license"], f"CC {result['license'].upper()}")
    credit = Picture(
        digest="",
        title=result.get("title") or "",
        creator=result.get("creator") or "",
        license=f"{terms} {result.get('license_version') or ''}".strip(),
        origin=result.get("foreign_landing_url") or "",
    )
    return Listed(result.get("thumbnail") or result["url"], credit)
