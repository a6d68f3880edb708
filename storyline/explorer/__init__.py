"""The explorer: pages for people, each drawn from GraphQL queries that it also shows."""

from pathlib import Path

from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from storyline.api.explorer.pages.compare import compare
from storyline.api.explorer.pages.console import console, reference
from storyline.api.explorer.pages.entities import entities, entity
from storyline.api.explorer.pages.front import front
from storyline.api.explorer.pages.hot import hot
from storyline.api.explorer.pages.search import search
from storyline.api.explorer.pages.sources import sources
from storyline.api.explorer.pages.story import story
from storyline.api.explorer.pages.themes import theme, themes
from storyline.api.explorer.rendering import page

routes: list[BaseRoute] = [
    page("/", front),
    page("/story/{id}", story),
    page("/entities", entities),
    page("/entity", entity),
    page("/hot", hot),
    page("/compare", compare),
    page("/themes", themes),
    page("/theme/{id}", theme),
    page("/search", search),
    page("/sources", sources),
    page("/console", console),
    page("/reference", reference),
    Mount("/static", StaticFiles(directory=Path(__file__).parent / "static")),
]
