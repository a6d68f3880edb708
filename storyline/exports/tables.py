"""Tables for spreadsheets and scripts."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace

import networkx as nx
from pydantic.alias_generators import to_camel

from storyline.graph import collections
from storyline.graph.connection import Graph, Row
from storyline.graph.queries import articles, chains, developments, entities, sagas
from storyline.graph.values import moment
from storyline.model import Profile, Timing
from storyline.table_formats import Table


def article_table(
    graph: Graph, collection: str | None, only: tuple[str, ...] | None = None
) -> Table:
    """Every article or `only` some, oldest first, with its latest chain and what else it is in."""
    columns = "url title published outlet chain theme language saga development category"
    rows = (
        row | {"published": _published(row)}
        for row in articles.for_export(graph.read, collection, only)
    )
    return Table(columns.split(), rows)


def _published(row: Row) -> str | None:
    return None if row["timing"] == Timing.SEEN else _time(row["at"])


def _time(seconds: int) -> str:
    return f"{moment(seconds):%Y-%m-%dT%H:%M:%SZ}"


def chain_table(graph: Graph, collection: str | None) -> Table:
    """Every chain's profile, the most salient first."""
    lists = ["brokenBy", "topics", "entities", "formerIds"]
    profile = [to_camel(field.name) for field in fields(Profile)]
    more = ["regressionSalience", "hotness", "reportCount", "outletCount", "theme", "resurges"]
    rows = (
        row
        | {key: "; ".join(row[key]) for key in lists}
        | {key: _time(row[key]) for key in ("began", "ended")}
        for row in chains.for_export(graph.read, collection)
    )
    return Table(["id", "collection", *profile, *more, *lists, "saga", "category"], rows)


def saga_table(graph: Graph, collection: str | None) -> Table:
    """Every saga, the most salient first."""
    columns = "id collection title began ended chains developments articles salience hotness"
    rows = (
        row
        | {key: _time(row[key]) for key in ("began", "ended")}
        | {f"{noun}s": row[f"{noun}Count"] for noun in ("chain", "development", "article")}
        | {"formerIds": "; ".join(row["formerIds"])}
        for row in sagas.for_export(graph.read, collection)
    )
    return Table([*columns.split(), "formerIds", "category"], rows)


def development_table(
    graph: Graph, collection: str | None, about: tuple[str, ...] | None = None
) -> Table:
    """Every development, or those that are mostly `about` these articles, oldest first."""
    match = developments.ALL if about is None else developments.OF_ARTICLES
    listing = developments.listing(match, collection=collection, articles=about or ())
    columns = "id saga chain at headline url outlet articles outlets weight category"
    rows = (
        row
        | {"at": _time(row["at"]), "articles": row["articleCount"], "outlets": row["outletCount"]}
        for row in developments.for_export(graph.read, listing)
    )
    return Table(columns.split(), rows)


def mention_table(graph: Graph, collection: str | None) -> Table:
    """Each name as each article writes it, with the entity that it means."""
    columns = "url", "text", "type", "entity", "sentiment"
    return Table(columns, entities.mentions_for_export(graph.read, collection))


def entity_table(graph: Graph, collection: str | None) -> Table:
    columns = "id name type articles chains salience sentiment aliases wikidata"
    columns += " description country latitude longitude"
    rows = (
        row
        | {
            "type": row["type"].upper(),
            "articles": row["articleCount"],
            "chains": row["chainCount"],
            "salience": round(row["salience"], 3),
            "sentiment": round(row["sentiment"], 3),
            "aliases": "; ".join(row["aliases"]),
        }
        for row in entities.for_export(graph.read, collection)
    )
    return Table(columns.split(), rows)


TABLES: dict[str, Callable[[Graph, str | None], Table]] = {
    "articles": article_table,
    "developments": development_table,
    "chains": chain_table,
    "sagas": saga_table,
    "mentions": mention_table,
    "entities": entity_table,
}


def table(
    graph: Graph, what: str, collection: str | None, categories: Sequence[str] | None = None
) -> Table:
    if collection is not None:
        collections.named(graph.read, collection)
    whole = TABLES[what](graph, collection)
    if categories is None:
        return whole
    rows = (row for row in whole.rows if row["category"] in categories)
    return replace(whole, rows=rows, query={"categories": categories})


def node_table(drawn: nx.Graph) -> Table:
    rows = [{"id": id, **node} for id, node in drawn.nodes(data=True)]
    return _ragged(["id", "label"], rows, drawn)


def edge_table(drawn: nx.Graph) -> Table:
    """Gephi knows the first four columns, and the labels let a person read it without the nodes."""
    labels = {id: node.get("headline", node.get("fullName")) for id, node in drawn.nodes(data=True)}
    rows = [
        {
            "source": source,
            "target": target,
            "type": "Directed" if drawn.is_directed() else "Undirected",
            "sourceLabel": labels[source],
            "targetLabel": labels[target],
            **{name: value for name, value in edge.items() if name not in ("size", "color")},
        }
        for source, target, edge in drawn.edges(data=True)
    ]
    first = ["source", "target", "type", "weight", "sourceLabel", "targetLabel"]
    return _ragged(first, rows, drawn)


def _ragged(first: list[str], rows: list[Row], drawn: nx.Graph) -> Table:
    blank = dict.fromkeys([*first, *(name for row in rows for name in row)])
    return Table(list(blank), [blank | row for row in rows], query=drawn.graph["query"])
