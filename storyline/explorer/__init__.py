"""The explorer: pages for people, each drawn from GraphQL queries that it also shows."""

from pathlib import Path

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from storyline.explorer.pages.blindspots import blindspots
from storyline.explorer.pages.compare import compare
from storyline.explorer.pages.console import console, reference
from storyline.explorer.pages.developments import development
from storyline.explorer.pages.entities import entities, entity
from storyline.explorer.pages.front import front
from storyline.explorer.pages.hot import hot
from storyline.explorer.pages.not_found import not_found
from storyline.explorer.pages.saga import saga
from storyline.explorer.pages.sagas import sagas
from storyline.explorer.pages.search import search
from storyline.explorer.pages.sources import sources
from storyline.explorer.pages.story import story
from storyline.explorer.pages.themes import theme, themes
from storyline.explorer.pages.wording import wording
from storyline.explorer.rendering import page, responder

routes: list[BaseRoute] = [
    page("/", front),
    page("/sagas", sagas),
    page("/saga/{id}", saga),
    page("/development/{id}", development),
    page("/story/{id}", story),
    page("/entities", entities),
    page("/entity", entity),
    page("/hot", hot),
    page("/compare", compare),
    page("/blindspots", blindspots),
    page("/wording", wording),
    page("/themes", themes),
    page("/theme/{id}", theme),
    page("/search", search),
    page("/sources", sources),
    page("/console", console),
    page("/reference", reference),
    Mount("/static", StaticFiles(directory=Path(__file__).parent / "static")),
]
exception_handlers = {404: responder(not_found)}
