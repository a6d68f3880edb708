"""Look-ups in Wikipedia and Wikidata. They happen only when a user asks for them."""

import re
from collections.abc import Sequence
from math import dist
from typing import Any, NamedTuple

from storyline.ingest.mediawiki import MediaWiki
from storyline.model import EntityType

_SUGGESTIONS = 5
_NEARBY = 2  # degrees
_HUMAN = "Q5"
_NO_THING = {"Q4167410", "Q101352", "Q202444"}  # a disambiguation page, family name or given name


def suggested_pages(wiki: MediaWiki, search: str) -> list[str]:
    """The titles that Wikipedia suggests for a search."""
    with wiki.ask(action="opensearch", search=search[:300], limit=_SUGGESTIONS) as answer:
        return [str(title) for title in answer[1]]


class Context(NamedTuple):
    """What the news says of an entity, to tell it from its namesakes."""

    description: str = ""
    company: Sequence[str] = ()  # the names that it appears with
    coordinates: tuple[float, float] | None = None


def wikidata_id(wiki: MediaWiki, name: str, type: EntityType, context: Context) -> str | None:
    """Of the items with exactly this name or alias and this type, the one that fits the context.

    An item scores for lying at the place's coordinates, and for each word of its description that
    the news uses too. Wikidata's own ranking breaks ties.
    """
    with wiki.ask(action="wbsearchentities", search=name, language="en", limit=20) as answer:
        described = {
            item["id"]: _words(item.get("description", "")) - _words(name)
            for item in answer["search"]
            if item["match"]["text"].casefold() == name.casefold()
        }
    if not described:
        return None
    introduction, company = _words(context.description), _words(" ".join(context.company))
    with wiki.ask(action="wbgetentities", ids="|".join(described), props="claims") as answer:
        claims = {id: answer["entities"][id].get("claims", {}) for id in described}
        scores = {
            id: 2 * len(words & introduction)
            + len(words & company)
            + 10 * _is_at(claims[id], context)
            for id, words in described.items()
            if _fits(claims[id], type)
        }
    return max(scores, key=scores.__getitem__, default=None)


def _words(text: str) -> set[str]:
    """Cut to five letters, so that "Kenyan footballer" matches "Kenya" and "football"."""
    return {word[:5] for word in re.findall(r"\w{3,}", text.casefold())} - {"the", "and", "for"}


def _is_at(claims: dict[str, Any], context: Context) -> bool:
    snaks = (claim.get("mainsnak", {}) for claim in claims.get("P625", ()))  # coordinates
    points = (snak["datavalue"]["value"] for snak in snaks if "datavalue" in snak)
    return context.coordinates is not None and any(
        dist(context.coordinates, (point["latitude"], point["longitude"])) < _NEARBY
        for point in points
    )


def _fits(claims: dict[str, Any], type: EntityType) -> bool:
    snaks = (claim["mainsnak"] for claim in claims.get("P31", ()))  # instance of
    classes = {snak["datavalue"]["value"]["id"] for snak in snaks if "datavalue" in snak}
    if classes & _NO_THING or (_HUMAN in classes) != (type is EntityType.PERSON):
        return False
    if type is EntityType.ORGANIZATION:  # headquarters, inception, legal form or website
        return not claims.keys().isdisjoint(("P159", "P571", "P1454", "P856"))
    return type is not EntityType.PLACE or "P625" in claims  # coordinates
