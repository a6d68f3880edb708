"""Follows and their alerts in GraphQL."""

from datetime import datetime
from typing import Annotated

import strawberry

from storyline.api.alert_feed import atom_feed as atom_feed
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import CollectionName, Id
from storyline.api.schema.attention.subjects import Within, collection_named
from storyline.api.schema.fields import Choices, about, argument, build, described, each, resolver
from storyline.api.schema.paging import After, Connection, First, connect
from storyline.api.schema.stories.articles import Article, load_chain
from storyline.api.schema.stories.chains import Chain
from storyline.api.schema.stories.developments import Development, load_development
from storyline.graph import alerts
from storyline.graph.queries import articles
from storyline.jobs.edit import definitions
from storyline.jobs.pipeline.stages.alerts import follows

described(
    definitions.FollowKind,
    "What can be followed.",
    TOPIC="A stored topic.",
    ENTITY="An entity.",
    SAGA="A saga.",
    CHAIN="A chain.",
    SEARCH="A search.",
    DOSSIER="A dossier.",
)


@strawberry.enum(description="What an alert reports.")
class AlertKind(Choices):
    HOT = "hot", "A topic or entity turned hot."
    ARTICLES = "articles", "A subject has new articles."
    DEVELOPMENT = "development", "Something new happened in a saga."
    SPLIT = "split", "A chain split."
    MERGE = "merge", "A chain merged."
    RESURGENCE = "resurgence", "A chain came back."


@strawberry.type(description="Something that raises alerts.")
class Follow:
    id: strawberry.ID = about("Pass this to `unfollow`.")
    collection: str = about("Its collection's name.")
    kind: definitions.FollowKind = about("What sort of thing is followed.")
    target: str = about("Its current name, a saga's or chain's id, or the search.")


@strawberry.type(description="News of something that is followed.")
class Alert:
    id: strawberry.ID = about("The same in every delivery, so that receivers can drop repeats.")
    kind: AlertKind = about("What happened.")
    title: str = about("What happened, in words.")
    collection: str = about("Its collection's name.")
    subject: str = about("What was followed, as `kind:target`.")
    raised: datetime = about("When it was raised.")
    delivered: datetime | None = about("When the webhook accepted it.")
    attempts: int = about("The times that it has been posted.")
    problem: str | None = about("Why the last attempt failed.")
    chain_id: strawberry.Private[str | None]
    development_id: strawberry.Private[str | None]
    article_ids: strawberry.Private[list[str]]

    @resolver(
        "The chain that split, merged or came back, drove the hot day or has the development."
    )
    async def chain(self, info: Info) -> Chain | None:
        return await load_chain(info, self.chain_id)

    @resolver("What happened in a followed saga.")
    async def development(self, info: Info) -> Development | None:
        return await load_development(info, self.development_id)

    @resolver("A digest's newest 100 articles, or a development's reports when it was raised.")
    async def articles(self, info: Info) -> list[Article]:
        return each(Article, await info.context.load_all(articles.by_id, self.article_ids))


@strawberry.type
class AlertQuery:
    @resolver("All that is followed.")
    async def follows(self, info: Info) -> list[Follow]:
        return each(Follow, await info.context.read(follows))

    @resolver("Alerts, newest first.")
    async def alerts(
        self,
        info: Info,
        collection: CollectionName = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Alert]:
        await info.context.check_collection(collection)
        return await connect(info, Alert, alerts.listing(collection), first, after)


@strawberry.type
class AlertMutation:
    @resolver("Raise alerts for something from now on.")
    async def follow(
        self,
        info: Info,
        kind: Annotated[definitions.FollowKind, argument("What sort of thing.")],
        target: Annotated[str, argument("Its name, its id, or the search.")],
        collection: Within = None,
    ) -> Follow:
        chosen = await info.context.read(collection_named, collection)
        id = await info.context.write(definitions.follow, chosen.name, kind, target)
        return next(build(Follow, f) for f in await info.context.read(follows) if f["id"] == id)

    @resolver("Stop following something, and return the id.")
    async def unfollow(self, info: Info, id: Id) -> strawberry.ID:
        await info.context.write(definitions.unfollow, id)
        return id
