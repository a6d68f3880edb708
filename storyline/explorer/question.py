"""The question that an address asks: its collection, subject and period. Links carry it on."""

from datetime import UTC, date, datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, ValidationError

from storyline.analytics.categories.choice import chosen_categories
from storyline.analytics.days import bounds
from storyline.errors import InputError, NotFoundError, StorylineError
from storyline.explorer.formatting import address, day, moment
from storyline.explorer.paging import PAGE_PARAMETERS
from storyline.explorer.subjects import PORTABLE_KINDS, Subject

Data = dict[str, Any]
Day = Annotated[date, Field(ge=date(1800, 1, 1), lt=date(3000, 1, 1))]
Moment = Annotated[
    datetime, Field(gt=datetime(1800, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]


class NoNewsError(StorylineError):
    """There is nothing to show yet, which is no fault of the request."""

    code = "NO_NEWS"


class Days(BaseModel):
    since: Day | None = None
    until: Day | None = None


class Question:
    def __init__(self, path: str, id: str, given: dict[str, str]) -> None:
        self.path, self.id, self.given = path, id, given
        self.pinned: Data = {}
        self.collections: list[Data] = []
        self.collection: Data = {}
        self.subject: Subject | None = None
        self.outlets: list[str] = []  # that its form offers
        self.applies_categories = False
        self.chosen = Days()  # the reader's period; with neither end, all the news

    def read[Model: BaseModel](self, parameters: type[Model]) -> Model:
        try:
            return parameters.model_validate(self.given)
        except ValidationError as error:
            first = error.errors()[0]
            cause = first["msg"].replace("Input should", "it should")
            raise InputError(
                f'`{first["loc"][0]}` cannot be "{first["input"]}": {cause}.'
            ) from error

    def enter(self, name: str | None) -> None:
        """Make this the page's collection; by default it is the one that changed last."""
        known = {collection["name"]: collection for collection in self.collections}
        self.collection = known.get(name) or next(iter(known.values()), {})
        if name and name not in known:
            way_out = f"there is {', '.join(known)}" if known else "`storyline ingest` makes one"
            raise NotFoundError(f'There is no collection "{name}"; {way_out}.')
        self.pin(collection=self.collection.get("name"))
        asked = self.read(Days)
        self.period(asked.since, asked.until)
        # A permalink or a form writes out all the days, which is no choice to carry on.
        is_all = self.collection.get("ended") and (asked.since, asked.until) == self.extent
        self.chosen = Days() if is_all else asked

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

    def edition_name(self, at: datetime | str, year: bool = False) -> str:
        """An edition's day and, unless editions are whole days, its time."""
        when = self.local(at) if isinstance(at, str) else at
        return day(when, year) if self.daily else moment(when, year)

    @property
    def extent(self) -> tuple[date, date]:
        """The first and last days that have news."""
        return self.local(self.news["began"]).date(), self.local(self.news["ended"]).date()

    @property
    def missing(self) -> list[datetime]:
        """When each day with no news starts."""
        return list(map(self.local, self.news["missingDays"]))

    @property
    def categories(self) -> list[str] | None:
        """The chosen categories, as GraphQL names them. A page that asks for them shows them."""
        self.applies_categories = True
        return chosen_categories(self.given.get("category"))

    def admits(self, story: Data) -> bool:
        """Whether a story is in the chosen categories."""
        return self.categories is None or story["category"] in self.categories

    def days(self) -> tuple[date, date]:
        """The chosen days, or else all that have news. The permalink pins them."""
        began, ended = self.extent
        until = self.chosen.until or max(ended, self.chosen.since or ended)
        since = self.chosen.since or min(began, until)
        self.pin(since=since, until=until)
        return since, until

    @property
    def during(self) -> Data | None:
        """The chosen days as a `Period`. None for all the news, which needs no filter."""
        return self.period(self.chosen.since, self.chosen.until)

    def period(self, since: date | None, until: date | None) -> Data | None:
        """These days as a `Period`."""
        if since and until and since > until:
            raise InputError("The period ends before it starts; swap its days.")
        start = since and bounds(since, self.zone.key)[0]
        end = until and bounds(until, self.zone.key)[1]
        return {"from": start, "to": end} if since or until else None

    def pin(self, **parameters: Any) -> None:
        """Record what was left implicit, so that the permalink keeps showing this."""
        self.pinned |= parameters

    @property
    def carried(self) -> Data:
        """What goes on to every other page."""
        chosen = self.chosen.model_dump() | {"category": self.given.get("category")}
        return {"collection": self.collection.get("name"), **chosen}

    @property
    def parameters(self) -> Data:
        """All that this page was asked, less its page numbers."""
        asked = self.given | self.pinned
        return {name: value for name, value in asked.items() if name not in PAGE_PARAMETERS}

    def here(self, **changes: Any) -> str:
        """This page with some of its question changed, from the start of its lists."""
        return address(self.path, **self.parameters | changes)

    def permalink(self, **changes: Any) -> str:
        """This page as it is, with its page numbers."""
        return address(self.path, **self.given | self.pinned | changes)

    def link(self, path: str, **parameters: Any) -> str:
        """Another page, with the same collection and period."""
        return address(path, **self.carried | parameters)

    def about(self, path: str, **parameters: Any) -> str:
        """Another page, with the same subject too."""
        return self.link(
            path, **(self.subject.parameters(path) if self.subject else {}) | parameters
        )

    def in_collection(self, name: str, section: str | None) -> str:
        """The same question of another collection, less what only this one has."""
        if self.id or not section:
            return self.link(section or "/", collection=name)
        asked = self.given | self.carried | {"collection": name}
        left_behind = ["theme", "id", "story", *PAGE_PARAMETERS]
        if asked.get("kind", "terms") not in PORTABLE_KINDS:
            left_behind += ["kind", "subject"]
        return address(self.path, **asked | dict.fromkeys(left_behind))
