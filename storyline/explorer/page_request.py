"""One request for a page: its parameters, its collection, and the queries that it asks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, ValidationError
from starlette.requests import Request

from storyline.analytics.days import bounds
from storyline.api.execution.context import reading
from storyline.api.schema import answer
from storyline.errors import InputError, NotFoundError, RefusedError, StorylineError
from storyline.explorer.formatting import address
from storyline.table_formats import Table

Data = dict[str, Any]
Day = Annotated[date, Field(ge=date(1800, 1, 1), lt=date(3000, 1, 1))]


class NoNewsError(StorylineError):
    """There is nothing to show yet, which is no fault of the request."""

    code = "NO_NEWS"


@dataclass(frozen=True)
class View:
    """What a page shows: its template's values, and the table that it offers as CSV."""

    values: Data = field(default_factory=dict)
    table: Table | None = None


def table(rows: Iterable[Data], columns: str) -> Table:
    return Table(columns.split(), rows)


@cache
def query_text(name: str) -> str:
    return (Path(__file__).parent / "queries" / f"{name}.graphql").read_text("utf-8")


class PageRequest:
    def __init__(self, request: Request) -> None:
        self.context = reading(request)
        self.path = request.url.path
        self.id: str = request.path_params.get("id", "")
        self.given = {k: v for k, v in request.query_params.items() if v.strip()}
        self.format = self.given.pop("format", "html")
        self.pinned: Data = {}
        self.collections: list[Data] = []
        self.collection: Data = {}
        self.asked: list[tuple[str, Data]] = []
        self.data: Data = {}

    async def open(self) -> None:
        self.collections = (await self.look_up("collections"))["collections"]
        self.enter(self.given.get("collection"))

    def enter(self, name: str | None) -> None:
        """Make this the page's collection; by default it is the one that changed last."""
        known = {collection["name"]: collection for collection in self.collections}
        self.collection = known.get(name) or next(iter(known.values()), {})
        if name and name not in known:
            way_out = f"there is {', '.join(known)}" if known else "`storyline ingest` makes one"
            raise NotFoundError(f'There is no collection "{name}"; {way_out}.')
        self.pin(collection=self.collection.get("name"))

    @property
    def news(self) -> Data:
        """The collection, for a page that has nothing to show without editions."""
        if not self.collection.get("ended"):
            raise NoNewsError("There is no news yet.")
        return self.collection

    @property
    def scope(self) -> str | None:
        """The collection as a filter. Filtering is slow, and the only collection needs none."""
        name: str = self.news["name"]
        return name if len(self.collections) > 1 else None

    def read[Model: BaseModel](self, parameters: type[Model]) -> Model:
        try:
            return parameters.model_validate(self.given)
        except ValidationError as error:
            first = error.errors()[0]
            cause = first["msg"].replace("Input should", "it should")
            raise InputError(
                f'`{first["loc"][0]}` cannot be "{first["input"]}": {cause}.'
            ) from error

    def pin(self, **parameters: Any) -> None:
        """Record what was left implicit, so that the permalink keeps showing this."""
        self.pinned |= parameters

    def here(self, **changes: Any) -> str:
        """This page's permalink, or that of a page like it."""
        return address(self.path, **self.given | self.pinned | changes)

    def link(self, path: str, **parameters: Any) -> str:
        """Another page, in the same collection."""
        return address(path, **{"collection": self.collection.get("name")} | parameters)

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

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.collection.get("timezone", "UTC"))

    @property
    def daily(self) -> bool:
        """Whether its editions are whole days, so that their time of day says nothing."""
        return (self.collection["cadenceHours"] or 1) % 24 == 0

    def local(self, at: str) -> datetime:
        """A time, or the start of a day, on the collection's clock."""
        parsed = datetime.fromisoformat(at)
        return parsed.astimezone(self.zone) if parsed.tzinfo else parsed.replace(tzinfo=self.zone)

    def days(
        self, since: date | None, until: date | None, length: int | None = None
    ) -> tuple[date, date]:
        """The days asked for, pinned. By default, all that have news, or the last `length`."""
        began, ended = (self.local(self.news[end]).date() for end in ("began", "ended"))
        until = until or max(ended, since or ended)
        since = since or min(until, max(began, until - timedelta(length - 1)) if length else began)
        self.period(since, until)
        self.pin(since=since, until=until)
        return since, until

    def period(self, since: date | None, until: date | None) -> Data | None:
        """These days as a `Period`."""
        if since and until and since > until:
            raise InputError("The period ends before it starts; swap its days.")
        start = since and bounds(since, self.zone.key)[0]
        end = until and bounds(until, self.zone.key)[1]
        return {"from": start, "to": end} if since or until else None


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _as_json(item) for name, item in value.items() if item is not None}
    return value.isoformat() if isinstance(value, date) else value
