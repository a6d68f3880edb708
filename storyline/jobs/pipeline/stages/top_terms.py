"""Give the chains whose articles have changed their top terms."""

from collections.abc import Iterator

from storyline.analytics.text.lda import top_terms
from storyline.graph import chain_documents, profiles
from storyline.graph.connection import Run
from storyline.jobs.pipeline.stage import WatermarkStage


class TopTerms(WatermarkStage[dict[str, list[str]]]):
    watermark = "terms"

    def compute(self, work: range) -> Iterator[dict[str, list[str]]]:
        changed = dict(chain_documents.articles_of_changed(self.read, self.name, work))
        known = self.context.articles(id for ids in changed.values() for id in ids)
        texts = [
            [(f"{a.title} {a.body}", a.language or "en") for a in map(known.__getitem__, ids)]
            for ids in changed.values()
        ]
        results = self.context.workers.start(_top_terms_of_each, texts, len)
        coming = self.context.reporting(f"Finding top terms in {self.name}", results)
        yield {chain: result() for chain, result in zip(changed, coming, strict=True)}

    def store(self, run: Run, result: dict[str, list[str]]) -> None:
        profiles.set_property(run, "topics", result)


def _top_terms_of_each(chains: list[list[tuple[str, str]]]) -> list[list[str]]:
    return [top_terms(texts) for texts in chains]
