"""Who is in the news, and one entity's part in it."""

from typing import Annotated

from pydantic import BaseModel, Field

from storyline.errors import InputError, NotFoundError
from storyline.explorer.charts.neighbours import network
from storyline.explorer.charts.series import Point, series
from storyline.explorer.formatting import day, many, signed
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.pages.subject import DAY, shares
from storyline.explorer.subjects import Subject

_TYPES = "people", "organisations", "places", "others"


class _Parameters(BaseModel):
    name: str = ""
    developments: int = Field(10, ge=1, le=1000)
    partner: Annotated[str | None, Field(alias="with")] = None


async def entities(visit: PageRequest) -> View:
    since, until = visit.days()
    data = await visit.ask_page(
        "entities",
        " ".join(_TYPES),
        15,
        categories=visit.categories,
        collection=visit.scope,
        during=visit.during,
        latest=until >= visit.local(visit.news["ended"]).date(),
    )
    groups = {name: data[name]["nodes"] for name in _TYPES}
    rows = (each | {"rank": n} for group in groups.values() for n, each in enumerate(group, 1))
    values = {"groups": groups, "rising": data.get("rising"), "since": since, "until": until}
    values["total"] = sum(data[name]["totalCount"] for name in _TYPES)
    return View(values, table(rows, "type rank name id"))


async def entity(visit: PageRequest) -> View:
    asked = visit.read(_Parameters)
    if not asked.name:
        raise InputError("Give an entity's name.")
    since, until = visit.days()
    data = await visit.ask_page(
        "entity",
        "entity.chains",
        12,
        name=asked.name,
        collection=visit.scope,
        since=since,
        until=until,
        during=visit.during,
        partner=asked.partner,
        developments=asked.developments,
    )
    if not (found := data["entity"]):
        like = await visit.look_up("names", text=asked.name)
        raise UnknownError(f'No entity is called "{asked.name}".', like["entitiesLike"])
    visit.pin(name=found["id"])
    visit.subject = Subject("entity", found["id"], found["name"])

    together = None
    if asked.partner:
        scope = {"collection": visit.scope, "during": visit.during}
        answer = await visit.ask("together", names=[found["id"], asked.partner], **scope)
        together = answer["together"]
        visit.pin(**{"with": together["entities"][1]["id"]})

    related, coverage = found["related"], found["coverage"]
    places = {tie["entity"]["id"]: i for i, tie in enumerate(related)}
    casts = (
        [
            places[part["entity"]["id"]]
            for part in chain["entities"]
            if part["entity"]["id"] in places
        ]
        for chain in found["largest"]["nodes"]
    )
    count = sum(each["count"] for each in coverage)
    tone = sum((each["sentiment"] or 0) * each["count"] for each in coverage)
    moods = [
        Point(
            visit.local(each["start"]),
            mood := each["sentiment"] or 0,
            f"{day(each['start'])}: {signed(mood)} in {many(each['count'], 'article')}",
            "negative" if mood < 0 else "positive",
        )
        for each in coverage
    ]
    values = {
        "entity": found,
        "together": together,
        "partner": together and together["entities"][1],
        "namesakes": await _namesakes(visit, asked.name),
        "partners_namesakes": await _namesakes(visit, asked.partner) if asked.partner else [],
        "count": count,
        "share": count and count / sum(each["total"] for each in coverage),
        "sentiment": count and tone / count,
        "attention": shares(visit, coverage),
        "moods": series(moods, DAY, signed, 110, visit.missing),
        "network": network([tie["chainCount"] for tie in related], casts),
    }
    columns = "id headline began ended articleCount outletCount"
    return View(values, table(found["chains"]["nodes"], columns), "stories")


async def _namesakes(visit: PageRequest, name: str) -> list[Data]:
    """The entities that a name may mean, besides the likeliest."""
    return list((await visit.look_up("namesakes", name=name))["entitiesNamed"][1:])


class UnknownError(NotFoundError):
    """No such entity, but perhaps some with names like it."""

    def __init__(self, message: str, like: list[dict[str, str]]) -> None:
        super().__init__(message)
        self.like = like
