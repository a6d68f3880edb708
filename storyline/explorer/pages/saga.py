"""One saga: its timeline, beside a map of its chains and what led to what."""

from asyncio import gather
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import islice
from typing import Literal

from pydantic import BaseModel

from storyline.analytics.layout.outline import outline
from storyline.errors import NotFoundError
from storyline.explorer.charts import saga_map
from storyline.explorer.charts.axes import across, outages, time_ticks
from storyline.explorer.charts.saga_map import Scale, Strand
from storyline.explorer.page_request import Data, PageRequest, View
from storyline.explorer.pages.developments import development_table
from storyline.explorer.subjects import Subject

_DAY = timedelta(days=1)
_KEY = {"key": 10, "more": 25}  # developments
_PAGE = 25
_MAIN_CHAINS, _MOST_CHAINS = 12, 150
_SLIGHT = 0.02  # of the articles of the largest chain
_PINS_APART, _MANY_PINS_APART = 4.8, 3  # percent


class _Parameters(BaseModel):
    developments: Literal["key", "more", "all"] = "key"
    stories: Literal["main", "all"] = "main"


async def saga(visit: PageRequest) -> View:
    asked = visit.read(_Parameters)
    home = await visit.look_up("saga_home", id=visit.id)
    if not (found := home["saga"]):
        if home["node"] and home["node"]["__typename"] == "Article":
            visit.data |= {"article": home["node"]}
            return View({"article": home["node"]})
        raise NotFoundError(f'There is no saga with the id "{visit.id}"; pick one from Sagas.')
    visit.enter(found["collection"])
    visit.subject = Subject("saga", found["id"], found["title"])
    since, until = _days(visit, found)
    common = {"id": found["id"], "during": visit.during}
    every = asked.developments == "all" or visit.downloading
    about, listed = await gather(
        visit.ask("saga", **common, collection=found["collection"], since=since, until=until),
        visit.ask_page(
            "saga_timeline",
            "timeline.developments",
            _PAGE if every else 0,
            **common,
            key=0 if every else _KEY[asked.developments],
        ),
    )
    timeline = listed["timeline"]
    developments = timeline["developments"]["nodes"] or timeline["keyDevelopments"]
    if visit.downloading:
        return View({}, development_table(developments), "timeline")
    for number, development in enumerate(developments, 1 + every * visit.pages["page"].skipped):
        development["number"] = number

    start, end = visit.local(since.isoformat()), visit.local(until.isoformat()) + _DAY
    x, chains = across(start, end), about["saga"]["chains"]["nodes"]
    shown = _shown(chains, developments, asked.stories == "all")
    sizes = await visit.look_up("saga_sizes", ids=sorted(shown))
    values = about | {
        "developments": developments,
        "total": timeline["developments"]["totalCount"],
        "every": every,
        "times": time_ticks(start, end),
        "outages": outages(visit.missing, start, end),
        "volume": _volume(visit, about["saga"]["coverage"], developments, x),
        "strands": _strands(visit, chains, sizes["nodes"], developments, x),
        "others": [
            chain | {"x": min(max(x(visit.local(chain["began"])), 0), 100)}
            for chain in chains
            if chain["id"] not in shown
        ],
        "row_height": saga_map.ROW,
    }
    return View(values, development_table(developments), "timeline")


def _days(visit: PageRequest, saga: Data) -> tuple[date, date]:
    """The saga's days, or those of them that were chosen."""
    began, ended = (visit.local(saga[end]).date() for end in ("began", "ended"))
    since, until = max(visit.chosen.since or began, began), min(visit.chosen.until or ended, ended)
    return (since, until) if since <= until else visit.days()


def _shown(chains: Sequence[Data], developments: Sequence[Data], every: bool) -> set[str]:
    """The chains with the heaviest of the developments, then the most salient.

    A long list of main chains ends before the slight ones. The first chain is added where it is
    needed to join the others.
    """
    weights = {each["chain"]["id"]: each["weight"] for each in developments if each["chain"]}
    ranked = sorted(chains, key=lambda c: (-weights.get(c["id"], 0), -c["salience"]))
    if every or len(chains) <= _MAIN_CHAINS:
        shown = {chain["id"] for chain in ranked[:_MOST_CHAINS]}
    else:
        least = _SLIGHT * max(chain["articleCount"] for chain in chains)
        main = (c["id"] for c in ranked if c["id"] in weights or c["articleCount"] >= least)
        shown = set(islice(main, _MAIN_CHAINS))
    roots = [entry for entry in outline(_parents(chains), shown) if entry.parent is None]
    return shown | {chains[0]["id"]} if roots[1:] else shown


def _edge(chain: Data) -> Data | None:
    """The edge to the chain that led to this one."""
    return next((edge for edge in chain["related"] if edge["direction"] == "EARLIER"), None)


def _parents(chains: Sequence[Data]) -> dict[str, str | None]:
    return {c["id"]: edge["chain"]["id"] if (edge := _edge(c)) else None for c in chains}


def _strands(
    visit: PageRequest,
    chains: Sequence[Data],
    shown: Sequence[Data | None],
    developments: Sequence[Data],
    x: Scale,
) -> list[Data]:
    """The shown chains, each with its edge, its developments and its row of the map."""
    by_id = {chain["id"]: chain for chain in chains}
    timelines = {chain["id"]: chain["timeline"] for chain in shown if chain}
    edges = {chain["id"]: _edge(chain) for chain in chains}
    entries = outline(_parents(chains), timelines)
    places = {entry.node: place for place, entry in enumerate(entries)}
    # A word that most of a large saga's edges share says nothing about any one of them.
    uses = Counter(term for edge in edges.values() if edge for term in edge["terms"])
    everywhere = {term for term, count in uses.items() if count > max(len(edges) / 2, 4)}
    found, strands = [], []
    for id, parent, skipped in entries:
        chain = by_id[id]
        pinned = [each for each in developments if each["chain"] == {"id": id}]
        led_by = (edge := edges[id]) and by_id.get(edge["chain"]["id"])
        terms = [term for term in edge["terms"] if term not in everywhere] if edge else []
        link = {"edge": edge, "led_by": led_by, "skipped": skipped, "terms": terms}
        found.append(chain | link | {"pinned": pinned})
        strands.append(
            Strand(
                visit.local(chain["began"]),
                visit.local(chain["ended"]),
                [(visit.local(moment["at"]), moment["salience"]) for moment in timelines[id]],
                None if parent is None else places[parent],
                [visit.local(each["at"]) for each in pinned],
            )
        )
    return [each | {"row": row} for each, row in zip(found, saga_map.rows(strands, x), strict=True)]


def _volume(
    visit: PageRequest, coverage: Sequence[Data], developments: Sequence[Data], x: Scale
) -> Data:
    """A column for each day's articles, and a pin for each development."""
    days = [(visit.local(row["start"]), row) for row in coverage if row["count"]]
    places = [x(visit.local(each["at"])) for each in developments]
    apart = _MANY_PINS_APART if len(places) > 12 else _PINS_APART
    return {
        "crowded": apart == _MANY_PINS_APART,
        "most": max((row["count"] for _, row in days), default=0),
        "days": [row | {"x": x(at), "width": x(at + _DAY) - x(at)} for at, row in days],
        "pins": list(zip(developments, places, saga_map.spread(places, apart), strict=True)),
    }
