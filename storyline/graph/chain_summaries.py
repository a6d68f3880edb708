"""Storing what a chain takes from its main development, and the titles that users give chains."""

from collections.abc import Mapping

from storyline.graph.batches import for_each, gather
from storyline.graph.connection import Run
from storyline.graph.values import caption_of, properties
from storyline.model import fingerprint
from storyline.model.developments import ChainSummary

SET_HEADLINE = f"""
    SET c.headline = coalesce(c.userTitle, c.developmentHeadline, c.peakHeadline)
    SET c.caption = {caption_of("c.headline")}
"""


def save(run: Run, summaries: Mapping[str, ChainSummary]) -> None:
    for_each(
        run,
        (
            (
                chain,
                s.development,
                s.headline,
                s.first_article,
                {arrival.pop("outlet"): arrival for arrival in map(properties, s.arrivals)},
            )
            for chain, s in summaries.items()
        ),
        f"""
        MATCH (c:Chain {{id: row[0]}})
        SET c.mainDevelopment = row[1], c.developmentHeadline = row[2], c.firstArticleId = row[3],
            c.summarised = c.digest
        {SET_HEADLINE}
        WITH c, row MATCH (c)-[reported:REPORTED_BY]->(o)
        SET reported += coalesce(row[4][o.name], {{first: false, tied: false, lagHours: null}})
        """,
    )


def clear_outdated(run: Run, collection: str, revisions: range) -> list[str]:
    """Clear the summaries of changed chains that have no article left to give one; list them."""
    match = f"""
        MATCH (c:Chain) WHERE c.collection = key AND c.revision >= $first
          AND c.summarised <> c.digest
        REMOVE c.summarised, c.mainDevelopment, c.developmentHeadline {SET_HEADLINE}
    """
    return gather(run, [collection], match, "c.id", first=revisions.start)


def add_title(run: Run, collection: str, chain: str, title: str) -> str:
    """Record a user's title. It takes the place of any that the chain had, under whichever id."""
    id = fingerprint(collection, "retitle", chain, size=5)
    run(
        """
        CALL () {
            MATCH (old:Correction {collection: $collection, kind: 'retitle'})
            MATCH (:ChainId {id: old.chain, chain: $chain}) DELETE old
        }
        MERGE (x:Correction {id: $id})
        SET x.kind = 'retitle', x.caption = 'retitle', x.collection = $collection,
            x.chain = $chain, x.title = $title, x.made = datetime()
        """,
        id=id,
        collection=collection,
        chain=chain,
        title=title,
    )
    return id


def remove_title(run: Run, correction: str) -> str | None:
    """Delete a correction if it is a chain's title, and name its collection."""
    match = """
        MATCH (x:Correction {id: key, kind: 'retitle'}) WITH x, x.collection AS name DELETE x
    """
    return next(iter(gather(run, [correction], match, "name")), None)


def apply_titles(run: Run, collection: str) -> list[str]:
    """Give users' titles to the chains that their ids now name, and list the chains affected.

    Where two retitled chains have merged, the later title holds.
    """
    [row] = run(
        """
        MATCH (home:Collection {name: $collection})
        RETURN coalesce(home.retitledChains, []) AS before, COLLECT {
            MATCH (x:Correction {collection: $collection, kind: 'retitle'})
            MATCH (i:ChainId {id: x.chain}) WHERE i.chain IS NOT NULL
            RETURN [i.chain, x.title] ORDER BY x.made
        } AS titles
        """,
        collection=collection,
    )
    titles = dict(row["titles"])
    if affected := dict.fromkeys(row["before"]) | titles:
        statement = f"MATCH (c:Chain {{id: row[0]}}) SET c.userTitle = row[1] {SET_HEADLINE}"
        for_each(run, affected.items(), statement)
        run(
            "MATCH (home:Collection {name: $collection}) SET home.retitledChains = $chains",
            collection=collection,
            chains=sorted(titles),
        )
    return list(affected)
