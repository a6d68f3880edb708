"""Decide which new chains revive dead ones, for the days that changes have queued."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple

from storyline.analytics.chains.edition_times import EditionTimes
from storyline.analytics.sagas import resurgence_horizon as horizon
from storyline.graph import chain_documents, editions, pending, resurgence
from storyline.graph.connection import Run
from storyline.jobs.pipeline.change_log import announce_resurgences
from storyline.jobs.pipeline.stage import CollectionStage
from storyline.model.chain_documents import Resurgence


class _Decisions(NamedTuple):
    last_day: datetime
    judged: list[str]  # chains
    found: list[Resurgence]


class Resurgences(CollectionStage[list[datetime], _Decisions]):
    def pending(self) -> list[datetime]:
        return pending.queued(self.read, self.name, pending.RESURGENCE_DAYS)

    def compute(self, work: list[datetime]) -> Iterator[_Decisions]:
        from storyline.analytics.sagas.resurgence import resurgences

        read, tracking = self.read, self.collection.tracking
        timeline = EditionTimes(editions.times(read, self.name), tracking)
        dead = partial(horizon.dead_before, timeline=timeline, tracking=tracking)
        seasons = list(horizon.in_seasons(work))
        for days in self.context.reporting(f"Finding resurgences in {self.name}", seasons):
            start, end = days[0] - horizon.HORIZON, days[-1] + horizon.DAY
            near, wanted = chain_documents.between(read, self.name, start, end), set(days)
            judged = [d.chain for d in near if horizon.utc_midnight(d.began) in wanted]
            overlaps = resurgence.overlaps(read, judged)
            distant = {overlap.earlier for overlap in overlaps}.difference(d.chain for d in near)
            near += chain_documents.of_chains(read, distant)
            yield _Decisions(days[-1], judged, list(resurgences(near, days, overlaps, dead)))

    def store(self, run: Run, result: _Decisions) -> None:
        announce_resurgences(run, self.name, result.found)
        resurgence.replace(run, result.judged, result.found)
        pending.dequeue(run, self.name, pending.RESURGENCE_DAYS, result.last_day)
