"""Wikimedia Commons, through its search API."""

import html
import os
import re
from collections.abc import Iterator, Sequence
from typing import Any

from versehue.errors import VersehueError
from versehue.ingest.images.source import PICTURES_PER_WORD, Pace, Picture, Search, SourceError
from versehue.ingest.images.store import Store
from versehue.ingest.images.web import Listed, Web

_API = "https://commons.wikimedia.org/w/api.php"
_MOST_PAGES = 5
_PER_MINUTE = 200
# One of the widths that Commons serves, and wide enough for Tesseract to read a page.
_WIDTH = 500
_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": 2,
    "maxlag": 5,
    "generator": "search",
    "gsrnamespace": 6,
    "gsrlimit": 50,
    "prop": "imageinfo",
    "iiprop": "url|size|mime|extmetadata",
    "iiextmetadatafilter": "Artist|LicenseShortName",
    "iiurlwidth": _WIDTH,
}


class CommonsSource:
    pace: Pace | None = Pace("Wikimedia Commons", (1 + PICTURES_PER_WORD) * 60 / _PER_MINUTE)

    def __init__(self, store: Store, contact: str | None) -> None:
        self._store, self._contact = store, contact
        self._api = os.environ.get("VERSEHUE_COMMONS_URL") or _API
        self._web = Web("Wikimedia Commons", _PER_MINUTE, contact)
        self.id = "commons"

    def search(self, words: Sequence[str]) -> Iterator[Search]:
        if not self._contact:
            raise VersehueError(
                "Wikimedia Commons asks who is calling. Give your email or web address with --contact, "
                "or set VERSEHUE_CONTACT."
            )
        for word in words:
            yield self._web.gather(self._listed(word), self._store, paced=True)

    def close(self) -> None:
        self._web.close()

    def _listed(self, word: str) -> Iterator[Listed]:
        query = _QUERY | {"gsrsearch": f"{word} filetype:bitmap|drawing"}
        onward: dict[str, Any] = {}
        for _ in range(_MOST_PAGES):
            answer = self._web.json(self._api, query | onward)
            if "error" in answer:
                raise SourceError(f"Wikimedia Commons refused the search ({answer['error']['code']})")
            # A search without results has no "query". One that timed out has a warning, and only some results.
            if not answer.keys() & {"query", "batchcomplete"} or "search" in answer.get("warnings", ()):
                raise self._web.unreadable()
            pages = answer["query"]["pages"] if "query" in answer else []
            pages = list(pages.values()) if isinstance(pages, dict) else pages
            results = [p for p in sorted(pages, key=lambda p: p.get("index", 0)) if _has_thumbnail(p)]
            if pages and not results and "continue" not in answer:
                raise self._web.unreadable()
            yield from (_result(page) for page in results if not _is_original(page["imageinfo"][0]))
            if not (onward := answer.get("continue")):
                return


def _has_thumbnail(page: dict[str, Any]) -> bool:
    return "thumburl" in (page.get("imageinfo") or [{}])[0]


def _is_original(info: dict[str, Any]) -> bool:
    """For a narrow bitmap the "thumbnail" is the file itself, which Commons refuses to programs with a rate limit."""
    return "width" in info and info["width"] <= _WIDTH and info.get("mime") != "image/svg+xml"


def _result(page: dict[str, Any]) -> Listed:
    info = page["imageinfo"][0]

    def plain(field: str) -> str:
        markup = (info.get("extmetadata") or {}).get(field, {}).get("value", "")
        return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", str(markup))).split())

    title, origin = page["title"].removeprefix("File:"), info.get("descriptionurl", "")
    return Listed(info["thumburl"], Picture("", title, plain("Artist"), plain("LicenseShortName"), origin))
