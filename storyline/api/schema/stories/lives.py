"""A story's earlier and later lives in GraphQL."""

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.fields import about, present, resolver
from storyline.api.schema.stories.articles import LazyChain, load_chain


@strawberry.type(
    description="Another life of a story, with the resurgence that joins it to the life next to "
    "it on the way from the chain that was asked."
)
class Life:
    score: float = about("How sure it is that the later takes up the earlier: 0 to 1.")
    terms: list[str] = about("Evidence: the names and words that they share, strongest first.")
    shared_articles: int = about("Evidence: the articles that they share.")
    gap_hours: float = about("How long the story was dead.")
    chain_id: strawberry.Private[str]

    @resolver("That life.")
    async def chain(self, info: Info) -> LazyChain:
        return present(await load_chain(info, self.chain_id))
