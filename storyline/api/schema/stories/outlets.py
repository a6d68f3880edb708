"""An outlet's first report of a chain or a development, in GraphQL."""

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.fields import about, present, resolver
from storyline.api.schema.stories.articles import Article, load_article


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
