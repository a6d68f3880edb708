"""Following and alerts, in GraphQL and as an Atom feed."""

from datetime import UTC, datetime
from enum import StrEnum
from html import escape
from typing import Annotated
from xml.etree import ElementTree

import strawberry

from storyline.api.execution.context import Info
from storyline.api.schema.attention.subjects import Within, collection_named
from storyline.api.schema.fields import (
    CollectionName,
    Id,
    about,
    argument,
    build,
    described,
    each,
    resolver,
)
from storyline.api.schema.paging import After, Connection, First, connect
from storyline.api.schema.stories.articles import Article, load_chain
from storyline.api.schema.stories.chains import Chain
from storyline.graph import alerts
from storyline.graph.connection import Run
from storyline.graph.queries import articles
from storyline.graph.queries.listing import pages
from storyline.jobs.edit import definitions
from storyline.jobs.pipeline.stages.alerts import follows
from storyline.jobs.webhook import message

_IN_FEED = 50

described(
    definitions.FollowKind,
    "What can be followed.",
    TOPIC="A stored topic.",
    ENTITY="An entity.",
    CHAIN="A chain.",
    SEARCH="A search.",
    DOSSIER="A dossier.",
)


class AlertKind(StrEnum):
    HOT = "hot"
    ARTICLES = "articles"
    SPLIT = "split"
    MERGE = "merge"
    RESURGENCE = "resurgence"


described(
    AlertKind,
    "What an alert tells of.",
    HOT="A topic or entity turned hot.",
    ARTICLES="A subject has new articles.",
    SPLIT="A chain split.",
    MERGE="A chain merged.",
    RESURGENCE="A chain came back.",
)


@strawberry.type(description="Something that raises alerts.")
class Follow:
    id: strawberry.ID = about("Pass this to `unfollow`.")
    collection: str = about("Its collection's name.")
    kind: definitions.FollowKind = about("What sort of thing is followed.")
    target: str = about("Its current name, a chain's id, or the search.")


@strawberry.type(description="News of something that is followed.")
class Alert:
    id: strawberry.ID = about("The same in every delivery, so that repeats can be told.")
    kind: AlertKind = about("What happened.")
    title: str = about("The same in words.")
    collection: str = about("Its collection's name.")
    subject: str = about("What was followed, as `kind:target`.")
    raised: datetime = about("When it was raised.")
    delivered: datetime | None = about("When the webhook took it.")
    attempts: int = about("The times that it has been posted.")
    problem: str | None = about("Why the last attempt failed.")
    chain_id: strawberry.Private[str | None]
    article_ids: strawberry.Private[list[str]]

    @resolver("The chain that took a turn, or that drove the hot day.")
    async def chain(self, info: Info) -> Chain | None:
        return await load_chain(info, self.chain_id)

    @resolver("A digest's newest 100 articles.")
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
        own = await info.context.read(collection_named, collection)
        id = await info.context.write(definitions.follow, own.name, kind, target)
        return next(build(Follow, f) for f in await info.context.read(follows) if f["id"] == id)

    @resolver("Stop following something, and return the id.")
    async def unfollow(self, info: Info, id: Id) -> strawberry.ID:
        await info.context.write(definitions.unfollow, id)
        return id


def atom_feed(run: Run) -> bytes:
    """The newest alerts."""
    found = [
        message(run, row) for _, row in pages(run, [""], alerts.listing(None), _IN_FEED, None)[""]
    ]

    def add(parent: ElementTree.Element, **texts: str) -> None:
        for tag, text in texts.items():
            ElementTree.SubElement(parent, tag).text = text

    feed = ElementTree.Element("feed", xmlns="http://www.w3.org/2005/Atom")
    updated = found[0]["raised"] if found else datetime.now(UTC).isoformat()
    add(feed, id="urn:storyline:alerts", title="Storyline alerts", updated=updated)
    add(ElementTree.SubElement(feed, "author"), name="Storyline")
    for alert in found:
        entry = ElementTree.SubElement(feed, "entry")
        add(
            entry,
            id=f"urn:storyline:alert:{alert['id']}",
            title=alert["title"],
            updated=alert["raised"],
        )
        items = "".join(
            f'<li><a href="{escape(a["url"])}">{escape(a["title"])}</a></li>'
            if a["url"]
            else f"<li>{escape(a['title'])}</li>"
            for a in alert["articles"]
        )
        content = ElementTree.SubElement(entry, "content", type="html")
        content.text = (
            f"<ul>{items}</ul>" if items else f"<p>Chain {alert['chain'] or 'unknown'}</p>"
        )
    body: bytes = ElementTree.tostring(feed, "utf-8", xml_declaration=True)
    return body
