"""Telling the user which entity a name was taken to mean, when it could mean several."""

from typing import Any

from storyline.cli.session import Ask
from storyline.cli.terminal import counted, say

_LISTED = 6  # with the likeliest


def meanings(ask: Ask, name: str) -> list[dict[str, Any]]:
    """The entities that a name may mean, the likeliest first."""
    query = """query ($name: String!, $first: Int) {
        entitiesNamed(name: $name, first: $first) { id name type description articleCount }
    }"""
    return list(ask(query, name=name, first=_LISTED)["entitiesNamed"])


def print_namesakes(name: str, found: list[dict[str, Any]]) -> None:
    if len(found) > 1:
        say(f'"{name}" was taken as {_introduced(found[0])}. Give an id for another:', "dim")
        for other in found[1:]:
            articles = counted(other["articleCount"], "article")
            say(f"  {other['id']}  {_introduced(other)}, {articles}", "dim")


def _introduced(entity: dict[str, Any]) -> str:
    return f"{entity['name']} ({entity['description'] or entity['type'].lower()})"
