"""Who broke which stories, in GraphQL."""

from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import Categories, CollectionName, Period, category_values, span
from storyline.api.schema.fields import about, argument, each, present, resolver
from storyline.api.schema.stories.articles import Article, load_article
from storyline.graph.queries import chains


@strawberry.type(description="When an outlet first reported a story.")
class Arrival:
    outlet: str = about("The outlet's domain.")
    first: bool = about("Whether no other outlet is known to have been earlier.")
    tied: bool = about("Whether it shares first place, as when times are known only to the day.")
    lag_hours: float | None = about(
        "How long after the first report; 0 if it was first. Null where a feed had a gap, its "
        "clock is in doubt, or it did not report the main development."
    )
    article_count: int = about("Its articles on the story.")
    article_id: strawberry.Private[str]

    @resolver("Its first article on the story.")
    async def article(self, info: Info) -> Article:
        return present(await load_article(info, self.article_id))


@strawberry.type(description="How early an outlet was on the stories that others reported too.")
class OutletRecord:
    outlet: str = about("The outlet's domain.")
    chain_count: int = about("Chains that it shares with another outlet.")
    first_count: int = about("Those that it alone was first to report.")
    tie_count: int = about("Those where it tied for first.")
    median_lag_hours: float | None = about(
        "Its median lag on all of them, with 0 where it was first."
    )


@strawberry.type
class OutletQuery:
    @resolver("Each outlet's record, the most often first at the top.")
    async def outlets(
        self,
        info: Info,
        collection: CollectionName = None,
        began: Annotated[Period | None, argument("Only on chains begun then.")] = None,
        categories: Categories = None,
    ) -> list[OutletRecord]:
        await info.context.check_collection(collection)
        listing = chains.narrowed(chains.listing(), collection, began=span(began))
        listing = listing.in_categories(category_values(categories))
        return each(OutletRecord, await info.context.read(chains.outlet_records, listing))
