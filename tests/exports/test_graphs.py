"""What the three graphs hold."""

import csv
import json
from hashlib import sha256

import networkx as nx
import pytest

from storyline import exports
from storyline.cli.serve import SAMPLE
from storyline.errors import LimitError
from storyline.exports import lineage

FORK = {0: ["a b c"], 1: ["a b c"], 2: ["a b", "c"], 3: ["a b", "c"], 30: ["a b"]}


def drawn(news, what, **options):
    return exports.make(news.graph, exports.wanted(what, options.items()))


def test_a_lineage_runs_down_the_page_with_its_stronger_branch_straight_on(news):
    news.pages({0: ["a b c"], 1: ["a b", "c"], 2: ["a b"]})

    graph = drawn(news, "lineage", chain=news.chain_of("0:a"))

    assert [(n["label"], n["x"], n["y"], n["events"]) for n in graph.nodes.values()] == [
        ("05-06 00:00 · Story a", 0, 0, "genesis split"),
        ("05-06 01:00 · Story a", 0, -76, ""),
        ("05-06 01:00 · Story c", 440, -76, "death"),
        ("05-06 02:00 · Story a", 0, -152, "continuance"),
    ]
    assert [weight for _, _, weight in graph.edges(data="weight")] == [0.6667, 0.3333, 1]
    first, _, branch, _ = graph.nodes.values()
    assert first["size"] > branch["size"] and first["color"] != branch["color"]


def test_a_long_lineage_can_be_condensed_or_cut_to_days(news, monkeypatch):
    news.pages(FORK)
    chain = news.chain_of("0:a")
    monkeypatch.setattr(lineage, "MOST_SNAPSHOTS", 5)

    for options in ({}, {"until": "2024-05-06"}):
        with pytest.raises(LimitError, match="up to 5 nodes; condense it"):
            drawn(news, "lineage", chain=chain, **options)
    condensed = drawn(news, "lineage", chain=chain, condensed=True)
    assert [count for _, count in condensed.nodes(data="snapshotCount")] == [2, 3, 2]
    assert len(drawn(news, "lineage", chain=chain, since="2024-05-07")) == 1


def test_a_users_merge_has_a_weight(news, cli):
    news.pages({0: ["a"], 1: ["b"]})
    cli("merge", *news.chains())

    [link] = drawn(news, "lineage", chain=news.chain_of("0:a")).edges.values()

    assert (link["kind"], link["jaccard"], link["weight"]) == ("manual", 0, 0.05)


def test_stories_are_joined_by_resurgence_or_else_by_theme(news):
    news.pages({0: ["a", "b", "c"], 1: ["d"], 2: ["a"], 30: ["e"]})
    a, b, c, back = map(news.chain_of, ("0:a", "0:b", "0:c", "2:a"))
    news.change("MATCH (n) WHERE n:Theme OR n:Entity DETACH DELETE n")
    news.change(
        "CREATE (t:Theme {id: 't', label: 'Tea', collection: 'pages', terms: []}) WITH t "
        "MATCH (c:Chain) WHERE c.id IN $ids CREATE (c)-[:IN_THEME]->(t)",
        ids=[b, c],
    )

    graph = drawn(news, "stories", until="2024-05-06")

    kinds = {frozenset(ends): kind for *ends, kind in graph.edges(data="kind")}
    assert kinds == {frozenset([a, back]): "resurgence", frozenset([b, c]): "theme"}
    assert len(graph) == 5
    assert graph.nodes[b]["color"] == graph.nodes[c]["color"] != graph.nodes[a]["color"]
    assert len(drawn(news, "stories", limit=2)) == 2


@pytest.fixture
def cast(news):
    """Ann and Bob are in two stories, Cy in one of those and a third, and Di in a fourth."""
    news.pages({0: ["a", "b"], 30: ["c", "d"]})
    parts = {"Ann": "0:a 0:b", "Bob": "0:a 0:b", "Cy": "0:b 30:c", "Di": "30:d"}
    news.change("MATCH (e:Entity) DETACH DELETE e")
    news.change(
        """
        UNWIND keys($parts) AS name
        CREATE (e:Entity {id: name, name: name, type: 'person', hidden: false, aliases: [],
                          hotness: 0.0, chainCount: size($parts[name])})
        WITH e, name MATCH (c:Chain) WHERE c.id IN $parts[name]
        CREATE (c)-[:INVOLVES {relevance: 1.0, articleCount: 1, count: 1, sentiment: 0.0}]->(e)
        """,
        parts={name: list(map(news.chain_of, labels.split())) for name, labels in parts.items()},
    )
    return news


