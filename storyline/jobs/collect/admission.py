"""Decide which readings their collections can take, before any is stored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from storyline.errors import InputError
from storyline.graph import articles, collections, editions
from storyline.graph.connection import Graph
from storyline.ingest import Reading
from storyline.jobs.collect.report import Report
from storyline.jobs.collect.slices import Kept
from storyline.jobs.collection_options import CollectionOptions

# For each time, where its page came from and the base ids of its articles.
type _Pages = dict[datetime, tuple[str, set[str]]]


class Admission:
    def __init__(self, graph: Graph, choices: CollectionOptions, replace_pages: bool) -> None:
        self.targets = collections.all_collections(graph.read)  # with those still to be made
        self.refused: dict[int, InputError] = {}
        self._graph = graph
        self._choices = choices
        self._replace_pages = replace_pages
        self._pages: defaultdict[str, _Pages] = defaultdict(dict)

    def check(self, position: int, parts: Sequence[Kept], report: Report) -> Iterator[Reading]:
        """A source's parts as its collection takes them; none if it is refused, or has nothing."""
        if first := self._check_first(position, parts[0](), report):
            yield first
            yield from (load() for load in parts[1:])

    def _check_first(self, position: int, reading: Reading, report: Report) -> Reading | None:
        name, plain = reading.collection, not reading.editions
        if not reading.articles:
            report.add(reading)
            return None
        if name not in self.targets:
            self.targets[name] = self._choices.new_collection(name, tracked=plain)
        target = self.targets[name]
        if fits := plain == bool(target.tracking) or reading.also_plain:
            self._choices.check(target)
        try:
            if not fits:
                raise _wrong_kind(reading)
            if not (target.tracking or self._replace_pages):
                _check_pages(self._graph, reading, self._pages[name])
        except InputError as error:
            self.refused[position] = error
            report.failures.append(error)
            return None
        report.add(reading)
        return replace(reading, editions=()) if target.tracking else reading


def _wrong_kind(reading: Reading) -> InputError:
    kinds = "front pages", "plain articles"
    brings, holds = kinds if reading.editions else reversed(kinds)
    return InputError(
        f'{reading.source} has {brings}, and the collection "{reading.collection}" holds {holds}; '
        "name another with --collection."
    )


def _check_pages(graph: Graph, reading: Reading, pages: _Pages) -> None:
    """Refuse a page that shares no article with the one for its time: it is another site's."""
    run, name = graph.read, reading.collection
    base_ids = {article.id: article.base_id for article in reading.articles}
    offered = {edition.at: edition for edition in reading.editions}
    digests = editions.digests(run, name, offered.keys() - pages.keys())
    differing = (at for at, digest in digests.items() if digest != offered[at].digest)
    for old in editions.load(run, name, differing):
        listed = articles.by_id(run, old.articles).values()
        pages[old.at] = f'the collection "{name}"', {i for a in listed for i in (a.id, a.base_id)}

    listing = {at: {base_ids[id] for id in new.articles} for at, new in offered.items()}
    for at in sorted(listing.keys() & pages.keys()):
        holder, held = pages[at]
        if held.isdisjoint(listing[at]):
            raise InputError(
                f"{reading.source} has a page for {at:%Y-%m-%d %H:%M} UTC that shares no article "
                f"with the one in {holder}; name another collection with --collection, or ingest "
                "it alone with --replace."
            )
    pages |= {at: (reading.source, listing[at]) for at in listing.keys() - pages.keys()}
