"""Reading chains' profiles back, and storing the parts that are worked out later."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from pydantic.alias_generators import to_camel

from storyline.graph.batches import for_each, gather, keyed
from storyline.graph.connection import Row, Run
from storyline.graph.values import moment
from storyline.model import Profile

_TIMES = ("began", "ended")
_FIELDS = [field.name for field in fields(Profile)]
_PROFILE = ", ".join(f"c.{to_camel(name)}{'.epochSeconds' * (name in _TIMES)}" for name in _FIELDS)


def by_id(run: Run, keys: Iterable[str]) -> dict[str, Profile]:
    """The profile of the chain that each id, present or former, resolves to."""
    match = "MATCH (i:ChainId {id: key}) MATCH (c:Chain {id: i.chain})"
    return {id: _profile(values) for id, *values in gather(run, keys, match, f"[key, {_PROFILE}]")}


def _profile(values: Sequence[Any]) -> Profile:
    pairs = zip(_FIELDS, values, strict=True)
    row: Row = {name: moment(value) if name in _TIMES else value for name, value in pairs}
    return Profile(**row)


def ids(run: Run, collection: str) -> list[str]:
    match = "MATCH (c:Chain {collection: key}) WHERE c.revision >= 0"
    return gather(run, [collection], match, "c.id")


def set_property(run: Run, name: str, values: Mapping[str, object]) -> None:
    for_each(run, values.items(), f"MATCH (c:Chain {{id: row[0]}}) SET c.{name} = row[1]")


def snapshot_figures(run: Run, keys: Sequence[str]) -> dict[str, list[Row]]:
    """What each snapshot's salience is made of, for each chain, in time order."""
    return keyed(
        run,
        """
        MATCH (:Chain {id: key})<-[:PART_OF]-(s)-[:ON]->(e)
        WITH key, s, e ORDER BY s.at, s.position
        RETURN key, collect(s {
            .at, .salience, .articleCount, .cohesiveness, .position,
            hours: e.hours, of: e.snapshotCount
        }) AS row
        """,
        keys,
    )


def collections_of(run: Run, chains: Iterable[str]) -> list[str]:
    return gather(run, chains, "MATCH (i:ChainId {id: key})", "DISTINCT i.collection")
