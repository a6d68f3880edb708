"""Recognise the names in new articles, resolve them story by story, and total each entity."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storyline.analytics.entities import Registry, Resolved, lookup_keys, resolve
from storyline.analytics.entities.folding import fold_spent
from storyline.graph import entity_totals, mentions
from storyline.graph.connection import Run
from storyline.jobs.entity_changes import store_registry
from storyline.jobs.pipeline.recogniser import Names
from storyline.jobs.pipeline.stage import Stage
from storyline.model import Collection
from storyline.services import entity_lookup


class _Story(NamedTuple):
    chain: str | None  # None for an article in no chain
    articles: Sequence[str]


class _Resolution(NamedTuple):
    chains: list[str]
    recognised: dict[str, Names]  # by article, for those that were unread
    changed: dict[str, tuple[Names, list[Resolved]]]  # by article
    read_before: set[str]
    registry: Registry


class Entities(Stage[bool, _Resolution]):
    reads_shared_nodes = True

    def pending(self) -> bool:
        return mentions.any_pending(self.read, self.names)

    def compute(self, work: bool) -> Iterator[_Resolution]:
        unread = mentions.unread(self.read, self.names)
        self.context.recogniser.start(self.context.articles(unread).values())
        batches = list(
            self.context.batches(self._stories(unread), lambda story: len(story.articles))
        )
        unread_ids = set(unread)
        for batch in self.context.reporting("Finding people, organisations and places", batches):
            yield self._resolve(batch, unread_ids)

    def store(self, run: Run, result: _Resolution) -> None:
        mentions.save_names(run, result.recognised)
        store_registry(run, result.registry, result.changed, result.read_before, result.chains)
        mentions.mark_resolved(run, result.chains)

    def finish(self, run: Run, work: bool) -> None:
        mentions.finish(run, self.names)

    @staticmethod
    def reset(run: Run, collection: Collection) -> None:
        mentions.mark_collection_unread(run, collection.name)

    def _stories(self, unread: Sequence[str]) -> Iterator[_Story]:
        """Each article once, with the first chain that has it.

        Lone articles come last, when the chains have shown who a bare surname commonly means.
        """
        # A second pass over what an interrupted job resolved would know more, and answer otherwise.
        resolved = mentions.resolved(self.read, self.names)
        seen = set[str]().union(*resolved.values())
        for chain, articles in mentions.stories(self.read, self.names, unread).items():
            if chain not in resolved:
                yield _Story(chain, [id for id in articles if id not in seen])
                seen.update(articles)
        yield from (_Story(None, [id]) for id in unread if id not in seen)

    def _resolve(self, stories: Sequence[_Story], unread: set[str]) -> _Resolution:
        ids = [id for story in stories for id in story.articles]
        new_articles = self.context.articles(unread.intersection(ids)).values()
        recognised = self.context.recogniser.names(new_articles)
        stored = mentions.named(self.read, ids)
        names = {id: old.mentions for id, old in stored.items()} | recognised
        before = {id: [Resolved(*m) for m in old.meanings] for id, old in stored.items()}
        registry = entity_lookup.load(
            self.read,
            lookup_keys(mention for in_article in names.values() for mention in in_article),
            (meaning[2] for old in stored.values() for meaning in old.meanings),
        )

        changed = {}
        for story in stories:
            for id in story.articles:
                registry.retract(before.get(id, ()))
            answers = resolve([names[id] for id in story.articles], registry)
            for id, answer in zip(story.articles, answers, strict=True):
                if id in recognised or {m for m in answer if m.entity} != set(before[id]):
                    changed[id] = names[id], answer
        fold_spent(((before.get(id, ()), now) for id, (_, now) in changed.items()), registry)
        chains = [story.chain for story in stories if story.chain]
        return _Resolution(chains, recognised, changed, set(stored), registry)


class EntityTotals(Stage[int, int]):
    """After a repair. Neo4j does the sums, so a result is the number of entities to take next."""

    def pending(self) -> int:
        return entity_totals.count_unsummed(self.read)

    def compute(self, work: int) -> Iterator[int]:
        return map(len, self.context.batches(range(work), lambda _: 1))

    def store(self, run: Run, result: int) -> None:
        entity_totals.sum_up(run, result)
