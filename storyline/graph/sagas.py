"""Storing sagas and their ids.

A saga is flagged `stale` from when its members change until its figures are worked out again.
"""

from collections.abc import Iterable, Mapping

from storyline.errors import NotFoundError
from storyline.graph.batches import deleted, for_each, gather
from storyline.graph.connection import Run
from storyline.model.sagas import SagaChanges

# Sets the title of the saga `s`: a user's, or its key phrase, or its leading chain's headline.
_SET_TITLE = """
    SET s.title = coalesce(s.userTitle, s.phrase, head(COLLECT {
        MATCH (c:Chain {id: s.leadingChain}) RETURN c.headline
    }))
    SET s.caption = left(s.title, 48)
"""
# Finds the figures of the saga `s` that depend on its chains.
_OF_CHAINS = """
    CALL (s) {
        MATCH (c:Chain)-[:IN_SAGA]->(s) WITH c ORDER BY c.salience DESC, c.id
        RETURN count(c) AS chains, sum(c.salience) AS salience, collect(c.id)[0] AS lead,
               min(c.began) AS began, max(c.ended) AS ended
    }
"""


def resolve(run: Run, id: str) -> tuple[str, str]:
    """An id's collection, and the present id of its saga: itself, while it has none."""
    rows = run(
        "MATCH (i:SagaId {id: $id}) "
        "RETURN i.collection AS collection, coalesce(i.saga, i.id) AS id",
        id=id,
    )
    if not rows:
        raise NotFoundError(f'There is no saga "{id}"; `storyline top --by saga` lists some.')
    return rows[0]["collection"], rows[0]["id"]


def issued(run: Run, ids: Iterable[str]) -> set[str]:
    return set(gather(run, ids, "MATCH (:SagaId {id: key})", "key"))


def unused_ids(run: Run, chains: Iterable[str]) -> dict[str, str]:
    """For each of these chains that once led a saga whose id is out of use, that id."""
    match = """
        MATCH (c:Chain {id: key}) UNWIND c.formerIds + c.id AS id
        MATCH (i:SagaId {chain: id}) WHERE coalesce(i.saga, '') <> i.id
        WITH key, i ORDER BY i.id
    """
    return dict(gather(run, chains, match, "[key, i.id]"))


def save(run: Run, collection: str, revision: int, changes: SagaChanges) -> None:
    for_each(
        run,
        changes.new,
        """
        MERGE (i:SagaId {id: row})
        WITH i, row
        CALL (i) { MATCH (holder:Saga {id: i.saga}) SET holder.stale = true }
        SET i.collection = $collection, i.saga = row, i.caption = row
        CREATE (:Saga {
            id: row, collection: $collection, issued: $revision, hotness: 0.0, stale: true
        })
        """,
        collection=collection,
        revision=revision,
    )
    for_each(
        run,
        ((chain, saga, changes.scores.get(chain)) for chain, saga in changes.chains.items()),
        f"""
        MATCH (n:Chain {{id: row[0]}}) {_MOVE}
        WITH n, r, row SET r.score = coalesce(row[2], r.score)
        WITH n MATCH (n)-[:COVERS]->(a)
        MATCH (a)-[lone:IN_SAGA]->(s) WHERE s.collection = $collection
        SET s.stale = true DELETE lone
        """,
        collection=collection,
    )
    for_each(
        run,
        changes.articles.items(),
        f"MATCH (n:Article {{id: row[0]}}) {_MOVE}",
        collection=collection,
    )
    _hand_on(run, changes.successors.items())
    _hand_on(run, (pair for pair in _emptied(run, collection) if pair[0] not in changes.successors))


# Makes `row[1]` the only saga of `n` in this collection, by an edge `r`. It may be null.
_MOVE = """
    CALL (n, row) {
        MATCH (n)-[r:IN_SAGA]->(old) WHERE old.collection = $collection
          AND old.id <> coalesce(row[1], '')
        SET old.stale = true DELETE r
    }
    MATCH (s:Saga {id: row[1]}) SET s.stale = true
    MERGE (n)-[r:IN_SAGA]->(s)
"""


