"""Storing themes, and reading back the chains that are to be sorted into them."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from storyline.graph.batches import deleted, for_each, gather
from storyline.graph.chain_documents import CHAIN_PARTS, documents
from storyline.graph.connection import Run
from storyline.graph.values import caption, moment, seconds
from storyline.model.chain_documents import ChainDocument, ThemeAssignment, ThemeLabel, Wording

# The id of the most salient chain of the theme `t`, which the theme's id follows if it dissolves.
LEADING_CHAIN = """
    head(COLLECT { MATCH (c)-[:IN_THEME]->(t) RETURN c.id ORDER BY c.salience DESC, c.id })
"""
_CHANGED = "MATCH (c:Chain) WHERE c.collection = key AND c.revision >= $first"


def of_changed_chains(
    run: Run, collection: str, revisions: range
) -> dict[tuple[datetime, str], str | None]:
    """The theme of each chain that changed in these revisions, by the chain's end and id."""
    match = f"{_CHANGED} OPTIONAL MATCH (c)-[:IN_THEME]->(t)"
    found = gather(
        run, [collection], match, "[c.ended.epochSeconds, c.id, t.id]", first=revisions.start
    )
    return {(moment(ended), chain): theme for ended, chain, theme in found}


def release(run: Run, collection: str, revisions: range) -> None:
    """Take the changed chains out of their themes."""
    run(
        f"WITH $collection AS key {_CHANGED} "
        "MATCH (c)-[member:IN_THEME]->(t) DELETE member SET t.chainCount = null",
        collection=collection,
        first=revisions.start,
    )


def vacated(run: Run, themes: Iterable[str], revisions: range) -> set[str]:
    """Those of these themes that have only changed chains."""
    match = """
        MATCH (t:Theme {id: key})
        WHERE NOT EXISTS { MATCH (c)-[:IN_THEME]->(t) WHERE c.revision < $first }
    """
    return set(gather(run, themes, match, "key", first=revisions.start))


def around(
    run: Run,
    collection: str,
    revisions: range,
    place: tuple[datetime, str],
    before: int,
    after: int,
) -> list[tuple[ChainDocument, str | None]]:
    """The chains on either side of a place in order of end and id, and unchanged ones' themes."""
    [row] = run(
        f"""
        WITH datetime({{epochSeconds: $ended}}) AS at
        CALL (at) {{
            MATCH (c:Chain) WHERE c.collection = $collection
              AND c.ended <= at AND (c.ended <> at OR c.id < $chain)
            RETURN c ORDER BY c.collection DESC, c.ended DESC, c.id DESC LIMIT $before
            UNION ALL
            MATCH (c:Chain) WHERE c.collection = $collection
              AND c.ended >= at AND (c.ended <> at OR c.id >= $chain)
            RETURN c ORDER BY c.collection, c.ended, c.id LIMIT $after
        }}
        WITH c, head([(c)-[:IN_THEME]->(t) WHERE c.revision < $first | t.id]) AS theme
        RETURN collect([{CHAIN_PARTS}, theme]) AS found
        """,
        first=revisions.start,
        collection=collection,
        ended=seconds(place[0]),
        chain=place[1],
        before=before,
        after=after,
    )
    theme_of = {parts[0]: theme for parts, theme in row["found"]}
    return [(d, theme_of[d.chain]) for d in documents(run, [parts for parts, _ in row["found"]])]


def save(run: Run, collection: str, sorting: ThemeAssignment) -> None:
    """Store a sorting. The themes that it touches are left to be named."""
    for_each(
        run,
        {*sorting.themes.values(), *sorting.absorbed.values()},
        """
        MERGE (t:Theme {id: row})
        ON CREATE SET t.collection = $collection, t.formerIds = [], t.hotness = 0.0
        SET t.chainCount = null
        """,
        collection=collection,
    )
    for_each(
        run,
        sorted(sorting.absorbed.items()),
        f"""
        MATCH (old:Theme {{id: row[0]}}) MATCH (t:Theme {{id: row[1]}})
        SET t.formerIds = t.formerIds + old.id + old.formerIds
        WITH old, t
        CALL (old, t) {{ MATCH (c)-[:IN_THEME]->(old) CREATE (c)-[:IN_THEME]->(t) }}
        {deleted("old")}
        """,
    )
    for_each(
        run,
        sorting.themes.items(),
        "MATCH (c:Chain {id: row[0]}) MATCH (t:Theme {id: row[1]}) CREATE (c)-[:IN_THEME]->(t)",
    )


def dissolve_small(run: Run, collection: str) -> None:
    """Delete the themes that are left with fewer than two chains. Their ids are kept."""
    run(
        f"""
        MATCH (t:Theme {{collection: $collection}}) WHERE COUNT {{ ()-[:IN_THEME]->(t) }} < 2
        CALL (t) {{
            UNWIND t.formerIds + t.id AS id WITH id WHERE t.leadingChain IS NOT NULL
            MERGE (old:ThemeId {{id: id}}) SET old.chain = t.leadingChain, old.caption = id
        }}
        {deleted("t")}
        """,
        collection=collection,
    )


def unnamed(run: Run, collection: str, most: int) -> dict[str, dict[Wording, str]]:
    """The themes whose chains have changed, with wordings and headlines of the `most` salient."""
    [row] = run(
        f"""
        MATCH (t:Theme {{collection: $collection}})
        WHERE coalesce(t.chainCount, 0) <> COUNT {{ ()-[:IN_THEME]->(t) }}
        RETURN collect([t.id, COLLECT {{
            MATCH (c)-[:IN_THEME]->(t)
            WITH c ORDER BY c.salience DESC, c.id LIMIT $most
            RETURN [{CHAIN_PARTS}, c.peakHeadline]
        }}]) AS found
        """,
        collection=collection,
        most=most,
    )
    chains = [parts for _, members in row["found"] for parts, _ in members]
    wordings = {document.chain: document.wording for document in documents(run, chains)}
    return {
        theme: {wordings[parts[0]]: headline for parts, headline in members}
        for theme, members in row["found"]
    }


def name(run: Run, namings: Mapping[str, ThemeLabel]) -> None:
    for_each(
        run,
        ((id, naming.label, naming.terms, caption(naming.label)) for id, naming in namings.items()),
        f"""
        MATCH (t:Theme {{id: row[0]}})
        SET t.label = row[1], t.terms = row[2], t.caption = row[3],
            t.chainCount = COUNT {{ ()-[:IN_THEME]->(t) }}, t.leadingChain = {LEADING_CHAIN}
        """,
    )
