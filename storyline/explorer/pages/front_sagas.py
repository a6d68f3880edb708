"""The front page read by saga: an edition's stories, gathered into the sagas that they are in."""

from collections import defaultdict
from datetime import timedelta

from storyline.explorer.page_request import Data, PageRequest, View, table

_SHOWN = 20
_LATELY = timedelta(days=2)  # before the edition, for a saga's developments


async def by_saga(visit: PageRequest, edition: Data) -> View:
    """A saga ranks by the salience of all its stories in the edition."""
    at = visit.local(edition["at"])
    end = edition["next"] and visit.local(edition["next"]["at"])
    day = {"from": at if visit.daily else at - timedelta(days=1), "to": end}
    found = await visit.ask(
        "front_stories", collection=visit.news["name"], at=at, day=day, categories=visit.categories
    )
    members = defaultdict(list)
    for snapshot in found["stories"]["snapshots"]:
        if visit.admits(saga := snapshot["chain"]["saga"]):
            members[saga["id"]].append(snapshot)
    ranked = sorted(members, key=lambda id: -sum(each["salience"] for each in members[id]))
    ranks = {id: rank for rank, id in enumerate(ranked, 1)}
    shown = await visit.ask(
        "front_sagas", ids=visit.page_of(ranked, _SHOWN), lately={"from": at - _LATELY, "to": end}
    )
    sagas = [
        saga
        | {"at": edition["at"], "rank": ranks[saga["id"]], "snapshots": members[saga["id"]]}
        | {"stories": len(members[saga["id"]])}
        | {"articles": sum(each["articleCount"] for each in members[saga["id"]])}
        for saga in shown["nodes"]
        if saga
    ]
    values = {"sagas": sagas, "developments": found["keyDevelopments"]}
    return View(values, table(sagas, "at rank title stories articles began id"), "front page")
