"""What led to what, in GraphQL: the edges between the chains of a saga."""

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.fields import Choices, about, present, resolver
from storyline.api.schema.stories.articles import LazyChain, load_chain


@strawberry.enum(description="How a later chain follows an earlier one.")
class RelationKind(Choices):
    SEQUEL = "sequel", "It carries the story on."
    OFFSHOOT = "offshoot", "It is a side branch, begun while the earlier one ran on."
    RESURGENCE = "resurgence", "It brings the story back after the earlier one had died."


@strawberry.enum(description="Where a related chain stands in time.")
class RelationDirection(Choices):
    EARLIER = "earlier", "It led to this chain."
    LATER = "later", "This chain led to it."


@strawberry.type(description="A chain of the same saga, with the edge that leads to it.")
class RelatedChain:
    direction: RelationDirection = about("Which of the two led to the other.")
    kind: RelationKind = about("How the later follows the earlier.")
    score: float = about("The confidence that they are one story: 0 to 1.")
    terms: list[str] = about("Evidence: the names and words that they share, strongest first.")
    chain_id: strawberry.Private[str]

    @resolver("The other chain.")
    async def chain(self, info: Info) -> LazyChain:
        return present(await load_chain(info, self.chain_id))
