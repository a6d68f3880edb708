"""Stored topics and dossiers in GraphQL."""

from dataclasses import asdict
from typing import Annotated

import strawberry

from storyline import model
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import Category
from storyline.api.schema.attention.subjects import (
    Counted,
    Measured,
    Within,
    checked_window,
    collection_named,
    question,
    rules,
)
from storyline.api.schema.attention.topic_days import Episode, TopicDay, days_of, episodes_of
from storyline.api.schema.fields import about, argument, present, resolver
from storyline.api.schema.paging import After, Connection, First, connect, page_size
from storyline.api.schema.stories.articles import Article
from storyline.api.schema.stories.chains import Chain
from storyline.errors import InputError
from storyline.graph import collections, definitions
from storyline.graph.connection import Run
from storyline.graph.queries import articles, chains
from storyline.jobs.edit import definitions as defining
from storyline.jobs.pipeline.stages.topic_days import attention_to
from storyline.services import entity_lookup
from storyline.services.calendar import Calendar, calendars
from storyline.services.hotness import Attention, suggest_terms
from storyline.services.subjects import finder, select

Name = Annotated[str, argument("Its name; case makes no difference.")]


@strawberry.type(description="A stored term list, measured again at every ingest.")
class Topic:
    name: str = about("Its name; case makes no difference.")
    collection: str = about("Its collection's name.")
    terms: list[str] = about("Its words and phrases.")
    metric: model.Metric = about("How its limits are set.")
    window: int = about("The days of history.")
    title_weight: float = about("α, for each match in a title.")
    summary_weight: float = about("β, for each match in a summary.")
    threshold: float = about("The score that an article must exceed.")
    fewest_per_outlet: int = about("An outlet's fewest articles on a day, for it to count.")
    titles_only: bool = about("Whether summaries are ignored.")
    panel: list[str] | None = about("The only outlets that count, if it is limited to some.")
    categories: list[Category] | None = about("The only categories that count, if it has any.")
    stored: strawberry.Private[model.Topic]

    @resolver("Its daily hotness, measured with its stored settings.")
    async def days(self, info: Info) -> list[TopicDay]:
        return days_of(await info.context.read(_attention, self))

    @resolver("Its runs of hot days.")
    async def episodes(self, info: Info) -> list[Episode]:
        return episodes_of(await info.context.read(_attention, self))


def _topic(collection: str, stored: model.Topic) -> Topic:
    return Topic(
        name=stored.name,
        collection=collection,
        terms=list(stored.terms),
        metric=stored.metric,
        window=stored.window,
        stored=stored,
        **asdict(stored.rules),
    )


def _attention(run: Run, topic: Topic) -> Attention:
    return attention_to(
        run, Calendar.load(run, collections.named(run, topic.collection)), topic.stored
    )


@strawberry.type(description="A word that is unusually common in a topic's articles.")
class SuggestedTerm:
    term: str = about("As it is most often spelled.")
    article_count: int = about("The articles that have it, of up to 1,000 on the topic.")
    lift: float = about("Its share of those over its share of a sample of all others.")


def _list(description: str) -> list[str]:
    field: list[str] = strawberry.field(default_factory=list, description=description)
    return field


@strawberry.type(description="The articles of any of these.")
class Selection:
    sagas: list[str] = _list("Sagas' ids.")
    developments: list[str] = _list("Developments' ids.")
    chains: list[str] = _list("Chains' ids.")
    themes: list[str] = _list("Themes' ids.")
    entities: list[str] = _list("Entities' names.")
    searches: list[str] = _list("Searches; a match has all of a search's bare words.")
    terms: list[str] = _list("The terms of one topic.")
    articles: list[str] = _list("Articles' ids or URLs.")


@strawberry.input(description="The articles of any of these.")
class SelectionInput(Selection):
    pass


@strawberry.type(
    description="A saved, named set of sagas, chains, entities and searches, with exclusions."
)
class Dossier:
    name: str = about("Its name; case makes no difference.")
    collection: str = about("Its collection's name.")
    included: Selection = about("What is in it.")
    excluded: Selection = about("What is left out, even so.")
    stored: strawberry.Private[model.Dossier]

    @resolver("Its articles, newest first.")
    async def articles(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Article]:
        listing = articles.with_ids(await info.context.read(_article_ids, self))
        return await connect(info, Article, listing, first, after)

    @resolver("The chains that have any of its articles, the most salient first.")
    async def chains(
        self, info: Info, first: First = None, after: After = None
    ) -> Connection[Chain]:
        found = chains.of_articles(await info.context.read(_article_ids, self))
        return await connect(info, Chain, chains.narrowed(found, self.collection), first, after)


