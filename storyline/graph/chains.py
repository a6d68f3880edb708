"""Storing chains, with their profiles, articles and outlets."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from storyline.graph import entity_totals, sagas
from storyline.graph.batches import deleted, for_each, gather
from storyline.graph.chain_summaries import SET_HEADLINE
from storyline.graph.connection import Row, Run
from storyline.graph.editions import edition_ids
from storyline.graph.values import properties, seconds, timed
from storyline.model import Chain, fingerprint


def at_times(run: Run, collection: str, times: Iterable[datetime]) -> set[str]:
    """The ids of the chains that have a snapshot at any of these times."""
    match = "MATCH (:Edition {id: key})<-[:ON]-()-[:PART_OF]->(c)"
    return set(gather(run, edition_ids(collection, times), match, "DISTINCT c.id"))


def replace(
    run: Run, collection: str, old: Collection[str], chains: Sequence[Chain], revision: int
) -> set[str]:
    """Put `chains` in the place of those with the `old` ids, and say which changed or vanished.

    A chain that keeps its id keeps its node. If its articles or its span changed, it gets the new
    `revision`, and its outlets are timed from its earliest article until it is summarised.
    """
    ids = [chain.id for chain in chains]
    entity_totals.reweigh(run, dict.fromkeys(old) | {c.id: c.profile.salience for c in chains})
    stored = dict(gather(run, ids, "MATCH (c:Chain {id: key})", "[key, c.digest]"))

    profiles, rewritten, covers, arrivals = [], [], [], []
    for chain in chains:
        cover_rows = [(c.article, seconds(c.listed), c.copy_of) for c in chain.covers]
        arrival_rows = [properties(arrival) for arrival in chain.arrivals]
        span = f"{seconds(chain.profile.began)} {seconds(chain.profile.ended)}"
        digest = fingerprint(repr(cover_rows), repr(arrival_rows), chain.wording, span)
        profiles.append(_properties(chain) | {"collection": collection, "digest": digest})
        if stored.get(chain.id) != digest:
            profiles[-1] |= {"revision": revision, "firstArticleId": chain.first_article}
            rewritten.append(chain.id)
            covers.append((chain.id, cover_rows))
            arrivals += [(chain.id, arrival.pop("outlet"), arrival) for arrival in arrival_rows]

    vanished = set(old).difference(ids)
    replaced = stored.keys() & rewritten
    for_each(
        run, vanished | replaced, "MATCH (:Chain {id: row})-[:IN_SAGA]->(s) SET s.stale = true"
    )
    for_each(run, vanished, f"MATCH (c:Chain {{id: row}}) {deleted('c')}")
    for_each(run, replaced, "MATCH (:Chain {id: row})-[old:COVERS|REPORTED_BY]->() DELETE old")
    for_each(
        run,
        profiles,
        f"""
        MERGE (c:Chain {{id: row.id}}) ON CREATE SET c.hotness = 0.0, c.topics = []
        SET c += {timed("row", "began", "ended")} {SET_HEADLINE}
        """,
    )
    for_each(
        run,
        covers,
        """
        MATCH (c:Chain {id: row[0]})
        UNWIND row[1] AS cover
        MATCH (a:Article {id: cover[0]})
        CREATE (c)-[:COVERS {listed: datetime({epochSeconds: cover[1]}), copyOf: cover[2]}]->(a)
        """,
    )
    for_each(
        run,
        arrivals,
        """
        MATCH (c:Chain {id: row[0]}) MATCH (o:Outlet {name: row[1]})
        CREATE (c)-[reported:REPORTED_BY]->(o) SET reported = row[2]
        """,
    )
    sagas.reweigh(run, stored.keys() - replaced)
    return vanished.union(rewritten)


def _properties(chain: Chain) -> Row:
    profile = properties(chain.profile)
    profile["peakHeadline"] = profile.pop("headline")
    return profile | {
        "id": chain.id,
        "regressionSalience": chain.regression_salience,
        "formerIds": chain.former_ids,
        "reportCount": sum(cover.copy_of is None for cover in chain.covers),
        "outletCount": len(chain.arrivals),
    }


def forget_digests(run: Run, collection: str) -> None:
    """Have every chain's articles and outlets written again when it is next stored."""
    run("MATCH (c:Chain {collection: $collection}) REMOVE c.digest", collection=collection)


def count(run: Run, collection: str) -> int:
    [row] = run(
        "MATCH (c:Chain) WHERE c.collection = $collection AND c.revision >= 0 RETURN count(c) AS n",
        collection=collection,
    )
    return int(row["n"])
