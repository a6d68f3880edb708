"""Users' corrections to sagas. Each names a saga by one of its chains, whose id always resolves."""

from typing import NamedTuple

from storyline.graph.connection import Run
from storyline.model import fingerprint
from storyline.model.sagas import SagaCorrection

_KINDS = str([kind.value for kind in SagaCorrection])


class InForce(NamedTuple):
    id: str
    kind: SagaCorrection
    one: str  # the present ids of its chains
    other: str  # the same as `one` in a retitling
    title: str | None


def in_force(run: Run, collection: str) -> list[InForce]:
    """The corrections whose chains exist, oldest first."""
    rows = run(
        f"""
        MATCH (x:Correction {{collection: $collection}}) WHERE x.kind IN {_KINDS}
        MATCH (one:ChainId {{id: x.one}}) MATCH (other:ChainId {{id: coalesce(x.other, x.one)}})
        WHERE one.chain IS NOT NULL AND other.chain IS NOT NULL
        RETURN [x.id, x.kind, one.chain, other.chain, x.title] AS row ORDER BY x.made, x.id
        """,
        collection=collection,
    )
    parts = (row["row"] for row in rows)
    return [InForce(id, SagaCorrection(kind), *rest) for id, kind, *rest in parts]


def add(
    run: Run,
    collection: str,
    kind: SagaCorrection,
    one: str,
    other: str | None = None,
    title: str | None = None,
) -> str:
    id = fingerprint(collection, kind, one, other or "", size=5)
    run(
        """
        MERGE (x:Correction {id: $id})
        SET x += $fields, x.caption = $fields.kind, x.made = datetime()
        WITH x MATCH (:Chain {id: x.one})-[:IN_SAGA]->(s) SET s.stale = true
        """,
        id=id,
        fields={"collection": collection, "kind": kind, "one": one, "other": other, "title": title},
    )
    return id


def hand_over(run: Run, correction: InForce, chain: str, successor: str) -> None:
    """Have a correction name its saga by another chain."""
    one, other = (successor if id == chain else id for id in (correction.one, correction.other))
    run(
        "MATCH (x:Correction {id: $id}) "
        "SET x.one = $one, x.other = CASE WHEN x.other IS NOT NULL THEN $other END",
        id=correction.id,
        one=one,
        other=other,
    )


def delete(run: Run, ids: list[str]) -> None:
    run("MATCH (x:Correction) WHERE x.id IN $ids DELETE x", ids=ids)


def collection_of(run: Run, id: str) -> str | None:
    """A correction's collection, if it is one of these."""
    rows = run(
        f"MATCH (x:Correction {{id: $id}}) WHERE x.kind IN {_KINDS} RETURN x.collection AS name",
        id=id,
    )
    return rows[0]["name"] if rows else None


def withdraw(run: Run, id: str, revision: int) -> None:
    """Delete a correction. Where it joined or parted sagas, their chains count as changed."""
    run(
        """
        MATCH (x:Correction {id: $id})
        CALL (x) {
            MATCH (i:ChainId) WHERE i.id IN [x.one, x.other]
            MATCH (:Chain {id: i.chain})-[:IN_SAGA]->(s) SET s.stale = true
            WITH s, x WHERE x.other IS NOT NULL
            MATCH (c:Chain)-[:IN_SAGA]->(s) SET c.revision = $revision
        }
        DELETE x
        """,
        id=id,
        revision=revision,
    )
