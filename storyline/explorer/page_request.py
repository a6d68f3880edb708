"""One request for a page: the queries that answer its question, a page or all rows at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cache, reduce
from pathlib import Path
from typing import Any

from pydantic import Field, create_model
from starlette.requests import Request

from storyline.api.execution.context import reading
from storyline.api.schema import answer
from storyline.errors import LimitError, RefusedError
from storyline.explorer.paging import Paging
from storyline.explorer.question import Data as Data
from storyline.explorer.question import Question
from storyline.table_formats import Table

MOST_ROWS = 100_000  # in a download, which is held in memory
_BATCH = 5_000


@dataclass(frozen=True)
class View:
    """What a page shows: its template's values, and the table that it offers as CSV."""

    values: Data = field(default_factory=dict)
    table: Table | None = None
    rows: str | None = None  # what the table lists, for the file's name; by default the page's


def table(rows: Iterable[Data], columns: str) -> Table:
    return Table(columns.split(), rows)


@cache
def query_text(name: str) -> str:
    return (Path(__file__).parent / "queries" / f"{name}.graphql").read_text("utf-8")


class PageRequest(Question):
    def __init__(self, request: Request) -> None:
        given = {k: v for k, v in request.query_params.items() if v.strip()}
        self.blank = request.query_params.keys() - given.keys()  # fields that were left empty
        self.format = given.pop("format", "html")
        super().__init__(request.url.path, request.path_params.get("id", ""), given)
        self.context = reading(request)
        self.asked: list[tuple[str, Data]] = []
        self.data: Data = {}
        self.pages: dict[str, Paging] = {}  # by the parameter that holds the page's number

    async def open(self) -> None:
        self.collections = (await self.look_up("collections"))["collections"]
        self.enter(self.given.get("collection"))

    @property
    def downloading(self) -> bool:
        return self.format in ("csv", "json")

    async def look_up(self, name: str, /, **variables: Any) -> Data:
        """Run a query whose answer is not what the page is about."""
        response = await answer(self.context, query_text(name), _as_json(variables))
        if "errors" in response:
            raise RefusedError(response)
        return dict(response["data"])

    async def ask(self, name: str, /, **variables: Any) -> Data:
        """Run a query that the page shows, and whose answer it offers as JSON."""
        data = await self.look_up(name, **variables)
        self.asked.append((query_text(name), _as_json(variables)))
        self.data |= data
        return data

    async def ask_page(self, name: str, lists: str, size: int, /, **variables: Any) -> Data:
        """`ask` for one page of some lists or, for a download, all of their rows.

        `lists` has the paths of the connections that take `$first` and `$after`, such as
        "chain.articles". Each selects `totalCount`, `nodes` and `pageInfo`.
        """
        number = self._page_number("page")
        size = _BATCH if self.downloading else size
        after = str((number - 1) * size) if number > 1 else None
        data = await self.ask(name, **variables, first=size, after=after)
        found = {path: each for path in lists.split() if (each := _find(data, path))}
        totals = [each["totalCount"] for each in found.values()]
        self.pages["page"] = Paging(number, size, max(totals, default=0))
        if not self.downloading:
            return data
        if sum(totals) > MOST_ROWS:
            raise LimitError(
                f"This has {sum(totals):,} rows, and a download has up to {MOST_ROWS:,}; "
                "choose fewer days, or use `storyline export`."
            )
        for path, connection in found.items():
            while connection["pageInfo"]["hasNextPage"]:
                after = connection["pageInfo"]["endCursor"]
                more = _find(await self.look_up(name, **variables, first=size, after=after), path)
                connection.update(more, nodes=connection["nodes"] + more["nodes"])
        return data

    def page_of[T](self, rows: list[T], size: int, parameter: str = "page") -> list[T]:
        """One page of a list that is already here or, for a download, all of it."""
        paging = self.pages[parameter] = Paging(self._page_number(parameter), size, len(rows))
        return rows if self.downloading else rows[paging.skipped :][:size]

    def turn_to(self, row: int, size: int, parameter: str = "page") -> None:
        """Open a list at the page with this row, counted from 0, unless a page was asked for."""
        if row >= size:
            self.given.setdefault(parameter, str(row // size + 1))

    def _page_number(self, parameter: str) -> int:
        number: int = getattr(self.read(_numbered(parameter)), parameter)
        return 1 if self.downloading else number


@cache
def _numbered(parameter: str) -> Any:
    fields: Data = {parameter: (int, Field(1, ge=1, le=1_000_000))}
    return create_model("Page", **fields)


def _find(data: Data, path: str) -> Data:
    """What lies at a dotted path; empty if something on the way is null."""
    return reduce(lambda found, key: found.get(key) or {}, path.split("."), data)


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _as_json(item) for name, item in value.items() if item is not None}
    return value.isoformat() if isinstance(value, date) else value
