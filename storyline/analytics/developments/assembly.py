"""From sagas' events to developments with ids, and the summaries of their chains."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from storyline.analytics.developments.chain_summaries import summarise
from storyline.analytics.developments.clocks import Clocks, Lead, leads
from storyline.analytics.developments.dating import develop, reports_of, source_count
from storyline.analytics.developments.silences import Gaps
from storyline.model import Article, DayCount
from storyline.model.developments import ChainSummary, Development, Member, Piece

SOLE_OUTLET_SHARE = 0.9


@dataclass(frozen=True)
class SagaEvents:
    """Some of a saga's articles, in time order, and the events that they are about."""

    saga: str
    members: Sequence[Member]
    articles: Mapping[str, Article]
    events: Sequence[tuple[Piece, ...]]


@dataclass(frozen=True)
class Setting:
    """What developments depend on in the rest of their collection."""

    tracked: bool
    min_sources: int
    clocks: Clocks
    gaps: Gaps


def sources_needed(days: Iterable[DayCount]) -> int:
    """Two outlets make a development, or one where it has nearly all the collection's articles."""
    totals: Counter[str] = Counter()
    for day in days:
        totals.update(day.counts)
    return 1 if max(totals.values(), default=0) >= SOLE_OUTLET_SHARE * totals.total() else 2


def leads_in(sagas: Iterable[SagaEvents]) -> Iterator[Lead]:
    for saga in sagas:
        for pieces in saga.events:
            reports = reports_of(pieces, saga.articles)
            yield from ((reports[0].at, *lead) for lead in leads(reports).items())


def developments_of(saga: SagaEvents, setting: Setting) -> dict[int, Development]:
    """The events that enough outlets report, by position.

    On an aggregator's pages, a development weighs the salience that the editors gave its articles,
    and the titles that they gave more are preferred.
    """
    listings = defaultdict(list)
    for member in saga.members:
        listings[member.article].append(member)

    def by_salience(piece: Piece) -> Piece:
        salience = sum(member.salience for member in listings[piece.article])
        return replace(piece, headline_score=round(piece.headline_score * (salience + 0.01), 6))

    found = {}
    for index, pieces in enumerate(saga.events):
        if source_count(reports_of(pieces, saga.articles)) >= setting.min_sources:
            scored = pieces if setting.tracked else [by_salience(piece) for piece in pieces]
            bare = develop(saga.saga, scored, saga.articles, setting.clocks, setting.gaps)
            members = [member for piece in pieces for member in listings[piece.article]]
            chains = Counter(member.chain for member in members if member.chain)
            weight = bare.weight if setting.tracked else round(sum(m.salience for m in members), 3)
            chain = max(chains, key=chains.__getitem__, default=None)
            found[index] = replace(bare, chain=chain, weight=weight)
    return found


def chain_summaries(
    saga: SagaEvents, ids: Mapping[int, str], setting: Setting
) -> dict[str, ChainSummary]:
    """By chain. `ids` names the events that are developments. Editors' headlines are kept."""
    places = {p.article: (index, p) for index, pieces in enumerate(saga.events) for p in pieces}
    articles: defaultdict[str, list[Article]] = defaultdict(list)
    events: defaultdict[str, dict[int, list[Piece]]] = defaultdict(dict)
    for member in saga.members:
        if member.chain:
            articles[member.chain].append(saga.articles[member.article])
            if member.article in places:
                index, piece = places[member.article]
                events[member.chain].setdefault(index, []).append(piece)
    dated = partial(
        develop, saga.saga, articles=saga.articles, clocks=setting.clocks, gaps=setting.gaps
    )
    found = {chain: summarise(its, events[chain], ids, dated) for chain, its in articles.items()}
    return found if setting.tracked else {c: replace(s, headline=None) for c, s in found.items()}
