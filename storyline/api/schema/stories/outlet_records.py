"""How often each outlet was first, in GraphQL."""

from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import Categories, Period, category_values, span
from storyline.api.schema.fields import about, argument, each, resolver
from storyline.api.schema.stories.developments import About, InCollection, subject_listing
from storyline.graph.queries import developments


@strawberry.type(description="How early an outlet was on the developments that others reported.")
class OutletRecord:
    outlet: str = about("The outlet's domain.")
    development_count: int = about("Developments that it and another outlet reported.")
    chain_count: int = about("The chains that those are in.")
    first_count: int = about("The developments that it alone was first to report.")
    tie_count: int = about("Those where it tied for first.")
    median_lag_hours: float | None = about("The median of its known lags, with 0 for a first.")


@strawberry.type
class OutletQuery:
    @resolver("Each outlet's record, the most often first at the top.")
    async def outlets(
        self,
        info: Info,
        collection: InCollection = None,
        began: Annotated[Period | None, argument("Only on developments of that time.")] = None,
        categories: Categories = None,
        subject: About = None,
    ) -> list[OutletRecord]:
        await info.context.check_collection(collection)
        listing = await info.context.read(subject_listing, subject, collection, span(began))
        listing = developments.in_categories(listing, category_values(categories))
        return each(OutletRecord, await info.context.read(developments.outlet_records, listing))
