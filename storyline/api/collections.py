"""Collections in GraphQL."""

from datetime import datetime

import strawberry

from storyline.api.context import Info
from storyline.api.fields import about, each, resolver
from storyline.graph.queries import articles, chains, collections, editions
from storyline.graph.queries.listing import Listing, counts


@strawberry.type(description="News that is tracked together.")
class Collection:
    name: str = about("Its name.")
    timezone: str = about("The zone in which its days begin.")
    tracked: bool = about("Whether its editions come from the tracker rather than an aggregator.")
    cadence_hours: int | None = about("The time between the tracker's editions.")
    window_hours: int | None = about("How far back each of the tracker's editions looks.")
    granularity: float | None = about("The tracker's granularity, from 0 (coarse) to 1 (fine).")
    lead_weight: float = about("What a lead article counts for in weighted salience.")
    other_weight: float = about("What each other article counts for.")
    optimum: float = about("The cohesiveness that counts most.")

    @resolver("Its first edition's time.")
    async def began(self, info: Info) -> datetime | None:
        return (await info.context.load(editions.ends, self.name, True) or {}).get("at")

    @resolver("Its latest edition's time.")
    async def ended(self, info: Info) -> datetime | None:
        return (await info.context.load(editions.ends, self.name, False) or {}).get("at")

    @resolver("Its articles, in a chain or not.")
    async def article_count(self, info: Info) -> int:
        return await _count(info, articles.narrowed(articles.listing(), self.name))

    @resolver("Its editions.")
    async def edition_count(self, info: Info) -> int:
        return await _count(info, editions.listing(self.name, None, None))

    @resolver("Its chains.")
    async def chain_count(self, info: Info) -> int:
        return await _count(info, chains.narrowed(chains.listing(), self.name))


async def _count(info: Info, listing: Listing) -> int:
    return await info.context.load(counts, "", listing) or 0


@strawberry.type
class CollectionQuery:
    @resolver("Every collection, the one that changed last first.")
    async def collections(self, info: Info) -> list[Collection]:
        return each(Collection, await info.context.read(collections.overview))
