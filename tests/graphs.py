"""A graph with a little of everything in it, and all of a graph as values that can be compared."""

from collections import Counter

from storyline.analytics.salience.regression import default_regression
from storyline.graph.values import native
from storyline.jobs.edit import corrections, curate, definitions, salience_model
from storyline.jobs.edit.definitions import FollowKind
from storyline.model import Dossier, Selection, Topic
from tests.newsroom import sample_rows

PAGES = {0: ["a b", "> c", "d"], 1: ["a b c", "d e"], 2: ["a f", "b c", "g"], 3: ["f h", "g"]}
_FROM_COUNTERS = "issued", "developedDigests"


def furnish(news):
    """The sample news, some front pages, and one of each thing that a user can define."""
    news.articles(sample_rows())
    news.pages(PAGES)
    graph, top = news.graph, news.cypher("MATCH (e:Entity) RETURN e.id ORDER BY e.salience DESC")
    corrections.merge_chains(graph, news.chain_of("0:d"), news.chain_of("2:g"))
    curate.rename(graph, top[0][0], "Our own name")
    definitions.save_topic(graph, "news", Topic("Measles", ("measles",)))
    definitions.save_dossier(graph, "news", "Bank", Dossier(Selection(searches=("bank",))))
    definitions.follow(graph, "news", FollowKind.TOPIC, "Measles")
    salience_model.adopt(graph, "news", default_regression())


def contents(graph, counters=True):
    """Every node and edge. Without `counters`, less the numbers that count jobs' changes."""

    def described(labels, properties):
        kept = {
            key: value
            for key, value in sorted(native(properties).items())
            if counters or not (key in _FROM_COUNTERS or key.lower().endswith("revision"))
        }
        return f"{sorted(labels)} {kept}"

    nodes = graph.read(
        "MATCH (n) WHERE NOT (n:Meta OR n:Change) "
        "RETURN collect([labels(n), properties(n)]) AS found"
    )
    edges = graph.read(
        """
        MATCH (a)-[r]->(b)
        RETURN collect([[n IN [a, b] | coalesce(n.id, n.name, n.chain)], type(r), properties(r)])
            AS found
        """
    )
    return Counter(
        [described(*node) for node in nodes[0]["found"]]
        + [f"{ends} {described([type], props)}" for ends, type, props in edges[0]["found"]]
    )


def differences(one, other):
    """A few of the lines that only one of two `contents` has, for a readable failure."""
    return [
        f"{sign} {line[:600]}"
        for sign, only in (("-", one - other), ("+", other - one))
        for line in sorted(only)[:5]
    ]
