"""Users' corrections in GraphQL."""

from datetime import datetime
from typing import Annotated

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.arguments import ChainId, CollectionName, Id, SagaId
from storyline.api.schema.fields import Choices, about, argument, build, each, resolver
from storyline.api.schema.stories.articles import (
    Article,
    ArticleRef,
    load_article,
    load_chain,
    load_saga,
)
from storyline.api.schema.stories.chains import Chain
from storyline.api.schema.stories.sagas import Saga
from storyline.graph.queries import collections
from storyline.jobs.edit import corrections as correct
from storyline.jobs.edit import sagas as correct_sagas

Title = Annotated[str, argument("The new title.")]


@strawberry.enum(description="What a user did.")
class CorrectionKind(Choices):
    MERGE = "merge", "Made one chain of two."
    MOVE = "move", "Moved an article to a chain."
    DETACH = "detach", "Took an article out of its chains."
    RETITLE = "retitle", "Gave a chain a headline."
    MERGE_SAGAS = "merge_sagas", "Made one saga of two."
    SEPARATE_CHAIN = "separate_chain", "Took a chain out of its saga."
    RETITLE_SAGA = "retitle_saga", "Gave a saga a title."


@strawberry.type(description="A user's correction. It holds through later ingests and rebuilds.")
class Correction:
    id: strawberry.ID = about("Pass this to `undoCorrection`.")
    kind: CorrectionKind = about("What was done.")
    collection: str = about("Its collection's name.")
    made: datetime = about("When it was made.")
    title: str | None = about("The title that was given, if one was.")
    article_id: strawberry.Private[str | None]
    chain_id: strawberry.Private[str | None]

    @resolver("The article that was moved or detached.")
    async def article(self, info: Info) -> Article | None:
        return await load_article(info, self.article_id)

    @resolver("The chain that was corrected or moved to; for a saga, the chain that stands for it.")
    async def chain(self, info: Info) -> Chain | None:
        return await load_chain(info, self.chain_id)

    @resolver("That chain's saga.")
    async def saga(self, info: Info) -> Saga | None:
        return await load_saga(info, self.chain_id)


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

    @resolver("Give a chain a headline.")
    async def retitle_chain(self, info: Info, chain: ChainId, title: Title) -> Correction:
        return await _correction(
            info, await info.context.write(correct.retitle_chain, chain, title)
        )

    @resolver("Make one saga of two. Both ids keep resolving.")
    async def merge_sagas(self, info: Info, one: SagaId, other: SagaId) -> Correction:
        ids = [await _saga_id(info, id) for id in (one, other)]
        return await _correction(info, await info.context.write(correct_sagas.merge_sagas, *ids))

    @resolver("Take a chain out of its saga.")
    async def detach_chain(self, info: Info, chain: ChainId) -> Correction:
        return await _correction(info, await info.context.write(correct_sagas.detach_chain, chain))

    @resolver("Give a saga a title.")
    async def retitle_saga(self, info: Info, saga: SagaId, title: Title) -> Correction:
        id = await info.context.write(correct_sagas.retitle_saga, await _saga_id(info, saga), title)
        return await _correction(info, id)

    @resolver("Undo a correction, and return its id.")
    async def undo_correction(self, info: Info, id: Id) -> strawberry.ID:
        await info.context.write(correct.undo, id)
        return id


async def _saga_id(info: Info, id: str) -> str:
    saga = await load_saga(info, id)
    return saga.id if saga else id


async def _correction(info: Info, id: str) -> Correction:
    [row] = await info.context.read(collections.corrections, id=id)
    return build(Correction, row)
