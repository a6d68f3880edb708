"""Tables about subjects: their articles, hotness and coverage."""

from dataclasses import replace

from pydantic.alias_generators import to_camel

from storyline.api import attention_queries
from storyline.api.client import asker
from storyline.api.schema.attention.subjects import Counting, Subject, question
from storyline.exports.request import Wanted
from storyline.exports.tables import article_table
from storyline.graph.connection import Graph, Row
from storyline.services.subjects import finder, select
from storyline.table_formats import Table


def subject_table(graph: Graph, asked: Wanted) -> Table:
    collection = str(asked.collection)
    own = question(graph.read, collection, Subject(**asked.subject), Counting(**asked.counting))
    hits = select(finder(graph.read, collection), own.subject, own.rules)
    found = article_table(graph, collection, tuple(id for id, _, _ in hits))
    return replace(found, query={"subject": asked.subject, "counting": _counting(asked)})


def hotness_table(graph: Graph, asked: Wanted) -> Table:
    ask, collection = asker(graph), str(asked.collection)
    shared = {"collection": collection, "counting": _counting(asked)}
    subjects = {
        label: {
            "subject": own,
            **attention_queries.limits(ask, own, collection, asked.metric, asked.window),
        }
        for label, own in asked.subjects.items()
    }
    rows = [
        day | {"subject": label, **_main_driver(day)}
        for label, values in subjects.items()
        for day in ask(attention_queries.HOTNESS, **values, **shared)["hotness"]
    ]
    columns = "subject day count total share limit hot derived unfinished chain driver"
    query = {"graphql": attention_queries.HOTNESS, "variables": shared, "subjects": subjects}
    return Table(
        columns.split(), attention_queries.between(rows, asked.since, asked.until), "hotness", query
    )


def coverage_table(graph: Graph, asked: Wanted) -> Table:
    ask, subjects = asker(graph), asked.subjects
    shared = {"collection": asked.collection, "counting": _counting(asked), "byDay": True}
    shared |= attention_queries.span(asked.since, asked.until)
    rows = [
        row | {"subject": label, "gap": row["gaps"] > 0}
        for label, own in subjects.items()
        for row in ask(attention_queries.COVERAGE, subject=own, **shared)["coverage"]
    ]
    columns = "subject outlet day count total share low high gap"
    query = {"graphql": attention_queries.COVERAGE, "variables": shared, "subjects": subjects}
    return Table(columns.split(), rows, query=query)


def _counting(asked: Wanted) -> Row:
    return {to_camel(name): value for name, value in asked.counting.items()}


def _main_driver(day: Row) -> Row:
    chain = day["drivers"][0]["chain"] if day["drivers"] else {}
    return {"chain": chain.get("id"), "driver": chain.get("headline")}
