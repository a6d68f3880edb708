"""Recognise the names in new articles, and resolve them story by story."""

from collections.abc import Sequence
from dataclasses import dataclass

from storyline.analytics.entities import Resolved, lookup_keys, resolve
from storyline.graph import entities, mentions
from storyline.jobs.batching import in_batches
from storyline.jobs.pipeline.context import JobContext
from storyline.services import entity_lookup

_SUMMED_AT_ONCE = 20_000


@dataclass(frozen=True)
class _Story:
    chain: str | None  # None for an article in no chain
    articles: Sequence[str]


def start_recognition(context: JobContext) -> list[str]:
    """Set the workers going on the articles that have yet to be read, and give their ids."""
    unread = mentions.unread(context.graph.read)
    context.recogniser.start(context.articles(unread).values())
    return unread


def update_entities(context: JobContext, unread: Sequence[str]) -> None:
    graph = context.graph
    chains = mentions.stories(graph.read, unread)

    # An article is resolved once, with the first story that has it. Lone ones come last, when
    # the stories have shown who is commonly meant by a bare surname.
    resolved = mentions.resolved(graph.read)  # a second pass would know more, and answer otherwise
    stories, seen = [], set[str]().union(*resolved.values())
    for chain, articles in chains.items():
        if chain not in resolved:
            stories.append(_Story(chain, [id for id in articles if id not in seen]))
            seen.update(articles)
    stories += [_Story(None, [id]) for id in unread if id not in seen]

    done, to_read = 0, set(unread)
    for batch in in_batches(stories, lambda story: len(story.articles)):
        context.progress("Finding people, organisations and places", done, len(stories))
        _resolve(context, batch, to_read)
        done += len(batch)
    if chains or resolved:
        with graph.transaction() as run:
            mentions.finish(run)
    more = entities.any_unsummed(graph.read)
    while more:
        with graph.transaction() as run:
            more = entities.sum_up(run, _SUMMED_AT_ONCE) == _SUMMED_AT_ONCE


def _resolve(context: JobContext, stories: Sequence[_Story], unread: set[str]) -> None:
    ids = [id for story in stories for id in story.articles]
    fresh = context.recogniser.names(context.articles(unread.intersection(ids)).values())
    with context.graph.transaction() as run:
        stored = mentions.named(run, ids)
        names = {id: own.mentions for id, own in stored.items()} | fresh
        before = {id: [Resolved(*m) for m in own.meanings] for id, own in stored.items()}
        registry = entity_lookup.load(
            run,
            lookup_keys(mention for own in names.values() for mention in own),
            (meaning[2] for own in stored.values() for meaning in own.meanings),
        )

        changed = {}
        for story in stories:
            for id in story.articles:
                registry.retract(before.get(id, ()))
            answers = resolve([names[id] for id in story.articles], registry)
            for id, answer in zip(story.articles, answers, strict=True):
                if id in fresh or {m for m in answer if m.entity} != set(before[id]):
                    changed[id] = names[id], answer

        mentions.save_names(run, fresh)
        chains = [story.chain for story in stories if story.chain]
        entity_lookup.store(run, registry, changed, stored, chains)
        mentions.mark_resolved(run, chains)
