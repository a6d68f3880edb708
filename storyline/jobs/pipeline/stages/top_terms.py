"""Give the chains whose articles have changed their top terms."""

from collections.abc import Callable

from storyline.analytics.text.lda import top_terms
from storyline.graph import chain_documents, profiles
from storyline.jobs.pipeline.context import JobContext


def start_terms(context: JobContext, collection: str) -> Callable[[], None]:
    """Set the workers going, and give the function that stores what they find."""
    run = context.graph.read
    if not (revisions := chain_documents.unseen(run, collection, "terms")):
        return lambda: None
    changed = chain_documents.articles_of_changed(run, collection, revisions)
    known = context.articles(id for _, ids in changed for id in ids)
    texts = [[f"{known[id].title} {known[id].body}" for id in ids] for _, ids in changed]
    coming = context.workers.start(_top_terms_of_each, texts, len)

    def store() -> None:
        terms: dict[str, list[str]] = {}
        for (chain, _), result in zip(changed, coming, strict=True):
            context.progress(f"Finding top terms in {collection}", len(terms), len(changed))
            terms[chain] = result()
        with context.graph.transaction() as write:
            profiles.set_property(write, "topics", terms)
            chain_documents.mark_seen(write, collection, "terms", revisions)

    return store


def _top_terms_of_each(chains: list[list[str]]) -> list[list[str]]:
    return [top_terms(texts) for texts in chains]
