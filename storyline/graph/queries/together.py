"""The articles and chains that name all of some entities."""

from collections.abc import Sequence
from dataclasses import replace

from storyline.graph.queries import articles, chains
from storyline.graph.queries.listing import Listing


def _with_all(edge: str, ids: Sequence[str]) -> tuple[str, tuple[tuple[str, object], ...]]:
    """Start from the first entity's edges, so pass the least mentioned first."""
    match = f"""
        MATCH (:Entity {{id: $together[0]}})<-[:{edge}]-(n)
        WITH n, [(n)-[r:{edge}]->(e) WHERE e.id IN $together | r] AS parts
        WHERE size(parts) = size($together)
        WITH n, parts
    """
    return match, (("together", tuple(ids)),)


def articles_naming(ids: Sequence[str]) -> Listing:
    match, parameters = _with_all("MENTIONS", ids)
    return replace(articles.listing(), match=match, parameters=parameters)


def texts_naming(ids: Sequence[str]) -> Listing:
    """The same articles, each with its full text and the ways that it writes each entity."""
    listing = articles_naming(ids)
    return replace(listing, row=f"n {{{articles.ARTICLE}, .text, names: [r IN parts | r.texts]}}")


def chains_naming(ids: Sequence[str]) -> Listing:
    match, parameters = _with_all("INVOLVES", ids)
    return replace(chains.listing(chains.INVOLVEMENT), match=match, parameters=parameters)
