"""Asking a picture service politely: within its rate, with retries, and never taking a failure for an answer."""

import re
import time
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import islice
from threading import Lock
from typing import Any, NamedTuple

import httpx2

from versehue.downloads import Downloader, PassingError, TooLargeError
from versehue.ingest.images.decoding import PictureError
from versehue.ingest.images.source import PICTURES_PER_WORD, DownloadError, Picture, Search, SourceError
from versehue.ingest.images.store import Store
from versehue.progress import note

MAX_ANSWER_BYTES = 20 * 2**20
_LONGEST_ANSWER_SECONDS = 60
_DOWNLOADS_AT_ONCE = 2
# A few thumbnails fail on any day. More than this is an outage or a block.
_MOST_FAILURES = 10
_MAXLAG = re.compile(rb'"code"\s*:\s*"maxlag"')


class Listed(NamedTuple):
    """A search result, not yet downloaded. `credit` is a `Picture` without its digest."""

    url: str
    credit: Picture


class RefusalError(SourceError):
    """A rate limit or a refused login, which the next picture would meet too."""


class Web:
    """A client that makes at most `per_minute` paced requests in any minute."""

    def __init__(self, service: str, per_minute: int, contact: str | None, auth: httpx2.Auth | None = None) -> None:
        self.service, self._options = service, {"contact": contact, "auth": auth}
        self._sent: deque[float] = deque(maxlen=per_minute)
        self._turn = Lock()

    def close(self) -> None:
        if "_downloader" in vars(self):
            self._downloader.close()

    @cached_property
    def _downloader(self) -> Downloader:
        return Downloader(self.service, MAX_ANSWER_BYTES, _LONGEST_ANSWER_SECONDS, **self._options)

    def json(self, url: str, params: Mapping[str, Any]) -> Any:
        response = self._get(url, True, params)
        if not response.is_success:
            raise SourceError(f"{self.service} refused the search (HTTP {response.status_code})")
        try:
            return response.json()
        except ValueError as error:
            raise self.unreadable() from error

    def unreadable(self) -> SourceError:
        return SourceError(
            f"{self.service} gave an answer that versehue cannot read, perhaps a block or a sign-in page",
            "Check the network or upgrade versehue, and run the same command",
        )

    def gather(self, listed: Iterator[Listed], store: Store, paced: bool) -> Search:
        """The first 30 different pictures that can be had. Those that cannot are named."""
        pictures: dict[str, Picture] = {}
        broken = unreached = 0
        pool = ThreadPoolExecutor(_DOWNLOADS_AT_ONCE)
        try:
            while batch := self._next_results(listed, PICTURES_PER_WORD - len(pictures)):
                downloads = [pool.submit(self._thumbnail, result.url, paced) for result in batch]
                for result, download in zip(batch, downloads, strict=True):
                    try:
                        digest = store.add(download.result(), result.url)
                        pictures.setdefault(digest, result.credit._replace(digest=digest))
                    except RefusalError:
                        raise
                    except SourceError as error:
                        unreached += 1
                        note(f"Skipped: {result.url} could not be downloaded. {error.cause}.")
                    except (PictureError, TooLargeError) as error:
                        broken += 1
                        note(f"Skipped: {error}")
                    if broken + unreached > _MOST_FAILURES:
                        raise DownloadError(f"{self.service} failed to give {broken + unreached} of a word's pictures")
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        if len(pictures) < PICTURES_PER_WORD and (unreached or broken > len(pictures)):
            raise DownloadError(f"{self.service} lists pictures that it failed to give")
        return Search(len(pictures), tuple(pictures.values()))

    def _next_results(self, listed: Iterator[Listed], count: int) -> list[Listed]:
        try:
            return list(islice(listed, count))
        except (LookupError, TypeError, AttributeError) as error:
            raise self.unreadable() from error

    def _thumbnail(self, url: str, paced: bool) -> bytes:
        response = self._get(url, paced)
        if response.status_code in (401, 403) or (response.content.lstrip()[:1] == b"<" and response.is_success):
            raise SourceError(f"{self.service} blocked {url}")
        if not response.is_success:
            raise PictureError(f"{url} is gone (HTTP {response.status_code}).")
        return response.content

    def _get(self, url: str, paced: bool, params: Mapping[str, Any] | None = None) -> httpx2.Response:
        def attempt() -> httpx2.Response:
            if paced:
                self._wait_for_turn()
            response = self._downloader.get(url, params)
            # MediaWiki says that it is busy with HTTP 200.
            if _MAXLAG.search(response.content[:300]):
                raise self._downloader.busy(response)
            return response

        try:
            return self._downloader.retried(attempt)
        except PassingError as error:
            raise (SourceError if error.wait is None else RefusalError)(str(error), error.remedy) from error

    def _wait_for_turn(self) -> None:
        with self._turn:
            if len(self._sent) == self._sent.maxlen:
                self._downloader.pause(self._sent[0] + 60 - time.monotonic())
            self._sent.append(time.monotonic())
