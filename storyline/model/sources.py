"""A source that is polled, and the state of its polling."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum


class Health(StrEnum):
    NEW = "new"  # not yet polled
    OK = "ok"
    QUIET = "quiet"  # it answers, but has had no news for far longer than usual
    OVERDUE = "overdue"  # its last poll worked, but nothing polls it any more
    FAILING = "failing"  # it cannot be fetched
    UNREADABLE = "unreadable"  # it answers with something that is not news


@dataclass(frozen=True, slots=True)
class Source:
    id: str
    url: str
    name: str
    collection: str
    every_minutes: float
    next_poll: datetime
    trusted_host: str | None = None  # that the user named, and so may be a private one
    former_urls: Sequence[str] = ()
    etag: str | None = None
    modified: str | None = None
    digest: str | None = None  # of the body that was last stored
    listing: str | None = None  # a digest of the articles that it last listed
    last_polled: datetime | None = None
    last_read: datetime | None = None  # when it last gave a whole body
    newest: datetime | None = None  # its newest article or edition
    quiet_after: datetime | None = None
    failures: int = 0  # in a row
    problem: str | None = None
    unreadable: bool = False

    @property
    def health(self) -> Health:
        late = datetime.now(UTC) - self.next_poll
        if self.outcome in (Health.OK, Health.QUIET) and late > self._grace:
            return Health.OVERDUE
        return self.outcome

    @property
    def _grace(self) -> timedelta:
        return timedelta(minutes=max(2 * self.every_minutes, 1))

    @property
    def outcome(self) -> Health:
        """Its health as of its last poll."""
        if self.failures:
            return Health.UNREADABLE if self.unreadable else Health.FAILING
        if self.last_polled is None:
            return Health.NEW
        return (
            Health.QUIET if self.quiet_after and self.quiet_after < self.last_polled else Health.OK
        )
