"""The one way to the web: through the system's certificates and proxy, with waits shown and failures named."""

import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from threading import Event
from typing import Any, TypeVar

import httpx2
import tenacity

from versehue.errors import VersehueError
from versehue.progress import note

T = TypeVar("T")

TIMEOUT_SECONDS = 20.0
FIRST_RETRY_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 90.0
_TRIES = 4


class PassingError(VersehueError):
    """A failure that another try may not meet. `wait` is how many seconds the server asked for, if it is busy."""

    def __init__(self, cause: str, wait: float | None = None) -> None:
        super().__init__(cause)
        self.wait = wait

    @property
    def remedy(self) -> str:
        is_long = (self.wait or 0) > LONGEST_WAIT_SECONDS
        return f"Run the same command {f'in {duration(self.wait or 0)}' if is_long else 'later'}"


class TooLargeError(VersehueError):
    pass


def new_client(contact: str | None = None, **options: Any) -> httpx2.Client:
    for name, proxy in os.environ.items():
        # As GNOME writes a SOCKS proxy.
        if name.lower().endswith("_proxy") and proxy.startswith("socks://"):
            os.environ[name] = proxy.replace("socks", "socks5h", 1)
    agent = " ".join([f"versehue/{version('versehue')}", *(f"({contact})".split() if contact else ())])
    try:
        return httpx2.Client(headers={b"User-Agent": agent.encode()}, timeout=TIMEOUT_SECONDS, **options)
    except (ValueError, httpx2.InvalidURL) as error:
        # Its message would show the proxy's password.
        raise VersehueError(
            "The proxy in ALL_PROXY or HTTPS_PROXY cannot be used. Write http://HOST:PORT or socks5://HOST:PORT."
        ) from error


def cause_of(error: Exception) -> str:
    """Why a request got no answer, as the rest of a sentence that starts with the service's name."""
    if "certificate" in str(error).lower():
        return (
            "showed a certificate that this computer does not trust. If your network inspects traffic, add its "
            "certificate to the system's, or name the file in SSL_CERT_FILE"
        )
    if isinstance(error, httpx2.ProxyError):
        return f"could not be reached, because the proxy refused ({error})"
    said = "no answer in time" if isinstance(error, httpx2.TimeoutException) else error
    return f"could not be reached (the connection failed: {said})"


def duration(seconds: float) -> str:
    """
    >>> duration(9), duration(3600), duration(30_000)
    ('9 seconds', '60 minutes', '8 hours')
    """
    units = (("days", 86_400), ("hours", 3600), ("minutes", 60))
    unit, size = next((pair for pair in units if seconds > 1.5 * pair[1]), ("seconds", 1))
    return f"{seconds / size:.0f} {unit}"


class Downloader:
    """Asks one `service`, from any number of threads."""

    def __init__(self, service: str, most_bytes: int, most_seconds: float, **client: Any) -> None:
        self.service, self._closed = service, Event()
        self._most_bytes, self._most_seconds = most_bytes, most_seconds
        self._client = new_client(follow_redirects=True, **client)
        self._quiet_until = 0.0

    def close(self) -> None:
        self._closed.set()
        self._client.close()

    def retried(self, attempt: Callable[[], T]) -> T:
        """What `attempt` gives, or its last `PassingError`."""
        return tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingError),
            wait=lambda state: max(FIRST_RETRY_SECONDS * 2 ** (state.attempt_number - 1), _failure(state).wait or 0),
            stop=lambda state: state.attempt_number == _TRIES or state.upcoming_sleep > LONGEST_WAIT_SECONDS,
            before_sleep=self._show_wait,
            sleep=self.pause,
            reraise=True,
        )(attempt)

    def get(self, url: str, params: Mapping[str, Any] | None = None) -> httpx2.Response:
        """One try. The answer is whole, and neither a rate limit nor a server's failure."""
        deadline, body = time.monotonic() + self._most_seconds, bytearray()
        try:
            with self._client.stream("GET", url, params=params) as streamed:
                for chunk in streamed.iter_bytes():
                    body += chunk
                    if len(body) > self._most_bytes:
                        raise TooLargeError(f"{url} is over the limit of {self._most_bytes >> 20} MB for a download.")
                    if time.monotonic() > deadline or self._closed.is_set():
                        raise httpx2.ReadTimeout("stalled")
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise PassingError(f"{self.service} {cause_of(error)}") from error
        headers = {"retry-after": streamed.headers.get("retry-after", "")}
        response = httpx2.Response(streamed.status_code, headers=headers, content=bytes(body))
        if response.status_code == 429:
            raise self.busy(response)
        if response.is_server_error:
            raise PassingError(f"{self.service} failed (HTTP {response.status_code})", _asked_wait(response) or None)
        return response

    def pause(self, seconds: float) -> None:
        """Closing ends every thread's wait, so that Ctrl-C is heeded at once."""
        if self._closed.wait(seconds):
            raise VersehueError("The download was stopped.")

    def busy(self, response: httpx2.Response) -> PassingError:
        return PassingError(f"{self.service} is busy or its rate limit is reached", _asked_wait(response))

    def _show_wait(self, state: tenacity.RetryCallState) -> None:
        # Threads that wait together say so once.
        if state.upcoming_sleep >= 2 and time.monotonic() > self._quiet_until:
            self._quiet_until = time.monotonic() + state.upcoming_sleep - 1
            note(f"{_failure(state)}. Trying again in {duration(state.upcoming_sleep)}.")


def _failure(state: tenacity.RetryCallState) -> Any:
    return state.outcome and state.outcome.exception()


def _asked_wait(response: httpx2.Response) -> float:
    """`Retry-After` holds seconds or a date. Openverse says it in words."""
    header = response.headers["retry-after"]
    if header.isdecimal():
        return float(header)
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    named = re.search(rb"(\d{1,9}) second", response.content) if response.status_code == 429 else None
    return float(named[1]) if named else 0.0
