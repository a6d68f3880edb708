"""Record a user's correction to sagas, and apply it."""

from storyline.errors import InputError, NotFoundError
from storyline.graph import chain_ids, collections, saga_corrections, saga_members, sagas
from storyline.graph.connection import Graph, Run
from storyline.jobs.edit.corrections import checked_title, correcting
from storyline.model.sagas import SagaCorrection


def merge_sagas(graph: Graph, one: str, other: str) -> str:
    """Make one saga of two, and return the correction's id."""
    with correcting(graph) as run:
        (collection, first), (its, second) = _chains(run, one), _chains(run, other)
        if collection != its:
            raise InputError(
                f'One saga is in "{collection}" and the other in "{its}"; sagas stay within one '
                "collection."
            )
        if first == second:
            raise InputError(f"Those are already one saga, {sagas.resolve(run, one)[1]}.")
        _overrule(run, collection, SagaCorrection.SEPARATE, first + second)
        return saga_corrections.add(run, collection, SagaCorrection.MERGE, first[0], second[0])


def detach_chain(graph: Graph, chain: str) -> str:
    """Take a chain out of its saga, and return the correction's id."""
    with correcting(graph) as run:
        collection, chain = chain_ids.resolve(run, chain)
        _, saga = saga_members.chains(run, [chain]).get(chain, (None, None))
        others = [id for id in _chains(run, saga.id)[1] if id != chain] if saga else []
        if not others:
            raise InputError(f"Chain {chain} shares its saga with no other chain.")
        for earlier in saga_corrections.in_force(run, collection):
            # The saga's title and merges stay with the saga.
            if earlier.kind is not SagaCorrection.SEPARATE or earlier.other == chain:
                saga_corrections.hand_over(run, earlier, chain, others[0])
        collections.next_revision(run, collection)
        return saga_corrections.add(run, collection, SagaCorrection.SEPARATE, chain, others[0])


def retitle_saga(graph: Graph, saga: str, title: str) -> str:
    """Give a saga a title, and return the correction's id."""
    title = checked_title(title)
    with correcting(graph) as run:
        collection, chains = _chains(run, saga)
        _overrule(run, collection, SagaCorrection.RETITLE, chains)
        return saga_corrections.add(run, collection, SagaCorrection.RETITLE, chains[0], None, title)


def _chains(run: Run, saga: str) -> tuple[str, list[str]]:
    """A saga's collection and its chains, the largest first."""
    collection, saga = sagas.resolve(run, saga)
    if not (members := saga_members.memberships(run, [saga]).get(saga)):
        raise NotFoundError(f"Saga {saga} has no chains now; `storyline top --by saga` lists some.")
    return collection, [m.chain for m in sorted(members, key=lambda m: (-m.size, m.chain))]


def _overrule(run: Run, collection: str, kind: SagaCorrection, chains: list[str]) -> None:
    """Make way for a new correction, by deleting those of a kind among these chains."""
    earlier = saga_corrections.in_force(run, collection)
    overruled = [x.id for x in earlier if x.kind is kind and {x.one, x.other} <= set(chains)]
    saga_corrections.delete(run, overruled)
    collections.next_revision(run, collection)
