"""What users follow, and the alerts that it has raised."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from storyline.graph import changes
from storyline.graph.batches import gather, keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries import sagas
from storyline.graph.queries.listing import Listing, Order
from storyline.graph.values import caption, native
from storyline.model import fingerprint


def follow_id(collection: str, kind: str, target: str) -> str:
    return "f" + fingerprint(collection, kind, target.casefold(), size=4)


def follow(
    run: Run, collection: str, kind: str, target: str, name: str, seen: Mapping[str, int]
) -> str:
    id = follow_id(collection, kind, target)
    run(
        """
        MERGE (f:Follow {id: $id})
        SET f.collection = $collection, f.kind = $kind, f.target = $target, f.caption = $caption,
            f.seen = coalesce(f.seen, $seen)
        """,
        id=id,
        collection=collection,
        kind=kind,
        target=target,
        caption=caption(f"{kind} {name}"),
        seen=json.dumps(seen),
    )
    return id


def unfollow(run: Run, id: str) -> bool:
    return bool(run("MATCH (f:Follow {id: $id}) DELETE f RETURN 1", id=id))


def follows(run: Run) -> list[Row]:
    rows = run("MATCH (f:Follow) RETURN properties(f) AS f ORDER BY f.collection, f.caption")
    return [row["f"] | {"seen": json.loads(row["f"].get("seen", "null"))} for row in rows]


def set_seen(run: Run, follow: str, seen: Mapping[str, int]) -> None:
    run("MATCH (f:Follow {id: $id}) SET f.seen = $seen", id=follow, seen=json.dumps(seen))


def chain_events(run: Run, chain: str, since: datetime) -> list[Row]:
    """A chain's splits and merges since a time, and its later lives that have begun since."""
    rows = run(
        """
        MATCH (i:ChainId {id: $chain}) MATCH (c:Chain {id: i.chain})
        CALL (c) {
            MATCH (c)<-[:PART_OF]-(s) WHERE s.at >= $since
            UNWIND [event IN s.events WHERE event IN ['split', 'merge']] AS kind
            RETURN DISTINCT kind, s.at AS at, c AS life
            UNION
            MATCH (c)<-[:RESURGES*]-(life) WHERE life.began >= $since
            MATCH (life)<-[:PART_OF]-(s)
            RETURN 'resurgence' AS kind, min(s.at) AS at, life
        }
        RETURN kind, at, life.id AS chain, life.headline AS headline ORDER BY at, kind
        """,
        chain=chain,
        since=since,
    )
    return [native(row) for row in rows]


def saga_developments(run: Run, saga: str, since: datetime) -> list[Row]:
    """A saga's developments since a time, oldest first, each with its reports in order."""
    rows = run(
        f"""
        WITH $saga AS key {sagas.NAMED}
        MATCH (s)<-[:IN_SAGA]-(d:Development) WHERE d.at >= $since
        RETURN d.id AS id, d.at AS at, d.headline AS headline, d.chain AS chain, s.title AS title,
               COLLECT {{
                   MATCH (d)<-[:REPORTS {{role: 'report'}}]-(a)
                   RETURN a.id ORDER BY a.id <> d.firstReport, a.at, a.id
               }} AS reports
        ORDER BY at, id
        """,
        saga=saga,
        since=since,
    )
    return [native(row) for row in rows]


def add(run: Run, collection: str, alerts: Iterable[Row]) -> None:
    """Store and announce the alerts that have not been raised before."""
    match = """
        WITH key WHERE NOT EXISTS { (:Alert {id: key.id}) }
        CREATE (a:Alert) SET a = key, a.collection = $collection, a.attempts = 0
    """
    rows = (alert | {"caption": caption(alert["title"])} for alert in alerts)
    added = gather(run, rows, match, "{alertId: a.id}", collection=collection)
    changes.record(run, collection, "alert", added)


def by_id(run: Run, keys: Sequence[str]) -> dict[str, Row]:
    return keyed(run, "MATCH (a:Alert {id: key}) RETURN key, properties(a) AS row", keys)


def listing(collection: str | None) -> Listing:
    alerts = Listing("MATCH (n:Alert)", Order("n.raised", descending=True, is_time=True))
    return alerts.where("n.collection = $collection", collection=collection)


def claim(run: Run, now: datetime, most_attempts: int) -> Row | None:
    """The oldest alert that is due, with its next attempt put off for twice as long."""
    rows = run(
        """
        MATCH (a:Alert) WHERE a.due <= $now WITH a ORDER BY a.raised, a.id LIMIT 1
        SET a.attempts = a.attempts + 1
        SET a.due = CASE WHEN a.attempts < $most
                         THEN $now + duration({minutes: 2 ^ (a.attempts - 1)}) END
        RETURN properties(a) AS alert
        """,
        now=now,
        most=most_attempts,
    )
    return native(rows[0]["alert"]) if rows else None


def record_attempt(run: Run, id: str, now: datetime, problem: str | None) -> None:
    delivered = "" if problem else ", a.delivered = $now, a.due = null"
    run(
        f"MATCH (a:Alert {{id: $id}}) SET a.problem = $problem{delivered}",
        id=id,
        now=now,
        problem=problem,
    )
