"""Openverse, through its API. versehue is not endorsed or certified by Openverse."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from versehue.ingest.images.source import Picture, Search
from versehue.ingest.images.store import Store
from versehue.ingest.images.web import Listed, Web

NOTICE = "Made with the Openverse API, but not endorsed or certified by Openverse."

_API = "https://api.openverse.org/v1/images/"
_DEEPEST_RESULT = 240
_LICENSES = {"cc0": "CC0", "pdm": "Public Domain Mark"}


class OpenverseSource:
    online = True

    def __init__(self, store: Store, contact: str | None) -> None:
        self._store = store
        self._api = os.environ.get("VERSEHUE_OPENVERSE_URL") or _API
        token = os.environ.get("VERSEHUE_OPENVERSE_TOKEN", "").strip()
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._page_size = 50 if token else 20
        self._web = Web("Openverse", 100 if token else 20, contact)
        self.id = "openverse"

    def search(self, words: Sequence[str]) -> Iterator[Search]:
        for word in words:
            yield self._web.gather(self._listed(word), self._store, paced=False)

    def close(self) -> None:
        self._web.close()

    def _listed(self, word: str) -> Iterator[Listed]:
        for page in range(1, _DEEPEST_RESULT // self._page_size + 1):
            query = {"q": word, "page": page, "page_size": self._page_size}
            answer = self._web.json(self._api, query, self._headers)
            if page == 1 and answer["result_count"] and not answer["results"]:
                raise self._web.unreadable()
            yield from map(_result, answer["results"])
            if page >= answer["page_count"] or not answer["results"]:
                return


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
