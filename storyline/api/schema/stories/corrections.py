"""Users' corrections in GraphQL."""

from datetime import datetime
from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import ChainId, CollectionName, Id
from storyline.api.schema.fields import Choices, about, argument, build, each, resolver
from storyline.api.schema.stories.articles import Article, ArticleRef, load_article, load_chain
from storyline.api.schema.stories.chains import Chain
from storyline.graph.queries import collections
from storyline.jobs.edit import corrections as correct


@strawberry.enum(description="What a user did.")
class CorrectionKind(Choices):
    MERGE = "merge", "Made one chain of two."
    MOVE = "move", "Moved an article to a chain."
    DETACH = "detach", "Took an article out of its chains."


@strawberry.type(description="A user's correction. It holds through later ingests and rebuilds.")
class Correction:
    id: strawberry.ID = about("Pass this to `undoCorrection`.")
    kind: CorrectionKind = about("What was done.")
    collection: str = about("Its collection's name.")
    made: datetime = about("When it was made.")
    article_id: strawberry.Private[str | None]
    chain_id: strawberry.Private[str | None]

    @resolver("The article that was moved or detached.")
    async def article(self, info: Info) -> Article | None:
        return await load_article(info, self.article_id)

    @resolver("The merged chain, or the one that the article was moved to.")
    async def chain(self, info: Info) -> Chain | None:
        return await load_chain(info, self.chain_id)


@strawberry.type
class CorrectionQuery:
    @resolver("The corrections in force, oldest first.")
    async def corrections(self, info: Info, collection: CollectionName = None) -> list[Correction]:
        await info.context.check_collection(collection)
        return each(Correction, await info.context.read(collections.corrections, collection))


@strawberry.type
class CorrectionMutation:
    @resolver("Make one chain of two. The older id survives.")
    async def merge_chains(self, info: Info, one: ChainId, other: ChainId) -> Correction:
        return await _correction(info, await info.context.write(correct.merge_chains, one, other))

    @resolver("Move an article to a chain of its collection.")
    async def move_article(self, info: Info, article: ArticleRef, to: ChainId) -> Correction:
        return await _correction(info, await info.context.write(correct.move_article, article, to))

    @resolver("Take an article out of its chains. It stays stored.")
    async def detach_article(
        self,
        info: Info,
        article: ArticleRef,
        collection: Annotated[str | None, argument("Needed if it is in several.")] = None,
    ) -> Correction:
        id = await info.context.write(correct.detach_article, article, collection)
        return await _correction(info, id)

    @resolver("Undo a correction, and return its id.")
    async def undo_correction(self, info: Info, id: Id) -> strawberry.ID:
        await info.context.write(correct.undo, id)
        return id


async def _correction(info: Info, id: str) -> Correction:
    [row] = await info.context.read(collections.corrections, id=id)
    return build(Correction, row)
