"""Stories or articles, by words and filters."""

from typing import Literal

from pydantic import BaseModel

from storyline.analytics.search.query import is_plain
from storyline.errors import InputError
from storyline.explorer.page_request import PageRequest, View, table
from storyline.explorer.pages.outlets import check_outlet
from storyline.explorer.pages.subject import look_up_subject, read_subject
from storyline.explorer.subjects import Subject

_SHOWN = 20


class _Parameters(BaseModel):
    q: str | None = None
    words: Literal["all", "any"] = "all"  # always sent, so that order never changes what matches
    show: Literal["stories", "articles"] = "stories"
    order: Literal["salience", "newest", "oldest"] | None = None
    event: Literal["split", "merge", "resurgence"] | None = None
    entity: str | None = None
    outlet: str | None = None
    language: str | None = None
    country: str | None = None
    theme: str | None = None
    titles: bool = False  # whether the subject is sought in titles alone


async def search(visit: PageRequest) -> View:
    asked, scope = visit.read(_Parameters), visit.scope
    await check_outlet(visit, asked.outlet)
    subject = await read_subject(visit)
    variables = {
        "collection": visit.news["name"] if subject else scope,
        "search": asked.q,
        "words": asked.words.upper(),
        "subject": subject and subject.variable,
        "counting": {"titlesOnly": True} if asked.titles else None,
        "during": visit.during,
        "entity": asked.entity,
        "outlet": asked.outlet,
        "language": asked.language,
        "country": asked.country,
        "categories": visit.categories,
        "theme": asked.theme,
        "order": asked.order and asked.order.upper(),
    }
    if asked.show == "stories":
        event = asked.event and asked.event.upper()
        data = await visit.ask_page("search_stories", "chains", _SHOWN, **variables, event=event)
        found = data["chains"]
        rows = table(found["nodes"], "id headline began ended articleCount outletCount salience")
    elif asked.event:
        raise InputError("Only stories split, merge or come back; show stories, or any turn.")
    else:
        data = await visit.ask_page("search_articles", "articles", _SHOWN, **variables)
        found = data["articles"]
        articles = (hit | {"chain": hit["chain"] and hit["chain"]["id"]} for hit in found["nodes"])
        rows = table(articles, "url title at timing outlet chain kind summary")
    entity = await look_up_subject(visit, "entity", asked.entity) if asked.entity else None
    theme = await look_up_subject(visit, "theme", asked.theme) if asked.theme else None
    several = bool(asked.q and is_plain(asked.q) and asked.q.split()[1:])
    visit.subject = subject or _words(asked, several) or entity or theme
    values = {
        "found": found,
        "asked": asked,
        "several": several,
        "on": subject,
        "entity": entity,
        "theme": theme,
    }
    return View(values, rows, asked.show)


def _words(asked: _Parameters, several: bool) -> Subject | None:
    """The search as a subject, whose bare words are all needed."""
    if not asked.q:
        return None
    text = " OR ".join(asked.q.split()) if several and asked.words == "any" else asked.q
    return Subject("search", text, text)
