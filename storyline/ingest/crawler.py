"""A polite crawler: it rate-limits requests to each host and obeys robots.txt."""

import time
from collections.abc import Collection
from threading import Lock
from urllib.parse import urljoin

from protego import Protego

from storyline.errors import InputError
from storyline.ingest.download import Fetched, FetchError, fetch, host_of

_ROBOT = "Storyline"
_LONGEST_DELAY = 60.0  # seconds


class Pace:
    """Spaces the starts of requests to each host. Safe to share between threads."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._free_at: dict[str, float] = {}
        self._lock = Lock()

    def is_free(self, address: str) -> bool:
        return self._free_at.get(host_of(address), 0) <= time.monotonic()

    def book(self, address: str, at_least: float = 0) -> float:
        """Take the host's next turn, and say how many seconds away it is."""
        host, now = host_of(address), time.monotonic()
        with self._lock:
            turn = max(self._free_at.get(host, 0), now)
            self._free_at[host] = turn + max(self._seconds, at_least)
        return turn - now


class Crawler:
    """Fetches pages that robots.txt allows, at the pace it asks for."""

    def __init__(self, pace: Pace, trusted: Collection[str]) -> None:
        self._pace = pace
        self._trusted = trusted
        self._rules: dict[str, Protego] = {}

    def fetch(self, address: str) -> Fetched:
        return fetch(address, self._trusted, before=self._await_permission)

    def _await_permission(self, address: str) -> None:
        rules = self._rules_at(urljoin(address, "/robots.txt"))
        if not rules.can_fetch(address, _ROBOT):
            raise InputError(f"{address} is closed to robots by its site's robots.txt.")
        time.sleep(self._pace.book(address, min(rules.crawl_delay(_ROBOT) or 0, _LONGEST_DELAY)))

    def _rules_at(self, address: str) -> Protego:
        """As RFC 9309 has it, a missing file allows everything, and an unreachable one nothing."""
        if address not in self._rules:
            try:
                time.sleep(self._pace.book(address))
                body = fetch(address, self._trusted).body or b""
            except FetchError as error:
                if error.may_pass:
                    raise
                body = b""
            self._rules[address] = Protego.parse(body[:500_000].decode("utf-8-sig", "replace"))
        return self._rules[address]
