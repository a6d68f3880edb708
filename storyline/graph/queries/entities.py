"""Entities: their figures, their chains and mentions, and lists of them."""

from collections.abc import Iterator, Sequence

from storyline.graph.batches import gather, keyed
from storyline.graph.connection import Row, Run
from storyline.graph.queries import articles
from storyline.graph.queries.listing import Listing, Order

ENTITY = """
    .id, .name, .type, .hidden, .wikidata, .hotness,
    .description, .country, .latitude, .longitude,
    salience: coalesce(n.salience, 0.0),
    articleCount: coalesce(n.articleCount, 0), chainCount: coalesce(n.chainCount, 0)
"""
BRIEF = "id", "name", "type"  # all that most lists of entities show
_EXPORT_BATCH = 20_000


def by_id(run: Run, keys: Sequence[str]) -> dict[str, Row]:
    """The entity that has each id, or that the entity with that id was merged into."""
    return keyed(
        run,
        f"""
        OPTIONAL MATCH (old:EntityId {{id: key}}) WHERE NOT EXISTS {{ (:Entity {{id: key}}) }}
        MATCH (n:Entity {{id: coalesce(old.mergedInto, key)}})
        RETURN key, n {{{ENTITY}}} AS row
        """,
        keys,
    )


def aliases(run: Run, keys: Sequence[str]) -> dict[str, list[str]]:
    """Apart from the other properties, since the lists are long and seldom asked for."""
    return dict(gather(run, keys, "MATCH (n:Entity {id: key})", "[key, n.aliases]"))


def listing(by: str, type: str | None, hidden: bool, chains: Listing | None) -> Listing:
    """Entities by `salience` or `articleCount`: their own, or as summed over some chains."""
    if chains is None:
        found = Listing("MATCH (n:Entity)", Order(f"n.{by}", descending=True), f"n {{{ENTITY}}}")
    else:
        found = Listing(
            f"""
            CALL () {{ {chains.cypher} RETURN n AS c }}
            MATCH (c)-[involves:INVOLVES]->(n)
            WITH n, round(sum(c.salience * involves.relevance), 6) AS salience,
                 sum(involves.articleCount) AS articleCount
            """,
            Order(by, descending=True),
            f"n {{{ENTITY}}}",
            parameters=chains.parameters,
        )
    return found.where("n.hidden = $hidden", hidden=hidden).where("n.type = $type", type=type)


def completions(run: Run, words: Sequence[str], count: int) -> list[Row]:
    """The most mentioned entities with a word of their names beginning with each of `words`.

    Failing any, those with nearly these words, and then those with nearly any of them.
    """
    near = [f"words:{word}~{0 if len(word) < 4 else 1 if len(word) < 7 else 2}" for word in words]
    for clauses in (f"+words:{word}*" for word in words), (f"+{each}" for each in near), near:
        if rows := run(
            f"""
            CALL db.index.fulltext.queryNodes('entityNames', $lucene) YIELD node AS n
            WHERE NOT n.hidden
            WITH n ORDER BY n.articleCount DESC, n.id LIMIT $count
            RETURN n {{{ENTITY}}} AS row
            """,
            lucene=" ".join(clauses),
            count=count,
        ):
            return [row["row"] for row in rows]
    return []


def figures(run: Run, keys: Sequence[str], collection: str | None) -> dict[str, Row]:
    return keyed(
        run,
        """
        MATCH (e:Entity {id: key})
        CALL (e) {
            MATCH (e)<-[involves:INVOLVES]-(c)
            WHERE $collection IS NULL OR c.collection = $collection
            RETURN count(c) AS chains, toFloat(sum(c.salience * involves.relevance)) AS salience
        }
        CALL (e) {
            MATCH (e)<-[m:MENTIONS]-(a)
            WHERE $collection IS NULL OR $collection IN [(a)-[:IN]->(c) | c.name]
            RETURN count(m) AS articles, avg(m.sentiment) AS sentiment
        }
        RETURN key, {
            chainCount: chains, salience: salience, articleCount: articles, sentiment: sentiment
        } AS row
        """,
        keys,
        collection=collection,
    )


def of_chains(
    run: Run, keys: Sequence[str], type: str | None, count: int, brief: bool = False
) -> dict[str, list[Row]]:
    return _roles(run, "(:Chain {id: key})-[r:INVOLVES]->(n)", keys, type, count, brief)


def of_articles(
    run: Run, keys: Sequence[str], type: str | None, count: int, brief: bool = False
) -> dict[str, list[Row]]:
    return _roles(run, "(:Article {id: key})-[r:MENTIONS]->(n)", keys, type, count, brief)


def _roles(
    run: Run, pattern: str, keys: Sequence[str], type: str | None, count: int, brief: bool
) -> dict[str, list[Row]]:
    entity = ", ".join(f".{name}" for name in BRIEF) if brief else ENTITY
    return keyed(
        run,
        f"""
        CALL (key) {{
            MATCH {pattern}
            WITH r, n, r.relevance AS relevance ORDER BY relevance DESC  // to read only the first
            WITH * WHERE NOT n.hidden AND ($type IS NULL OR n.type = $type)
            WITH * ORDER BY relevance DESC, n.id LIMIT $count
            RETURN collect(r {{
                .count, .relevance, .sentiment, .texts, entity: n {{{entity}}}
            }}) AS row
        }}
        RETURN key, row
        """,
        keys,
        type=type,
        count=count,
    )


def mentions_for_export(run: Run, collection: str | None) -> Iterator[Row]:
    for ids in articles.in_export_batches(run, collection):
        yield from gather(
            run,
            ids,
            """
            MATCH (a:Article {id: key})
            CALL (a) {
                MATCH (a)-[m:MENTIONS]->(e) WHERE NOT e.hidden
                UNWIND range(0, size(m.texts) - 1) AS i
                RETURN m, e, i ORDER BY m.relevance DESC, m.texts[i]
            }
            """,
            """{url: a.url, text: m.texts[i], type: toUpper(m.types[i]), entity: e.name,
                sentiment: m.sentiment}""",
        )


def for_export(run: Run, collection: str | None) -> Iterator[Row]:
    """Every entity that is not hidden, with its figures in the collection, most mentioned first."""
    [found] = run(
        "MATCH (e:Entity) WHERE NOT e.hidden WITH e ORDER BY e.id RETURN collect(e.id) AS ids"
    )
    rows: list[Row] = []
    for start in range(0, len(found["ids"]), _EXPORT_BATCH):
        ids = found["ids"][start : start + _EXPORT_BATCH]
        totals = figures(run, ids, collection)
        mentioned = [id for id in totals if totals[id]["articleCount"]]
        written = aliases(run, mentioned)
        found_by_id = by_id(run, mentioned).items()
        rows += [entity | totals[id] | {"aliases": written[id]} for id, entity in found_by_id]
    yield from sorted(rows, key=lambda row: -row["articleCount"])
