"""Stories or articles, by words and filters."""

from typing import Literal

from storyline.errors import InputError
from storyline.explorer.page_request import PageRequest, View, table
from storyline.explorer.pages.subject import name_of
from storyline.explorer.question import Days


class _Parameters(Days):
    q: str | None = None
    show: Literal["stories", "articles"] = "stories"
    order: Literal["salience", "newest", "oldest"] | None = None
    event: Literal["split", "merge", "resurgence"] | None = None
    entity: str | None = None
    outlet: str | None = None
    language: str | None = None
    theme: str | None = None


async def search(visit: PageRequest) -> View:
    asked = visit.read(_Parameters)
    variables = {
        "collection": visit.scope,
        "search": asked.q,
        "during": visit.period(asked.since, asked.until),
        "entity": asked.entity,
        "outlet": asked.outlet and asked.outlet.strip().lower().removeprefix("www."),
        "language": asked.language,
        "theme": asked.theme,
        "order": asked.order and asked.order.upper(),
    }
    if asked.show == "stories":
        event = asked.event and asked.event.upper()
        found = (await visit.ask_page("search_stories", "chains", 20, **variables, event=event))[
            "chains"
        ]
        rows = table(found["nodes"], "id headline began ended articleCount outletCount salience")
    elif asked.event:
        raise InputError("Only stories split, merge or come back; show stories, or any turn.")
    else:
        found = (await visit.ask_page("search_articles", "articles", 20, **variables))["articles"]
        articles = (hit | {"chain": hit["chain"] and hit["chain"]["id"]} for hit in found["nodes"])
        rows = table(articles, "url title at timing outlet chain")
    names = {
        kind: await name_of(visit, kind, id)
        for kind, id in (("entity", asked.entity), ("theme", asked.theme))
        if id
    }
    if asked.q:
        await name_of(visit, "search", asked.q)
    return View({"found": found, "show": asked.show, "names": names}, rows, asked.show)
