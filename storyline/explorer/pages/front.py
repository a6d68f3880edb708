"""The front page at any time, under a river of the days that led up to it."""

from asyncio import gather
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel, Field

from storyline.explorer.charts.river import river
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.pages.edition_picker import pick_edition
from storyline.explorer.pages.front_sagas import by_saga

_SHOWN = 30
_RIVERS = {"story": "river", "saga": "river_sagas"}
_RISE = 1.5  # times its articles in the edition before
_CLIMB = 3  # places, where every story is one article


class _Parameters(BaseModel):
    story: str | None = None  # the id of a chain to mark
    days: int | None = Field(None, ge=1, le=31)
    by: Literal["story", "saga"] = "story"


async def front(visit: PageRequest) -> View:
    asked, news = visit.read(_Parameters), visit.news
    edition, picker = await pick_edition(visit)
    at, began = picker.at, visit.local(news["began"])
    days = asked.days or (14 if visit.daily else 2)
    visit.pin(days=days)
    edition = edition | {
        "snapshots": [each for each in edition["snapshots"] if visit.admits(each["chain"])]
    }
    listed = [snapshot["chain"]["id"] for snapshot in edition["snapshots"]]
    if asked.story in listed:
        visit.turn_to(listed.index(asked.story), _SHOWN)

    start = max(at - timedelta(days - visit.daily), began)
    period = {"from": start, "to": at + timedelta(seconds=1)}
    page, flow = await gather(
        (by_saga if asked.by == "saga" else _by_story)(visit, edition),
        visit.ask(
            _RIVERS[asked.by], collection=news["name"], period=period, categories=visit.categories
        ),
    )
    bands = flow["sagas" if asked.by == "saga" else "chains"]["nodes"]
    size = "articleCount" if news["tracked"] else "salience"
    editions = sorted(visit.local(node["at"]) for node in flow["editions"]["nodes"])
    values = {
        "edition": edition,
        "at": at,
        "by": asked.by,
        "daily": visit.daily,
        "span": days,
        "start": start,
        "bands": bands,
        "river": river([_sizes(visit, band, size) for band in bands], editions, visit.missing),
        "picker": picker,
    }
    return replace(page, values=page.values | values)


async def _by_story(visit: PageRequest, edition: Data) -> View:
    ids = [snapshot["id"] for snapshot in visit.page_of(edition["snapshots"], _SHOWN)]
    page = await visit.ask("front", ids=ids)
    stories = [
        _story(snapshot, bool(edition["previous"])) for snapshot in page["nodes"] if snapshot
    ]
    rows = (
        story
        | {
            "at": edition["at"],
            "rank": story["position"] + 1,
            "outlet": story["lead"]["outlet"],
            "url": story["lead"]["url"],
            "marks": "; ".join(story["marks"]),
            "began": story["chain"]["began"],
            "chain": story["chain"]["id"],
        }
        for story in stories
    )
    columns = "at rank headline outlet url articleCount gained marks began chain"
    return View({"stories": stories}, table(rows, columns), "front page")


def _story(snapshot: Data, has_past: bool) -> Data:
    """A snapshot with what has changed since the edition before."""
    before = [link["source"] for link in snapshot["incoming"]]
    events, size = snapshot["events"], snapshot["articleCount"]
    had = sum(earlier["articleCount"] for earlier in before)
    split = any("SPLIT" in earlier["events"] for earlier in before)
    climbed = min((earlier["position"] for earlier in before), default=0) - snapshot["position"]
    marks = {
        "new": has_past and "GENESIS" in events and "RESURGENCE" not in events,
        "rising": before and (size >= _RISE * had or (size == had == 1 and climbed >= _CLIMB)),
        "split": split,
        "merged": "MERGE" in events,
        "back": "RESURGENCE" in events,
    }
    gained = size - had if before and not split else 0
    return snapshot | {"marks": [mark for mark in marks if marks[mark]], "gained": gained}


def _sizes(visit: PageRequest, band: Data, size: str) -> dict[datetime, float]:
    """A chain's size in each edition, or that of all of a saga's chains."""
    sizes: dict[datetime, float] = {}
    chains = band["chains"]["nodes"] if "chains" in band else [band]
    for snapshot in (each for chain in chains for each in chain["lineage"]["snapshots"]):
        at = visit.local(snapshot["at"])
        sizes[at] = sizes.get(at, 0) + snapshot[size]
    return sizes
