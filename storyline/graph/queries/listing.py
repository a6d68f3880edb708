"""Ordered lists of nodes, paged by keyset so that a page stays put while news arrives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from storyline.graph.batches import keyed
from storyline.graph.connection import Row, Run


@dataclass(frozen=True)
class Order:
    by: str  # an expression that is never null
    descending: bool
    is_time: bool = False


@dataclass(frozen=True)
class Listing:
    """The nodes `n` that `match` finds. It may use `key`, to list those of many owners at once."""

    match: str
    order: Order
    row: str = "properties(n)"
    conditions: tuple[str, ...] = ()
    parameters: tuple[tuple[str, Any], ...] = ()
    counted: str | None = None  # a cheaper `match` that finds the same nodes, for counting them
    then: str = ""  # clauses that `row` needs, which run for one page's nodes alone
    hits: str = ""  # for a search: a clause before `match` that finds its `nodes` and `scores`
    head: int | None = None  # how many of those are its best, whose nodes rank above all others

    def where(self, condition: str, **parameters: Any) -> Listing:
        """Add a condition, unless one of its parameters is None."""
        if None in parameters.values():
            return self
        return replace(
            self,
            conditions=(*self.conditions, f"({condition})"),
            parameters=(*self.parameters, *parameters.items()),
        )

    def in_categories(self, categories: tuple[str, ...] | None) -> Listing:
        """For articles, chains or sagas."""
        return self.where("n.category IN $categories", categories=categories)

    def values(self, hits: int | None = None) -> Row:
        """The statement's parameters. A search's `options` may limit its hits."""
        return {"options": {"limit": hits} if hits else {}, **dict(self.parameters)}

    @property
    def cypher(self) -> str:
        return f"{self.hits} {self.filtered}"

    @property
    def filtered(self) -> str:
        # Saying that the sort key exists lets Neo4j read in order from its index.
        conditions = (*self.conditions, f"{self.order.by} IS NOT NULL")
        return f"{self.match} WHERE {' AND '.join(conditions)}"


Span = tuple[datetime | None, datetime | None]  # from, and up to but not including
Cursor = tuple[float, str]  # a node's sort key and id


def pages(
    run: Run, keys: Sequence[str], listing: Listing, limit: int, after: Cursor | None, skip: int = 0
) -> dict[str, list[tuple[Cursor, Row]]]:
    order = listing.order
    beyond, direction = ("<", "DESC") if order.descending else (">", "ASC")
    value = f"{order.by}.epochSeconds" if order.is_time else order.by
    if after:
        last = "datetime({epochSeconds: toInteger($last)})" if order.is_time else "$last"
        listing = listing.where(
            f"{order.by} {beyond}= {last} AND ({order.by} <> {last} OR n.id > $lastId)",
            last=after[0],
            lastId=after[1],
        )
    query = f"""
        {listing.hits}
        CALL (*) {{
            {listing.filtered}
            WITH * ORDER BY {order.by} {direction}, n.id SKIP $skip LIMIT $limit
            {listing.then}
            RETURN collect([{value}, n.id, {listing.row}]) AS page
        }}
        RETURN key, [page, {"size(nodes)" if listing.hits else 0}] AS row
    """
    found = keyed(run, query, keys, limit=limit, skip=skip, **listing.values(listing.head))
    # A search's best hits nearly always fill the page, and are far quicker to rank than all.
    if any(len(page) < limit and hits == listing.head for page, hits in found.values()):
        found = keyed(run, query, keys, limit=limit, skip=skip, **listing.values())
    return {
        key: [((value, id), row) for value, id, row in page] for key, (page, _) in found.items()
    }


def counts(run: Run, keys: Sequence[str], listing: Listing) -> dict[str, int]:
    if listing.counted:
        listing = replace(
            listing, match=listing.counted, hits="", order=Order("n", descending=False)
        )
    query = f"CALL (key) {{ {listing.cypher} RETURN count(*) AS row }} RETURN key, row"
    return keyed(run, query, keys, **listing.values())
