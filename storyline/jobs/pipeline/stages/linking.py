"""Link and measure again the editions that a correction or a changed article has made stale."""

from collections.abc import Iterator
from datetime import datetime

from storyline.graph import chains, editions
from storyline.graph.connection import Run
from storyline.jobs.pipeline.relink import relink
from storyline.jobs.pipeline.stage import CollectionStage
from storyline.model import Collection, Edition


class Linking(CollectionStage[dict[datetime, int], list[Edition]]):
    def pending(self) -> dict[datetime, int]:
        return editions.stale(self.read, self.name)

    def compute(self, work: dict[datetime, int]) -> Iterator[list[Edition]]:
        batches = list(self.context.batches(work, work.__getitem__))
        for times in self.context.reporting(f"Linking {self.name}", batches):
            yield editions.load(self.read, self.name, times)

    def store(self, run: Run, result: list[Edition]) -> None:
        relink(self.context, run, self.collection, result)

    @staticmethod
    def reset(run: Run, collection: Collection) -> None:
        chains.forget_digests(run, collection.name)
        editions.mark_all_stale(run, collection.name)
