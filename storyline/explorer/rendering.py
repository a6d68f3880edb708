"""Turns a page into a response: HTML, or its data as JSON or CSV."""

import json
from collections.abc import Awaitable, Callable
from io import StringIO
from operator import contains

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from storyline.api.execution.errors import refusal, status_of
from storyline.errors import InputError, StorylineError
from storyline.explorer import formatting
from storyline.explorer.page_request import PageRequest, View
from storyline.explorer.question import NoNewsError
from storyline.model.categories import Category
from storyline.table_formats import file_stem, write_csv

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # An outlet must not learn what was searched for.
    "Referrer-Policy": "same-origin",
}

templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    finalize=lambda value: round(value, 2) if isinstance(value, float) else value,
)
templates.filters |= {
    name: getattr(formatting, name)
    for name in ("figure", "signed", "percent", "many", "duration", "day", "moment", "words")
} | {"json": lambda value: json.dumps(value, indent=2, ensure_ascii=False)}
templates.tests |= {"web_address": formatting.is_web_address, "has": contains}
templates.globals |= {
    "address": formatting.address,
    "CATEGORIES": list(Category),
    "days": formatting.days,
    "period": formatting.period,
}


def page(path: str, show: Callable[[PageRequest], Awaitable[View]]) -> Route:
    return Route(path, responder(show))


def responder(show: Callable[[PageRequest], Awaitable[View]]) -> Callable[..., Awaitable[Response]]:
    """Answers with the page that `show` fills in. Its template has the same name."""
    name = show.__name__

    async def respond(request: Request, *_: Exception) -> Response:
        visit = PageRequest(request)
        try:
            await visit.open()
            view = await show(visit)
            if visit.format != "html":
                return _download(name, visit, view)
            problem, status = None, 200
        except StorylineError as error:
            # The page keeps its heading and its form, so that a mistake can be put right there.
            view, problem = View(), error
            status = 200 if isinstance(error, NoNewsError) else status_of(error)
        if problem and visit.downloading:
            return refusal(problem, status_of(problem))
        html = templates.get_template(f"{name}.html").render(
            view.values, visit=visit, local=visit.local, problem=problem, table=view.table
        )
        return HTMLResponse(html, status, _HEADERS)

    return respond


def _download(name: str, visit: PageRequest, view: View) -> Response:
    asked = visit.parameters
    subject = visit.subject and visit.subject.name
    when = [str(asked["at"])[:16]] if "at" in asked else [asked.get("since"), asked.get("until")]
    stem = file_stem(asked["collection"], view.rows or name, subject, asked.get("outlet"), *when)
    disposition = f'attachment; filename="{stem}.{visit.format}"'
    if visit.format == "json":
        return JSONResponse(
            {"data": visit.data}, headers=_HEADERS | {"Content-Disposition": disposition}
        )
    if visit.format != "csv" or not view.table:
        raise InputError(f"This page's `format` can be html{', csv' * bool(view.table)} or json.")
    write_csv(view.table, text := StringIO())
    return Response(
        text.getvalue(), 200, _HEADERS | {"Content-Disposition": disposition}, "text/csv"
    )
