"""Sort changed chains and lone articles into sagas, and describe the sagas that they touch."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from storyline.analytics.chains.edition_times import EditionTimes
from storyline.analytics.sagas.horizon import DAY, dead_before, periods_around
from storyline.graph import articles, editions, pending, saga_corrections, saga_members, sagas
from storyline.graph import sequels as edges
from storyline.graph.connection import Run
from storyline.jobs.pipeline.change_log import announce_resurgences
from storyline.jobs.pipeline.stage import WatermarkStage
from storyline.model import Collection
from storyline.model.sagas import Membership, SagaChanges, SequelKind
lazy from storyline.analytics.sagas.sequels import options, sequels
lazy from storyline.analytics.sagas.titles import SAMPLE, SMALLEST, key_phrase
lazy from storyline.jobs.pipeline.saga_grouping import regroup


class Sagas(WatermarkStage[tuple[range, SagaChanges]]):
    watermark = "sagas"

    def compute(self, work: range) -> Iterator[tuple[range, SagaChanges]]:
        self.context.progress(f"Finding sagas in {self.name}", 0, 1)
        yield work, regroup(self.context, self.name, work, self._lone_periods(work))

    def store(self, run: Run, result: tuple[range, SagaChanges]) -> None:
        """Edges and titles are made here from what is stored, so that no reader finds none."""
        work, changes = result
        sagas.save(run, self.name, work[-1], changes)
        stale = sagas.stale(run, self.name)
        touched = saga_members.memberships(run, stale)
        self._link(run, touched, changes)
        saga_of = {member.chain: saga for saga, its in touched.items() for member in its}
        user_titles = {
            saga_of[x.one]: x.title
            for x in saga_corrections.in_force(run, self.name)
            if x.title and x.one in saga_of
        }
        sagas.describe(run, touched, work[-1], _key_phrases(run, touched), user_titles)
        sagas.delete(run, set(stale) - touched.keys())
        pending.dequeue(run, self.name, pending.SAGA_DAYS)
        super().finish(run, work)  # grouping twice could give other sagas

    @staticmethod
    def reset(run: Run, collection: Collection) -> None:
        sagas.mark_all(run, collection.name)

    def _lone_periods(self, work: range) -> list[saga_members.Period]:
        """When the articles appeared that a changed edition may have listed or left out."""
        if not (tracking := self.collection.tracking):
            return []
        times = pending.queued(self.read, self.name, pending.SAGA_DAYS)
        if work.start == 1:  # news from before this stage was never queued
            times += articles.times_with_articles(self.read, self.name)
        return periods_around(times, max(tracking.window, tracking.cadence + DAY))

    def _link(
        self, run: Run, touched: Mapping[str, Sequence[Membership]], changes: SagaChanges
    ) -> None:
        if not (choices := options(touched.values(), changes.chains.keys())):
            return
        chains = [later.chain for later in choices]
        saga_of = {member.chain: saga for saga, its in touched.items() for member in its}
        overlaps = [
            overlap
            for overlap in edges.overlaps(run, (later.chain for later in choices if choices[later]))
            if saga_of[overlap.later] == saga_of.get(overlap.earlier)
        ]
        wanted = {earlier.chain for its in choices.values() for earlier in its}
        wanted.update(chains, (overlap.earlier for overlap in overlaps))
        distant = saga_members.chains(run, wanted - changes.wordings.keys())
        wordings = changes.wordings | {id: chain.wording for id, (chain, _) in distant.items()}

        tracking = self.collection.tracking
        timeline = EditionTimes(editions.times(run, self.name), tracking)
        dead = partial(dead_before, timeline=timeline, tracking=tracking)
        found = list(sequels(choices, wordings, overlaps, dead))
        announce_resurgences(run, self.name, (s for s in found if s.kind is SequelKind.RESURGENCE))
        edges.replace(run, chains, found)


def _key_phrases(run: Run, touched: Mapping[str, Sequence[Membership]]) -> dict[str, str | None]:
    large = (saga for saga, its in touched.items() if sum(m.size for m in its) >= SMALLEST)
    return {saga: key_phrase(its) for saga, its in saga_members.titles(run, large, SAMPLE).items()}
