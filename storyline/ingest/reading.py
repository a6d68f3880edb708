"""The types that every format's reader shares: its options, its result and its skipped rows."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import batched
from zoneinfo import ZoneInfo

from storyline.errors import InputError
from storyline.ingest.spool import spooled
from storyline.model import Article, Edition
from storyline.redaction import redact

DEFAULT_COLLECTION = "news"
_LONGEST_NAME = 100
_PART = 100_000  # of a source's articles, the most that are held in memory


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The user's answers to what a source may not state."""

    timezone: str = "UTC"  # places the times and dates that have no zone
    day_first: bool | None = None  # None lets each file's unambiguous dates decide
    columns: tuple[tuple[str, str], ...] = ()  # roles, and the unusual names of their columns

    def __post_init__(self) -> None:
        try:
            ZoneInfo(self.timezone)
        except KeyError, ValueError, OSError:
            raise InputError(
                f'"{self.timezone}" is not a time zone; use a name such as Europe/London or UTC.'
            ) from None


@dataclass(frozen=True, slots=True)
class Skip:
    """A row or item that was left out, or read only in part. One cause always has one `reason`."""

    source: str
    line: int | None
    reason: str
    detail: str = ""

    def __str__(self) -> str:
        # Values come from the input, and this goes to a terminal.
        detail = redact(self.detail)
        value = "".join(c if c.isprintable() else " " for c in detail[:80]).strip()
        quoted = f' ("{value}{"…" * (len(detail) > 80)}")' if value else ""
        return f"{place(self.source, self.line)}: {self.reason}{quoted}"

    def as_error(self) -> InputError:
        """The error for a source in which this is the first skip and nothing was read."""
        return InputError(f"{self}, and nothing else in it can be used; correct it and try again.")


@dataclass(frozen=True, slots=True)
class Reading:
    """The articles and editions that were read from one source."""

    source: str
    format: str
    collection: str
    articles: Collection[Article]
    editions: tuple[Edition, ...] = ()
    skipped: tuple[Skip, ...] = ()
    also_plain: bool = False  # whether a collection of plain articles may take it without editions
    title: str = ""  # a feed's
    warnings: tuple[Skip, ...] = ()  # about items that were kept

    def parts(self) -> Iterator[Reading]:
        """It in pieces that fit in memory. Editions need their articles, so those stay whole."""
        if self.editions or len(self.articles) <= _PART:
            yield replace(self, articles=tuple(self.articles))
            return
        part = self
        for articles in batched(self.articles, _PART, strict=False):
            yield replace(part, articles=articles)
            part = replace(part, skipped=(), warnings=())


def spooled_articles(articles: Iterable[Article]) -> Collection[Article]:
    return spooled(articles, _PART)


class UnusableError(Exception):
    """One row or item cannot be used; its reader records a Skip and goes on."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail

    def at(self, source: str, line: int | None) -> Skip:
        return Skip(source, line, self.reason, self.detail)


def collection_name(text: str) -> str:
    """A default name for a collection, from a file's name or a feed's title."""
    return "-".join(re.findall(r"[^\W_]+", text.casefold()))[:_LONGEST_NAME]


def place(source: str, line: int | None) -> str:
    return source if line is None else f"{source}, line {line}"