def _dossier(run: Run, collection: str, name: str) -> Dossier:
    stored = definitions.named(run, model.Dossier, collection, name)
    included, excluded = (
        Selection(
            **asdict(part)
            | {"entities": [entity_lookup.current_name(run, id) for id in part.entities]}
        )
        for part in (stored.included, stored.excluded)
    )
    return Dossier(
        name=name, collection=collection, included=included, excluded=excluded, stored=stored
    )


def _article_ids(run: Run, dossier: Dossier) -> tuple[str, ...]:
    return tuple(hit[0] for hit in select(finder(run, dossier.collection), dossier.stored))


async def _collection_name(info: Info, collection: str | None) -> str:
    return (await info.context.read(collection_named, collection)).name


@strawberry.type
class DefinitionQuery:
    @resolver("A stored topic.")
    async def topic(self, info: Info, name: Name, collection: Within = None) -> Topic:
        collection = await _collection_name(info, collection)
        return _topic(
            collection, await info.context.read(definitions.named, model.Topic, collection, name)
        )

    @resolver("A collection's stored topics.")
    async def topics(self, info: Info, collection: Within = None) -> list[Topic]:
        collection = await _collection_name(info, collection)
        found = await info.context.read(definitions.all_of, model.Topic, collection)
        return [_topic(collection, topic) for topic in found.values()]

    @resolver("Further terms for a stored or ad hoc topic, from the articles that are on it.")
    async def suggested_terms(
        self, info: Info, subject: Measured, collection: Within = None, first: First = None
    ) -> list[SuggestedTerm]:
        asked = await info.context.read(question, collection, subject, None, base=model.Rules())
        if not (terms := asked.subject.included.terms):
            raise InputError("Terms are suggested for a topic; give its terms or its name.")
        name = asked.calendar.collection.name
        found = await info.context.read(suggest_terms, name, terms, asked.rules, page_size(first))
        return [SuggestedTerm(term=term, article_count=n, lift=lift) for term, n, lift in found]

    @resolver("A dossier.")
    async def dossier(self, info: Info, name: Name, collection: Within = None) -> Dossier:
        collection = await _collection_name(info, collection)
        return await info.context.read(_dossier, collection, name)

    @resolver("A collection's dossiers.")
    async def dossiers(self, info: Info, collection: Within = None) -> list[Dossier]:
        collection = await _collection_name(info, collection)
        found = await info.context.read(definitions.all_of, model.Dossier, collection)
        return [await info.context.read(_dossier, collection, name) for name in found]


@strawberry.type
class DefinitionMutation:
    @resolver("Store a topic, in place of any of that name, and measure it.")
    async def save_topic(
        self,
        info: Info,
        name: Name,
        terms: Annotated[list[str], argument("Its words and phrases.")],
        collection: Within = None,
        metric: Annotated[model.Metric, argument("How limits are set.")] = model.Metric.CALIBRATED,
        window: Annotated[int, argument("The days of history.")] = model.WINDOW,
        counting: Counted = None,
    ) -> Topic:
        collection = await _collection_name(info, collection)
        calendar = present(await info.context.load(calendars, collection))
        counted = await info.context.read(rules, calendar, counting, model.Rules())
        topic = model.Topic(name, tuple(terms), counted, metric, checked_window(window))
        await info.context.write(defining.save_topic, collection, topic)
        return _topic(collection, topic)

    @resolver("Delete a topic, and return its name.")
    async def delete_topic(self, info: Info, name: Name, collection: Within = None) -> str:
        await info.context.write(
            defining.delete, model.Topic, await _collection_name(info, collection), name
        )
        return name

    @resolver("Store a dossier, in place of any of that name.")
    async def save_dossier(
        self,
        info: Info,
        name: Name,
        included: Annotated[SelectionInput, argument("What is in it.")],
        excluded: Annotated[SelectionInput | None, argument("What is left out, even so.")] = None,
        collection: Within = None,
    ) -> Dossier:
        collection = await _collection_name(info, collection)
        parts = (
            model.Selection(**{key: tuple(values) for key, values in vars(part).items()})
            for part in (included, excluded or SelectionInput())
        )
        await info.context.write(defining.save_dossier, collection, name, model.Dossier(*parts))
        return await info.context.read(_dossier, collection, name)

    @resolver("Delete a dossier, and return its name.")
    async def delete_dossier(self, info: Info, name: Name, collection: Within = None) -> str:
        await info.context.write(
            defining.delete, model.Dossier, await _collection_name(info, collection), name
        )
        return name
