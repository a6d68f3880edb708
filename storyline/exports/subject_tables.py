"""Tables about subjects: their articles, developments, hotness and coverage."""

from dataclasses import replace

from pydantic.alias_generators import to_camel

from storyline.api.attention_queries import COVERAGE, HOTNESS, between, span
from storyline.api.client import asker
from storyline.api.schema.attention.subjects import Counting, Subject, question
from storyline.exports.request import Wanted
from storyline.exports.tables import article_table, development_table
from storyline.graph.connection import Graph, Row
from storyline.services.subjects import finder, select
from storyline.table_formats import Table


def subject_table(graph: Graph, asked: Wanted) -> Table:
    collection = str(asked.collection)
    resolved = question(
        graph.read, collection, Subject(**asked.subject), Counting(**asked.counting)
    )
    hits = select(finder(graph.read, collection), resolved.subject, resolved.rules)
    table = article_table if asked.what == "articles" else development_table
    found = table(graph, collection, tuple(id for id, _, _ in hits))
    return replace(found, query={"subject": asked.subject, "counting": _counting(asked)})


def hotness_table(graph: Graph, asked: Wanted) -> Table:
    shared = {"collection": asked.collection, "counting": _counting(asked)}
    settings = {"metric": asked.metric and asked.metric.upper(), "window": asked.window}
    subjects, rows = {}, []
    for label, subject in asked.subjects.items():
        days = asker(graph)(HOTNESS, subject=subject, **settings, **shared)["hotness"]
        rows += [day | {"subject": label, **_main_driver(day)} for day in days]
        # The manifest records the settings that were applied, which may be a saved topic's.
        applied = days[0] if days else settings
        subjects[label] = {"subject": subject} | {name: applied[name] for name in settings}
    columns = "subject day count total share limit hot derived unfinished chain driver"
    query = {"graphql": HOTNESS, "variables": shared, "subjects": subjects}
    return Table(columns.split(), between(rows, asked.since, asked.until), "hotness", query)


def coverage_table(graph: Graph, asked: Wanted) -> Table:
    ask, subjects = asker(graph), asked.subjects
    shared = {"collection": asked.collection, "counting": _counting(asked), "byDay": True}
    shared |= span(asked.since, asked.until)
    rows = [
        row | {"subject": label, "gap": row["gaps"] > 0}
        for label, subject in subjects.items()
        for row in ask(COVERAGE, subject=subject, **shared)["coverage"]
    ]
    columns = "subject outlet day count total share low high gap"
    query = {"graphql": COVERAGE, "variables": shared, "subjects": subjects}
    return Table(columns.split(), rows, query=query)


def _counting(asked: Wanted) -> Row:
    return {to_camel(name): value for name, value in asked.counting.items()}


def _main_driver(day: Row) -> Row:
    chain = day["drivers"][0]["chain"] if day["drivers"] else {}
    return {"chain": chain.get("id"), "driver": chain.get("headline")}
