"""Sort the chains that have changed into themes, and name the themes that they touch."""

from functools import partial

from storyline.graph import chain_documents, themes
from storyline.jobs.pipeline.context import JobContext


def update_themes(context: JobContext, collection: str) -> None:
    """Bring the themes up to date with the chains' documents, in one transaction."""
    if not (revisions := chain_documents.unseen(context.graph.read, collection, "themes")):
        return
    from storyline.analytics.themes.assignment import sort_into_themes
    from storyline.analytics.themes.labels import MEMBERS, name_themes

    context.progress(f"Finding themes in {collection}", 0, 1)
    with context.graph.transaction() as run:
        changed = themes.release(run, collection, revisions)
        vacant = themes.vacant(run, set(filter(None, changed.values())))
        around = partial(themes.around, run, collection)
        sorting, window = sort_into_themes(collection, changed, vacant, around)
        themes.save(run, collection, sorting)
        themes.dissolve_small(run, collection)
        if unnamed := themes.unnamed(run, collection, MEMBERS):
            themes.name(run, name_themes(unnamed, [document.wording for document in window]))
        chain_documents.mark_seen(run, collection, "themes", revisions)
