"""Pagination: Relay-style connections with keyset cursors."""

import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

import strawberry
from pydantic import FiniteFloat, TypeAdapter

from storyline.api.execution.context import Info
from storyline.api.execution.limits import DEFAULT_PAGE, LARGEST_PAGE
from storyline.api.schema.fields import about, argument, build, resolver
from storyline.errors import InputError
from storyline.graph.queries.listing import Cursor, Listing, counts, pages
from storyline.model import fingerprint

_CURSOR = TypeAdapter(tuple[str, FiniteFloat, str])
_LATEST = datetime.max.replace(tzinfo=UTC).timestamp()

First = Annotated[
    int | None,
    argument(f"How many: {DEFAULT_PAGE} by default, {LARGEST_PAGE} at most."),
]
After = Annotated[str | None, argument('A page\'s `endCursor`, or how many to skip: "40".')]


@strawberry.type(description="Where a page sits in its list.")
class PageInfo:
    has_next_page: bool = about("Whether more follow.")
    has_previous_page: bool = about("Whether this page was asked for with `after`.")
    start_cursor: str | None = about("The first edge's cursor.")
    end_cursor: str | None = about("Pass this as `after` for the next page.")


@strawberry.type(description="An item and its place in the list.")
class Edge[T]:
    cursor: str = about("Pass this as `after` for the items that follow.")
    node: T = about("The item.")


@strawberry.type(description="One page of a list.")
class Connection[T]:
    nodes: list[T] = about("The items.")
    edges: list[Edge[T]] = about("The items with their cursors.")
    page_info: PageInfo = about("How to get the next page.")
    listing: strawberry.Private[Listing]
    key: strawberry.Private[str]

    @resolver("The number of items on all pages.")
    async def total_count(self, info: Info) -> int:
        return await info.context.load(counts, self.key, self.listing) or 0


def page_size(first: int | None) -> int:
    if first is not None and not 0 <= first <= LARGEST_PAGE:
        raise InputError(f"`first` runs from 0 to {LARGEST_PAGE}.")
    return DEFAULT_PAGE if first is None else first


async def connect[T](
    info: Info, cls: type[T], listing: Listing, first: int | None, after: str | None, key: str = ""
) -> Connection[T]:
    """A page of the listing; `key` is the id of the node that owns the list, if one does."""
    size = page_size(first)
    order = fingerprint(repr(listing.order), size=2)
    skip = int(after) if after and re.fullmatch("[0-9]{1,9}", after) else None
    start = _decode(after, order, listing.order.is_time) if after and skip is None else None
    found = await info.context.load(pages, key, listing, size + 1, start, skip or 0) or []
    edges = [Edge(cursor=_encode(at, order), node=build(cls, row)) for at, row in found[:size]]
    return Connection(
        nodes=[edge.node for edge in edges],
        edges=edges,
        page_info=PageInfo(
            has_next_page=len(found) > size,
            has_previous_page=bool(start or skip),
            start_cursor=edges[0].cursor if edges else None,
            end_cursor=edges[-1].cursor if edges else None,
        ),
        listing=listing,
        key=key,
    )


def _encode(cursor: Cursor, order: str) -> str:
    return urlsafe_b64encode(json.dumps([order, *cursor]).encode()).decode()


def _decode(text: str, order: str, is_time: bool) -> Cursor:
    with suppress(ValueError):
        cursor_order, value, id = _CURSOR.validate_json(urlsafe_b64decode(text))
        if cursor_order == order and not (is_time and abs(value) > _LATEST):
            return value, id
    raise InputError("`after` is not a cursor from this list in this order.")
