"""Sources and their health in GraphQL."""

from collections.abc import Iterable
from dataclasses import fields, replace
from datetime import datetime
from typing import Annotated

import strawberry

from storyline import model
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import CollectionName
from storyline.api.schema.fields import about, argument, described, resolver
from storyline.graph import sources
from storyline.jobs.collect.sources import add_sources, remove_source
from storyline.redaction import redact_address

described(
    model.Health,
    "How the polling of a source is going.",
    name="SourceHealth",
    NEW="It has yet to be polled.",
    OK="It works.",
    QUIET="It answers, but has had no news for far longer than usual.",
    OVERDUE="Its next poll is over two intervals late, so `storyline watch` is not running.",
    FAILING="It cannot be fetched.",
    UNREADABLE="It answers with something that is not news.",
)


@strawberry.type(description="A feed or front page that `storyline watch` polls.")
class Source:
    id: strawberry.ID = about("It stays when the source moves.")
    url: str = about("Its address, after any permanent redirects, with `***` for secrets.")
    name: str = about("From its OPML list, or else its title, or else its host.")
    collection: str = about("Where its news goes.")
    every_minutes: float = about("The time between polls while it works.")
    health: model.Health = about("How its polling is going.")
    problem: str | None = about("Why its last poll failed, or what was wrong with its dates.")
    failures: int = about("Failed polls in a row.")
    last_polled: datetime | None = about("When it was last asked.")
    next_poll: datetime = about("When it is next due.")
    newest: datetime | None = about("The time of its newest article or edition.")


def _redacted(found: Iterable[model.Source]) -> list[Source]:
    shown = (replace(source, url=redact_address(source.url)) for source in found)
    return [Source(**{f.name: getattr(s, f.name) for f in fields(Source)}) for s in shown]


@strawberry.type
class SourceQuery:
    @resolver("The sources, by collection and name.")
    async def sources(self, info: Info, collection: CollectionName = None) -> list[Source]:
        await info.context.check_collection(collection)
        found = await info.context.read(sources.all_sources)
        return _redacted(source for source in found if collection in (None, source.collection))


@strawberry.type
class SourceMutation:
    @resolver("Add a feed, a front page, a site's feed or a preset. It must be on a public host.")
    async def add_source(
        self,
        info: Info,
        url: Annotated[str, argument("An address, or a preset's name.")],
        collection: Annotated[str | None, argument("Where its news goes.")] = None,
        every_minutes: Annotated[float | None, argument("Between polls.")] = None,
    ) -> list[Source]:
        return _redacted(await info.context.write(add_sources, url, collection, every_minutes))

    @resolver("Stop watching the sources with this id or address. Their news stays.")
    async def remove_source(
        self, info: Info, id: Annotated[strawberry.ID, argument("Its id or address.")]
    ) -> list[Source]:
        return _redacted(await info.context.write(remove_source, id))
