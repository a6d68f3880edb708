"""Storyline from Python: what `storyline.open` gives."""

from contextlib import ExitStack
from dataclasses import dataclass
from datetime import date
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Self
from weakref import finalize

import networkx as nx

from storyline import exports
from storyline.api import client, timeline_queries
from storyline.api.schema.attention.subjects import collection_named
from storyline.errors import InputError, StorylineError
from storyline.exports.graph_queries import period, timezone
from storyline.graph.connection import Graph, Row
from storyline.graph.values import native
from storyline.ingest import ReadOptions, Skip
from storyline.jobs.collect.ingest import ingest
from storyline.jobs.collect.report import Tally
from storyline.jobs.collection_options import CollectionOptions
from storyline.jobs.upkeep.upgrade import open_graph

Place = str | PathLike[str]
Day = date | str | None


@dataclass(frozen=True)
class Ingested:
    tallies: list[Tally]  # one for each collection
    skipped: list[Skip]

    def __repr__(self) -> str:
        lines = [*map(str, self.tallies), f"{len(self.skipped):,} rows skipped; see .skipped"]
        return "\n".join(lines if self.skipped else lines[:-1])


class News:
    """An open graph. It closes with `close` or `with`, or else when it is no longer used."""

    def __init__(self, home: Place | None = None, **settings: Any) -> None:
        folder = {"home": Path(home).expanduser().absolute()} if home else {}
        held = ExitStack()
        self._opened = held.enter_context(open_graph(client.settings(**folder, **settings)))
        self._closing = finalize(self, held.close)

    def close(self) -> None:
        """Let go of the database. A private server stops some minutes after its last user."""
        self._closing()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<News at {self._opened.uri}{'' if self._closing.alive else ', closed'}>"

    @property
    def _graph(self) -> Graph:
        if not self._closing.alive:
            raise StorylineError("This news has been closed; call storyline.open() again.")
        return self._opened

    def ingest(
        self,
        *sources: Place,
        collection: str | None = None,
        timezone: str | None = None,
        day_first: bool | None = None,
        columns: dict[str, str] | None = None,
        cadence: int | None = None,
        window: int | None = None,
        granularity: float | None = None,
        replace: bool = False,
    ) -> Ingested:
        """Read files, folders and URLs, find their stories and store them.

        `columns` names unusual columns, as in `{"title": "Kopf"}`. A source that cannot be used
        raises an error after the others have been stored.
        """
        if not sources or not all(isinstance(source, str | PathLike) for source in sources):
            raise InputError('Name files, folders or URLs, as in news.ingest("a.csv", "b.rss").')
        choices = CollectionOptions(timezone, cadence, window, granularity)
        options = ReadOptions("UTC", day_first, tuple((columns or {}).items()))
        paths = [fspath(source) for source in sources]
        report = ingest(self._graph, paths, collection, choices, options, replace_pages=replace)
        if report.failures:
            stored = ["The other sources were stored."] * bool(report.tallies)
            raise InputError("\n".join([*map(str, report.failures), *stored]))
        return Ingested(report.tallies, report.skipped)

    def query(self, graphql: str, /, **variables: Any) -> Row:
        """The `data` of a GraphQL query or mutation."""
        return dict(client.asker(self._graph)(graphql, **variables))

    def cypher(self, statement: str, /, **parameters: Any) -> list[Row]:
        """The rows of a Cypher statement that only reads."""
        return list(native(self._graph.read(statement, **parameters)))

    def rows(self, what: str, **options: Any) -> list[Row]:
        """What `storyline export` would write, ready for `pandas.DataFrame`."""
        asked = exports.wanted(what, options.items())
        with self._graph.still():
            return list(exports.tabled(exports.make(self._graph, asked)).records())

    def timeline(
        self,
        saga: str | None = None,
        *,
        collection: str | None = None,
        since: Day = None,
        until: Day = None,
        limit: int | None = 10,
        **subject: Any,
    ) -> list[Row]:
        """The developments that matter most, in order; with `limit=None`, all of them.

        `saga` is words to find one by, or its id or a chain's. In its place may stand any other
        subject, such as `entity="Norvik Bank"`.
        """
        ask = client.asker(self._graph)
        if saga and subject:
            raise InputError("A timeline has one subject; give a saga or another, not both.")
        days = exports.wanted("stories", {"since": since, "until": until}.items())
        chosen = collection_named(self._graph.read, collection)
        during = period(days.span(chosen.timezone))
        if saga is None:
            return timeline_queries.of_subject(ask, subject or None, chosen.name, during, limit)[0]
        found = timeline_queries.find_sagas(
            ask, saga, chosen.name, during, elsewhere=not collection
        )[0]
        during = period(days.span(timezone(self._graph, found["collection"])))
        return timeline_queries.of_saga(ask, found["id"], during, limit)[0]

    def saga(self, saga: str, *, since: Day = None, until: Day = None) -> nx.DiGraph:
        """A saga's chains, with an edge from each to those that it led to."""
        return self._drawn("saga", saga=saga, since=since, until=until)

    def lineage(
        self, chain: str, *, condensed: bool = False, since: Day = None, until: Day = None
    ) -> nx.DiGraph:
        """A chain's snapshots and links; `condensed`, with each unchanged run as one node."""
        return self._drawn("lineage", chain=chain, condensed=condensed, since=since, until=until)

    def stories(
        self,
        *,
        collection: str | None = None,
        since: Day = None,
        until: Day = None,
        limit: int | None = None,
    ) -> nx.Graph:
        """A period's top chains, joined by resurgence, shared entities and themes."""
        return self._drawn("stories", collection=collection, since=since, until=until, limit=limit)

    def network(
        self,
        entity: str | None = None,
        *,
        collection: str | None = None,
        since: Day = None,
        until: Day = None,
        limit: int | None = None,
    ) -> nx.Graph:
        """An entity's neighbourhood, or a period's top entities, joined by shared chains."""
        return self._drawn(
            "network", entity=entity, collection=collection, since=since, until=until, limit=limit
        )

    def export(self, what: str, path: Place, **options: Any) -> None:
        """Write a table or a graph, and its manifest. The extension sets the format."""
        exports.export(self._graph, exports.wanted(what, options.items()), Path(path), None)

    def _drawn(self, what: str, **options: Any) -> nx.Graph:
        asked = exports.wanted(what, options.items())
        with self._graph.still():
            drawn: nx.Graph = exports.make(self._graph, asked)
        # networkx's writers refuse an attribute that is a dict or a list.
        del drawn.graph["query"], drawn.graph["legend"]
        return drawn
