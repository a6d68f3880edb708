"""What an ingest read, left out and stored."""

from dataclasses import dataclass, field
from typing import NamedTuple

from storyline.errors import InputError
from storyline.ingest import Reading, Skip


@dataclass
class Tally:
    """What an ingest did to one collection."""

    collection: str
    articles: int = 0  # distinct articles read
    new_articles: int = 0
    editions_written: int = 0
    chains: int = 0  # in the collection, afterwards


class SourceRead(NamedTuple):
    source: str
    format: str
    is_empty: bool


@dataclass
class Report:
    sources: list[SourceRead] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    warnings: list[Skip] = field(default_factory=list)  # about items that were kept
    failures: list[InputError] = field(default_factory=list)  # sources that were left out whole
    tallies: list[Tally] = field(default_factory=list)
    undelivered: str | None = None  # why an alert is still waiting

    def add(self, reading: Reading) -> None:
        self.sources.append(SourceRead(reading.source, reading.format, not reading.articles))
        self.skipped += reading.skipped
        self.warnings += reading.warnings
