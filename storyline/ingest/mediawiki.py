"""A client of a MediaWiki API that keeps to Wikimedia's rate limits.

See https://www.mediawiki.org/wiki/Wikimedia_APIs/Rate_limits.
"""

import json
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from threading import Lock
from typing import Any
from urllib.parse import quote, urlencode

from storyline import __version__
from storyline.errors import InputError
from storyline.ingest.download import USER_AGENT, FetchError, fetch, host_of

_ANONYMOUS, _IDENTIFIED = 10, 200  # requests a minute
_MINUTE = 61.0  # seconds, with one to spare
_BACK_OFF = 5.0  # seconds, doubled at each refusal that names no time
_ATTEMPTS = 5


class _Allowance:
    """The requests that one API has had in the last minute. Safe to share between threads."""

    def __init__(self) -> None:
        self._starts: deque[float] = deque(maxlen=_IDENTIFIED)
        self._paused_until = 0.0
        self._lock = Lock()

    def book(self, per_minute: int, patience: float) -> float:
        """Say how many seconds away the next turn is, and take it unless that is too long."""
        with self._lock:
            now = time.monotonic()
            free = self._starts[-per_minute] + _MINUTE if len(self._starts) >= per_minute else now
            turn = max(now, free, self._paused_until)
            if turn - now <= patience:
                self._starts.append(turn)
            return turn - now

    def pause(self, seconds: float) -> None:
        self._paused_until = time.monotonic() + seconds


_ALLOWANCES: defaultdict[str, _Allowance] = defaultdict(_Allowance)


@dataclass(frozen=True)
class MediaWiki:
    api: str
    contact: str | None  # the operator's email address or web page
    patience: float = 900  # the most seconds to wait for a turn

    @contextmanager
    def ask(self, **parameters: object) -> Iterator[Any]:
        """The answer's JSON. A key that the block fails to find in it becomes an InputError."""
        body = self._get(f"{self.api}?{urlencode({**parameters, 'format': 'json'})}")
        try:
            yield json.loads(body)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(
                f"{self.api} did not answer as a MediaWiki API does; try later."
            ) from error

    def _get(self, address: str) -> bytes:
        allowance, attempts = _ALLOWANCES[self.api], count(1)
        while True:
            wait = allowance.book(_IDENTIFIED if self.contact else _ANONYMOUS, self.patience)
            if wait > self.patience:
                advice = "" if self.contact else ", and set STORYLINE_CONTACT to be allowed more"
                raise InputError(
                    f"{self.api} allows no more requests for {wait:,.0f} seconds; "
                    f"try again then{advice}."
                )
            time.sleep(wait)
            try:
                return fetch(address, {host_of(address)}, {"User-Agent": self._agent}).body or b""
            except FetchError as error:
                if error.status not in (429, 503) or (attempt := next(attempts)) == _ATTEMPTS:
                    raise
                allowance.pause(error.retry_after or _BACK_OFF * 2 ** (attempt - 1))

    @property
    def _agent(self) -> str:
        if not self.contact:
            return USER_AGENT
        return f"Storyline/{__version__} ({quote(self.contact.strip(), safe=' @:/;,+?=&#%')})"
