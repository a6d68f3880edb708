"""Record a user's correction, and recompute the chains that it touches."""

from collections.abc import Iterator
from contextlib import contextmanager

from storyline.errors import InputError, NotFoundError
from storyline.graph import chain_ids, chain_summaries, collections, corrections, saga_corrections
from storyline.graph.connection import Graph, Run
from storyline.jobs.pipeline.context import open_context
from storyline.model import Merge, Move
from storyline.services.article_lookup import locate
lazy from storyline.jobs.pipeline.runner import run_pending_stages

LONGEST_TITLE = 300


def merge_chains(graph: Graph, one: str, other: str) -> str:
    """Make one chain of two, and return the correction's id."""
    with correcting(graph) as run:
        (collection, one), (its, other) = (chain_ids.resolve(run, id) for id in (one, other))
        if collection != its:
            raise InputError(
                f'One chain is in "{collection}" and the other in "{its}"; chains stay within '
                "one collection."
            )
        if one == other:
            raise InputError(f"Those are already one chain, {one}.")
        return corrections.add_merge(run, collection, Merge(one, other))


def move_article(graph: Graph, article: str, chain: str) -> str:
    """Move an article, named by id or URL, to a chain, and return the correction's id."""
    with correcting(graph) as run:
        collection, chain = chain_ids.resolve(run, chain)
        ids = _find(run, article)
        if collection not in ids:
            raise InputError(f'That article is not in "{collection}", where chain {chain} is.')
        beside = corrections.companion(run, collection, chain, ids[collection])
        if beside is None:
            raise InputError(f"Chain {chain} has no other article of its own to put it beside.")
        return corrections.add_move(run, collection, Move(ids[collection], beside))


def detach_article(graph: Graph, article: str, collection: str | None = None) -> str:
    """Take an article, named by id or URL, out of every chain, and return the correction's id."""
    with correcting(graph) as run:
        ids = _find(run, article)
        if collection is None and len(ids) == 1:
            [collection] = ids
        if collection not in ids:
            raise InputError(
                f"That article is in {' and '.join(sorted(ids))}; name its collection."
            )
        return corrections.add_move(run, collection, Move(ids[collection], None))


def retitle_chain(graph: Graph, chain: str, title: str) -> str:
    """Give a chain a headline, and return the correction's id."""
    title = checked_title(title)
    with correcting(graph) as run:
        collection, chain = chain_ids.resolve(run, chain)
        collections.next_revision(run, collection)
        return chain_summaries.add_title(run, collection, chain, title)


def checked_title(title: str) -> str:
    """A user's title on one line."""
    title = " ".join(title.split())
    if not 0 < len(title) <= LONGEST_TITLE:
        raise InputError(f"A title needs 1 to {LONGEST_TITLE} characters, not {len(title)}.")
    return title


def undo(graph: Graph, correction: str) -> None:
    with correcting(graph) as run:
        if name := saga_corrections.collection_of(run, correction):
            saga_corrections.withdraw(run, correction, collections.next_revision(run, name))
        elif name := chain_summaries.remove_title(run, correction):
            collections.next_revision(run, name)
        elif not corrections.remove(run, correction):
            raise NotFoundError(
                f'There is no correction "{correction}"; `storyline corrections` lists them.'
            )


@contextmanager
def correcting(graph: Graph) -> Iterator[Run]:
    """A transaction for a user's decision, after which everything is brought up to date."""
    with open_context(graph) as context:
        with graph.transaction() as run:
            yield run
        run_pending_stages(context)


def _find(run: Run, article: str) -> dict[str, str]:
    """An article's id in each collection that has it."""
    if ids := locate(run, article):
        return ids
    raise NotFoundError(f'There is no article with the id or URL "{article}".')