def test_entities_are_joined_by_the_chains_that_they_share(cast):
    graph = drawn(cast, "network", collection="pages")

    ties = {"+".join(sorted(ends)): tie for *ends, tie in graph.edges(data=True)}
    assert {pair: (tie["chainCount"], tie["weight"]) for pair, tie in ties.items()} == {
        "Ann+Bob": (2, 1),
        "Ann+Cy": (1, 0.5),
        "Bob+Cy": (1, 0.5),
    }
    assert dict(graph.nodes(data="community")) == {"Ann": 0, "Bob": 0, "Cy": 0, "Di": 1}
    assert set(drawn(cast, "network", since="2024-05-07")) == {"Cy", "Di"}


def test_stories_that_share_entities_name_them(cast):
    graph = drawn(cast, "stories")

    assert graph.edges[cast.chain_of("0:a"), cast.chain_of("0:b")]["shared"] == "Ann; Bob"


def test_an_entitys_network_is_round_it_and_leaves_out_the_hidden(news, cli):
    news.ingest(str(SAMPLE), "sample")
    path = news.folder / "bank.graphml"

    code, out, _ = cli("export", "network", "Norvik", "Bank", "-n", 5, "-o", path)

    graph = nx.read_graphml(path)
    centre, nearest, *_ = graph
    assert code == 0 and out.startswith(f"Wrote 5 nodes and {graph.size()} edges")
    assert (graph.nodes[centre]["fullName"], graph.degree[centre]) == ("Norvik Bank", 4)
    manifest = json.loads(path.with_name("bank.graphml.manifest.json").read_text("utf-8"))
    assert (manifest["nodes"], manifest["sha256"]) == (5, sha256(path.read_bytes()).hexdigest())
    cli("curate", "hide", nearest)
    assert nearest not in drawn(news, "network", entity="Norvik Bank")
    assert len(drawn(news, "network", entity="Norvik Bank", until="2000-01-01")) == 0

    # Python's sets are in another order in each process, and the files must not be.
    cli("export", "network", "-o", here := news.folder / "here.gexf")
    news.run("export", "network", "-o", there := news.folder / "there.gexf")
    assert here.read_bytes() == there.read_bytes()


def test_a_graph_as_csv_is_gephis_two_tables_and_has_no_formulas(news, cli):
    news.pages({0: ["a"], 1: ["a"]})
    news.change("MATCH (s:Snapshot) SET s.headline = '=1+1'")
    chain = news.chain_of("0:=1+1")

    [edge] = csv.DictReader(cli("export", "lineage", chain)[1].splitlines())
    nodes = list(csv.DictReader(cli("export", "lineage", chain, "--nodes")[1].splitlines()))

    assert list(edge.values())[:6] == [*(n["id"] for n in nodes), "Directed", "1.0", *["'=1+1"] * 2]
    assert list(edge)[:4] == ["source", "target", "type", "weight"]
    assert [(node["headline"], node["y"]) for node in nodes] == [
        ("'=1+1", "0.0"),
        ("'=1+1", "-76.0"),
    ]


def test_a_request_that_cannot_be_met_says_why_and_leaves_an_earlier_file(news, cli):
    news.pages({0: ["a"]})
    path = news.folder / "kept.gexf"
    path.write_text("earlier")
    refusals = {
        ("lineage",): "Name the lineage's chain",
        ("lineage", "nope"): 'no chain "nope"',
        ("network", "Nobody"): 'No entity is called "Nobody"',
        ("network", "-c", "nope"): 'no collection "nope"',
        ("stories", "--condensed"): 'takes no "condensed"',
        ("stories", "-n", 501): "less than or equal to 500",
        ("stories", "--since", "2024-05-07", "--until", "2024-05-06"): "ends before it starts",
        ("articles",): "use .csv, .tsv",
    }

    for arguments, reason in refusals.items():
        code, _, error = cli("export", *arguments, "-o", path)
        assert code == 1 and reason in error
    assert path.read_text() == "earlier"
