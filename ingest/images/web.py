"""Asking a picture service politely: within its rate, with retries, and never taking a failure for an answer."""

import re
import time
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from importlib.metadata import version
from itertools import islice
from threading import Event, Lock
from typing import Any, NamedTuple

import httpx

from versehue.ingest.images.decoding import PictureError
from versehue.ingest.images.source import PICTURES_PER_WORD, DownloadError, Picture, Search, SourceError
from versehue.ingest.images.store import Store
from versehue.progress import note

TIMEOUT_SECONDS = 20.0
FIRST_RETRY_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 90.0
MAX_ANSWER_BYTES = 20 * 2**20
_TRIES = 4
_DOWNLOADS_AT_ONCE = 2
# A few thumbnails fail on any day. More than this is an outage or a block.
_MOST_FAILURES = 10
_MAXLAG = re.compile(rb'"code"\s*:\s*"maxlag"')


class Listed(NamedTuple):
    """A search result, not yet downloaded. `credit` is a `Picture` without its digest."""

    url: str
    credit: Picture


class RateLimitError(SourceError):
    pass


class Web:
    """A client that makes at most `per_minute` paced requests in any minute."""

    def __init__(self, service: str, per_minute: int, contact: str | None) -> None:
        self.service = service
        agent = f"versehue/{version('versehue')}" + (f" ({contact})" if contact else "")
        self._headers = {b"User-Agent": " ".join(agent.split()).encode()}
        self._sent: deque[float] = deque(maxlen=per_minute)
        self._turn = Lock()
        self._closed = Event()

    def close(self) -> None:
        self._closed.set()
        if "_client" in vars(self):
            self._client.close()

    @cached_property
    def _client(self) -> httpx.Client:
        return httpx.Client(headers=self._headers, timeout=TIMEOUT_SECONDS, follow_redirects=True)

    def json(self, url: str, params: Mapping[str, Any], headers: Mapping[str, str] | None = None) -> Any:
        response = self._get(url, paced=True, params=params, headers=headers)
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
                    except RateLimitError:
                        raise
                    except SourceError:
                        unreached += 1
                        note(f"Skipped: {result.url} could not be downloaded.")
                    except PictureError as error:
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

    def _get(self, url: str, paced: bool, **options: Any) -> httpx.Response:
        """An answer that asking again would not change."""
        for attempt in range(_TRIES):
            wait = FIRST_RETRY_SECONDS * 2**attempt
            if paced:
                self._wait_for_turn()
            try:
                response = self._download(url, options)
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                failure = SourceError(f"{self.service} could not be reached ({error or 'no answer in time'})")
            else:
                if (asked := _asked_wait(response)) is not None:
                    wait = max(wait, asked)
                    failure = RateLimitError(
                        f"{self.service} is busy or its rate limit is reached",
                        f"Run the same command in {wait / 60:.0f} minutes" if wait > 90 else "Run it again later",
                    )
                elif response.is_server_error:
                    failure = SourceError(f"{self.service} failed (HTTP {response.status_code})")
                else:
                    return response
            if attempt + 1 == _TRIES or wait > LONGEST_WAIT_SECONDS or self._closed.wait(wait):
                break
        raise failure

    def _download(self, url: str, options: Mapping[str, Any]) -> httpx.Response:
        deadline = time.monotonic() + 3 * TIMEOUT_SECONDS
        body = bytearray()
        with self._client.stream("GET", url, **options) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_ANSWER_BYTES:
                    raise PictureError(f"{url} is over the limit of {MAX_ANSWER_BYTES // 2**20} MB for a download.")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("the answer stalled")
        kept = {name: value for name, value in response.headers.items() if name == "retry-after"}
        return httpx.Response(response.status_code, headers=kept, content=bytes(body))

    def _wait_for_turn(self) -> None:
        with self._turn:
            if len(self._sent) == self._sent.maxlen:
                self._closed.wait(self._sent[0] + 60 - time.monotonic())
            self._sent.append(time.monotonic())


def _asked_wait(response: httpx.Response) -> float | None:
    """Seconds, if the service says to slow down. MediaWiki says so with HTTP 200 and the error "maxlag"."""
    if response.status_code != 429 and not _MAXLAG.search(response.content[:300]):
        return None
    header = response.headers.get("retry-after", "")
    if header.isdecimal():
        return float(header)
    named = re.search(rb"(\d{1,9}) second", response.content) if response.status_code == 429 else None
    return float(named[1]) if named else 0.0