def _emptied(run: Run, collection: str) -> list[tuple[str, str | None]]:
    """The sagas whose chains have vanished, each with the saga where its leading chain went."""
    match = "MATCH (s:Saga {stale: true}) WHERE s.collection = key AND NOT (:Chain)-[:IN_SAGA]->(s)"
    value = """[s.id, head(COLLECT {
        MATCH (i:ChainId {id: s.leadingChain})
        MATCH (:Chain {id: i.chain})-[:IN_SAGA]->(successor) RETURN successor.id
    })]"""
    return gather(run, [collection], match, value)


def _hand_on(run: Run, successors: Iterable[tuple[str, str | None]]) -> None:
    """Pass these sagas' ids, and all that is still in them, to their successors."""
    for_each(
        run,
        successors,
        """
        MATCH (old:Saga {id: row[0]}) SET old.stale = true
        WITH old, row
        CALL (old) { MATCH (i:SagaId {id: old.id}) SET i.chain = old.leadingChain }
        CALL (row) { MATCH (i:SagaId {saga: row[0]}) SET i.saga = row[1] }
        CALL (old, row) {
            MATCH (s:Saga {id: row[1]}) SET s.stale = true
            WITH s, old MATCH (n)-[r:IN_SAGA]->(old)
            CREATE (n)-[moved:IN_SAGA]->(s) SET moved = properties(r) DELETE r
        }
        """,
    )


def delete(run: Run, sagas: Iterable[str]) -> None:
    for_each(run, sagas, f"MATCH (s:Saga {{id: row}}) {deleted('s')}")


def stale(run: Run, collection: str) -> list[str]:
    return gather(
        run, [collection], "MATCH (s:Saga {stale: true}) WHERE s.collection = key", "s.id"
    )


def describe(
    run: Run,
    sagas: Iterable[str],
    revision: int,
    phrases: Mapping[str, str | None],
    user_titles: Mapping[str, str],
) -> None:
    """Work out these sagas' figures from their members, and title them."""
    for_each(
        run,
        ((saga, phrases.get(saga), user_titles.get(saga)) for saga in sagas),
        f"""
        MATCH (s:Saga {{id: row[0]}})
        {_OF_CHAINS}
        CALL (s) {{
            MATCH (a:Article)-[:IN_SAGA]->(s)
            RETURN count(a) AS lone, min(a.at) AS first, max(a.at) AS last
        }}
        SET s.chainCount = chains, s.salience = salience, s.leadingChain = lead,
            s.began = CASE WHEN first < began THEN first ELSE began END,
            s.ended = CASE WHEN last > ended THEN last ELSE ended END,
            s.articleCount = lone + COUNT {{
                MATCH (s)<-[:IN_SAGA]-(:Chain)-[:COVERS]->(a) RETURN DISTINCT a
            }},
            s.formerIds = COLLECT {{
                MATCH (i:SagaId {{saga: s.id}}) WHERE i.id <> s.id RETURN i.id ORDER BY i.id
            }},
            s.phrase = row[1], s.userTitle = row[2], s.revision = $revision, s.stale = null
        {_SET_TITLE}
        """,
        revision=revision,
    )


def reweigh(run: Run, chains: Iterable[str]) -> None:
    """Bring sagas into line with these chains' saliences, unless they are to be described anew."""
    for_each(
        run,
        chains,
        f"""
        MATCH (:Chain {{id: row}})-[:IN_SAGA]->(s) WHERE s.stale IS NULL
        WITH DISTINCT s {_OF_CHAINS} SET s.salience = salience, s.leadingChain = lead {_SET_TITLE}
        """,
    )


def refresh_titles(run: Run, chains: Iterable[str]) -> None:
    """Bring sagas' titles into line with these chains' headlines."""
    for_each(
        run, chains, f"MATCH (:Chain {{id: row}})-[:IN_SAGA]->(s) WITH DISTINCT s {_SET_TITLE}"
    )


def mark_all(run: Run, collection: str) -> None:
    """Have every saga described again, and mend the record of its id."""
    run(
        """
        MATCH (s:Saga {collection: $collection}) SET s.stale = true
        MERGE (i:SagaId {id: s.id}) SET i.collection = $collection, i.saga = s.id, i.caption = s.id
        """,
        collection=collection,
    )
