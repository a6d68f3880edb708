"""Tables about subjects: their articles, developments, hotness and coverage by outlet."""

from collections.abc import Callable
from dataclasses import replace

from pydantic.alias_generators import to_camel

from storyline.api import attention_queries
from storyline.api.attention_queries import BLIND_SPOTS, COVERAGE, HOTNESS, WORDING, between, span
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
    query = {"subject": asked.subject, "counting": _counting(asked), "rule": resolved.rule}
    return replace(found, query=query)


def hotness_table(graph: Graph, asked: Wanted) -> Table:
    shared = {"collection": asked.collection, "counting": _counting(asked)}
    settings = {"metric": asked.metric and asked.metric.upper(), "window": asked.window}
    subjects, rows = {}, []
    for label, subject in asked.subjects.items():
        days = asker(graph)(HOTNESS, subject=subject, **settings, **shared)["hotness"]
        series = attention_queries.with_missing(days)
        rows += [day | {"subject": label, **_main_drivers(day)} for day in series]
        # The manifest records the settings that were applied, which may be a saved topic's.
        applied = days[0] if days else settings
        subjects[label] = {"subject": subject} | {name: applied[name] for name in settings}
    columns = "subject day count total share limit hot derived unfinished chain driver"
    columns += " development peak verdict missing rule"
    query = {"graphql": HOTNESS, "variables": shared, "subjects": subjects}
    return Table(columns.split(), between(rows, asked.since, asked.until), "hotness", query)


def coverage_table(graph: Graph, asked: Wanted) -> Table:
    def rows(answer: Row) -> list[Row]:
        days = attention_queries.coverage_by_day(answer, asked.since, asked.until)
        return [row | {"gap": row["gaps"] != 0} for row in days]

    columns = "outlet day count total share low high gap missing rule"
    return _by_outlet(graph, asked, COVERAGE, columns, rows, byDay=True)


def wording_table(graph: Graph, asked: Wanted) -> Table:
    def rows(answer: Row) -> list[Row]:
        return attention_queries.word_rows(answer["wording"])

    return _by_outlet(graph, asked, WORDING, attention_queries.WORDING_COLUMNS, rows)


def blind_spot_table(graph: Graph, asked: Wanted) -> Table:
    sides = {"missedBy": asked.missed_by, "coveredBy": asked.covered_by}
    variables = {"collection": asked.collection, **sides, **_counting(asked)}
    variables |= span(asked.since, asked.until)
    rows = attention_queries.blind_spot_rows(asker(graph)(BLIND_SPOTS, **variables)["blindSpots"])
    query = {"graphql": BLIND_SPOTS, "variables": variables}
    return Table(attention_queries.BLIND_SPOT_COLUMNS.split(), rows, query=query)


def _by_outlet(
    graph: Graph,
    asked: Wanted,
    query: str,
    columns: str,
    rows: Callable[[Row], list[Row]],
    **more: object,
) -> Table:
    """The rows of a query for each subject in turn."""
    shared: Row = {
        "collection": asked.collection,
        "counting": _counting(asked),
        "outlets": asked.outlets,
    }
    shared |= span(asked.since, asked.until) | more
    found = [
        row | {"subject": label}
        for label, subject in asked.subjects.items()
        for row in rows(asker(graph)(query, subject=subject, **shared))
    ]
    about = {"graphql": query, "variables": shared, "subjects": asked.subjects}
    return Table(["subject", *columns.split()], found, query=about)


def _counting(asked: Wanted) -> Row:
    counting = {to_camel(name): value for name, value in asked.counting.items()}
    if "categories" in counting:
        counting["categories"] = [category.name for category in counting["categories"]]
    return counting


def _main_drivers(day: Row) -> Row:
    chain = day["drivers"][0]["chain"]["id"] if day["drivers"] else None
    development = day["developments"][0]["development"]["id"] if day["developments"] else None
    told = {"driver": day["headline"], "verdict": attention_queries.verdict(day)}
    return {"chain": chain, "development": development} | told
