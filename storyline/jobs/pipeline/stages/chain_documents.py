"""Summarise each changed chain as a document, which sagas and themes then compare."""

from collections.abc import Iterator

from storyline.graph import chain_documents
from storyline.graph.connection import Run
from storyline.jobs.pipeline.stage import WatermarkStage
from storyline.model.chain_documents import Wording
lazy from storyline.analytics.text.chain_documents import spread, wordings


class ChainDocuments(WatermarkStage[dict[str, Wording]]):
    watermark = "documents"

    def compute(self, work: range) -> Iterator[dict[str, Wording]]:
        changed = chain_documents.articles_of_changed(self.read, self.name, work)
        samples = {chain: spread(articles) for chain, articles in changed}
        known = self.context.articles(id for ids in samples.values() for id in ids)
        articles = [[known[id] for id in ids] for ids in samples.values()]
        results = dict(
            zip(samples, self.context.workers.start(wordings, articles, len), strict=True)
        )
        batches = list(self.context.batches(samples, lambda chain: 1 + len(samples[chain])))
        for chains in self.context.reporting(f"Summarising {self.name}", batches):
            yield {chain: results.pop(chain)() for chain in chains}

    def store(self, run: Run, result: dict[str, Wording]) -> None:
        chain_documents.save(run, result)

    def finish(self, run: Run, work: range) -> None:
        chain_documents.delete_orphans(run, self.name)
        super().finish(run, work)
