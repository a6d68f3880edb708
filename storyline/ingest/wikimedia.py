"""Look-ups in Wikipedia and Wikidata. They happen only when a user asks for them."""

from typing import Any

from storyline.ingest.mediawiki import MediaWiki
from storyline.model import EntityType

_SUGGESTIONS = 5
_HUMAN = "Q5"
_NO_THING = {"Q4167410", "Q101352", "Q202444"}  # a disambiguation page, family name or given name


def suggested_pages(wiki: MediaWiki, search: str) -> list[str]:
    """The titles that Wikipedia suggests for a search."""
    with wiki.ask(action="opensearch", search=search[:300], limit=_SUGGESTIONS) as answer:
        return [str(title) for title in answer[1]]


def wikidata_id(wiki: MediaWiki, name: str, type: EntityType) -> str | None:
    """The best-ranked item that has exactly this name or alias, and is of this type."""
    with wiki.ask(action="wbsearchentities", search=name, language="en") as answer:
        ids = [
            x["id"] for x in answer["search"] if x["match"]["text"].casefold() == name.casefold()
        ]
    if not ids:
        return None
    with wiki.ask(action="wbgetentities", ids="|".join(ids), props="claims") as answer:
        return next(
            (id for id in ids if _fits(answer["entities"][id].get("claims", {}), type)), None
        )


def _fits(claims: dict[str, Any], type: EntityType) -> bool:
    snaks = (claim["mainsnak"] for claim in claims.get("P31", ()))  # instance of
    classes = {snak["datavalue"]["value"]["id"] for snak in snaks if "datavalue" in snak}
    if classes & _NO_THING or (_HUMAN in classes) != (type is EntityType.PERSON):
        return False
    if type is EntityType.ORGANIZATION:  # headquarters, inception, legal form or website
        return not claims.keys().isdisjoint(("P159", "P571", "P1454", "P856"))
    return type is not EntityType.PLACE or "P625" in claims  # coordinates
