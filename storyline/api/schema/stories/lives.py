"""Resurgence in GraphQL: the chains that a chain revives, or that revive it."""

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.fields import about, present, resolver
from storyline.api.schema.stories.articles import LazyChain, load_chain


@strawberry.type(
    description="An earlier or later chain of the same story, with the resurgence that leads to it."
)
class Life:
    score: float = about("The confidence that the later chain revives the earlier: 0 to 1.")
    terms: list[str] = about("Evidence: the names and words that they share, strongest first.")
    shared_articles: int = about("Evidence: the articles that they share.")
    gap_hours: float = about("How long the story was dead.")
    chain_id: strawberry.Private[str]

    @resolver("The earlier or later chain.")
    async def chain(self, info: Info) -> LazyChain:
        return present(await load_chain(info, self.chain_id))
