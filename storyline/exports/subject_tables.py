"""Tables about subjects: their articles, hotness and coverage."""

from dataclasses import replace

from strawberry.utils.str_converters import to_camel_case

from storyline.api import measures
from storyline.api.exports.request import Wanted
from storyline.api.exports.tables import Table, article_table
from storyline.api.session import asker
from storyline.api.subjects import Counting, Subject, question
from storyline.graph.connection import Graph, Row
from storyline.jobs.selecting import finder, select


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
        label: {"subject": own, **measures.limits(ask, own, collection, asked.metric, asked.window)}
        for label, own in asked.subjects.items()
    }
    rows = [
        day | {"subject": label, **_main_driver(day)}
        for label, values in subjects.items()
        for day in ask(measures.HOTNESS, **values, **shared)["hotness"]
    ]
    columns = "subject day count total share limit hot derived unfinished chain driver"
    query = {"graphql": measures.HOTNESS, "variables": shared, "subjects": subjects}
    return Table(
        columns.split(), measures.between(rows, asked.since, asked.until), "hotness", query
    )


def coverage_table(graph: Graph, asked: Wanted) -> Table:
    ask, subjects = asker(graph), asked.subjects
    shared = {"collection": asked.collection, "counting": _counting(asked), "byDay": True}
    shared |= measures.span(asked.since, asked.until)
    rows = [
        row | {"subject": label, "gap": row["gaps"] > 0}
        for label, own in subjects.items()
        for row in ask(measures.COVERAGE, subject=own, **shared)["coverage"]
    ]
    columns = "subject outlet day count total share low high gap"
    query = {"graphql": measures.COVERAGE, "variables": shared, "subjects": subjects}
    return Table(columns.split(), rows, query=query)


def _counting(asked: Wanted) -> Row:
    return {to_camel_case(name): value for name, value in asked.counting.items()}


def _main_driver(day: Row) -> Row:
    chain = day["drivers"][0]["chain"] if day["drivers"] else {}
    return {"chain": chain.get("id"), "driver": chain.get("headline")}
