"""HTTP routes for exports and the alert feed."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import BaseRoute, Route

from storyline import exports
from storyline.api.alert_feed import atom_feed
from storyline.api.execution.context import reading
from storyline.api.execution.errors import refusal, status_of
from storyline.errors import LimitError
from storyline.graph.connection import Graph
from storyline.graph.queries import articles
from storyline.graph.queries.listing import counts
from storyline.table_formats import file_stem

MOST_ARTICLES = 500_000  # in what a table is made from
MOST_SUBJECTS = 20

_MEDIA_TYPES = {
    ".csv": "text/csv",
    ".tsv": "text/tab-separated-values",
    ".jsonl": "application/jsonl",
    ".json": "application/json",
    ".cyjs": "application/json",
    ".html": "text/html",
    ".gexf": "application/gexf+xml",
    ".graphml": "application/graphml+xml",
    ".dot": "text/vnd.graphviz",
}


def _alerts(request: Request) -> Response:
    return Response(atom_feed(reading(request).graph.read), media_type="application/atom+xml")


def _export(request: Request) -> Response:
    graph, file = reading(request).graph, PurePosixPath(request.path_params["file"].lower())
    try:
        # A form sends its empty fields too.
        options = [(name, value or None) for name, value in request.query_params.multi_items()]
        asked = exports.wanted(file.stem, options)
        _check_size(graph, asked)
        draft = exports.drafted(graph, asked, file.suffix)
    except Exception as error:
        return refusal(error, status_of(error))
    headers = {
        "Content-Disposition": f'attachment; filename="{_name(asked)}{file.suffix}"',
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(_chunks(draft), headers=headers, media_type=_MEDIA_TYPES[file.suffix])


def _check_size(graph: Graph, asked: exports.Wanted) -> None:
    """Refuse a table too large to serve. Graph exports are limited where they are built."""
    way_out = "`storyline export` has no such limit"
    if len(asked.subjects) > MOST_SUBJECTS:
        raise LimitError(f"A download has up to {MOST_SUBJECTS} subjects; {way_out}.")
    if asked.whole or asked.what in ("articles", "developments"):
        listing = articles.narrowed(articles.listing(), asked.collection)
        if counts(graph.read, [""], listing)[""] > MOST_ARTICLES:
            raise LimitError(
                f"A download is made from up to {MOST_ARTICLES:,} articles; {way_out}."
            )


def _name(asked: exports.Wanted) -> str:
    about = [label.rpartition(":")[2] for label in asked.subjects] or [asked.collection or ""]
    flags = [flag for flag in ("condensed", "nodes") if getattr(asked, flag)]
    return file_stem(asked.what, *about, asked.since, asked.until, *flags)


def _chunks(draft: IO[str]) -> Iterator[str]:
    with draft:
        while piece := draft.read(1 << 18):
            yield piece


routes: list[BaseRoute] = [Route("/alerts.atom", _alerts), Route("/export/{file}", _export)]
