"""A story's lineage as its page shows it: numbered parts, and a picture of them."""

from collections import defaultdict

from storyline.explorer.charts.flow import Run, flow
from storyline.explorer.page_request import Data, PageRequest

_PARTS_SHOWN = 40
_MOST_SNAPSHOTS = 400  # that are drawn one by one; beyond that, a part has one thickness


async def chosen_part(visit: PageRequest, snapshot: str | None, during: Data | None) -> Data | None:
    """A snapshot's `headline` and `at`, with its part's `number`, `title` and `snapshots`.

    A story's only part narrows nothing, so it has no `snapshots`. The list of parts turns to it.
    """
    if not snapshot:
        return None
    data = await visit.look_up("story_part", id=visit.id, snapshot=snapshot, during=during)
    segments = data["chain"]["lineage"]["condensed"]["segments"]
    for index, segment in enumerate(segments):
        if snapshot in (ids := [each["id"] for each in segment["snapshots"]]):
            visit.turn_to(index, _PARTS_SHOWN, "parts")
            return dict(data["snapshot"]) | {
                "number": index + 1,
                "title": segment["headline"],
                "snapshots": ids if segments[1:] else None,
            }
    return None


def lineage(visit: PageRequest, condensed: Data) -> Data:
    """The template's values. Parts are numbered from 1, across pages."""
    numbers = {segment["id"]: n for n, segment in enumerate(condensed["segments"], 1)}
    links = [(numbers[x["source"]["id"]], numbers[x["target"]["id"]]) for x in condensed["links"]]
    manual = {x["target"]["id"] for x in condensed["links"] if x["kind"] == "MANUAL"}
    parents, successors = defaultdict(list), defaultdict(list)
    for earlier, later in sorted(links):
        parents[later].append(earlier)
        successors[earlier].append(later)
    parts = [
        segment
        | {
            "number": number,
            "parents": parents[number],
            "successors": successors[number],
            "manual": segment["id"] in manual,
            "peak": max(segment["snapshots"], key=lambda snapshot: snapshot["salience"]),
        }
        for number, segment in enumerate(condensed["segments"], 1)
    ]
    shown = visit.page_of(parts, _PARTS_SHOWN, "parts")
    places = {part["number"]: i for i, part in enumerate(shown)}
    joins = [(places[a], places[b]) for a, b in links if a in places and b in places]
    detailed = sum(len(part["snapshots"]) for part in shown) <= _MOST_SNAPSHOTS
    drawn = shown and not visit.downloading
    return {
        "segments": shown,
        "splits": sum(len(part["successors"]) > 1 for part in parts),
        "merges": sum(len(part["parents"]) > 1 for part in parts),
        "flow": flow([_run(visit, part, detailed) for part in shown], joins) if drawn else None,
    }


def _run(visit: PageRequest, segment: Data, detailed: bool) -> Run:
    ends = [segment | {"at": at} for at in dict.fromkeys((segment["began"], segment["ended"]))]
    snapshots = segment["snapshots"] if detailed else ends
    return [(visit.local(each["at"]), each["articleCount"]) for each in snapshots]
