"""Each format, loaded back by the programs that it is for."""

import json
import subprocess
from xml.etree import ElementTree

import networkx as nx
import pytest

from storyline import exports
from storyline.cli.serve import SAMPLE
from tests.newsroom import Newsroom
from tests.programs import needs

AWKWARD = '<b>"A"</b> &amp; \\N\x0b\uffff 李 ]]> \\'
WRITTEN = '<b>"A"</b> &amp; \\N   李 ]]> \\'


@pytest.fixture(scope="module")
def sample(shared_graph):
    news = Newsroom(shared_graph, None)
    news.wipe()
    news.ingest(str(SAMPLE), "sample")
    [chain] = news.ask("{ chains(event: SPLIT, first: 1) { nodes { id } } }")["chains"]["nodes"]
    news.change(
        "MATCH (c:Chain {id: $id})<-[:PART_OF]-(s), (c)-[:INVOLVES]->(e) "
        "SET c.headline = $text, s.headline = $text, e.name = $text",
        id=chain["id"],
        text=AWKWARD,
    )
    news.change(
        "MATCH (:Chain {id: $id})-[:COVERS]->(a)-[:REPORTS]->(d) "
        "SET d.headline = $text, a.title = $text",
        id=chain["id"],
        text=AWKWARD,
    )
    requests = {
        "lineage": ("lineage", {"chain": chain["id"]}),
        "condensed": ("lineage", {"chain": chain["id"], "condensed": True}),
        "stories": ("stories", {}),
        "network": ("network", {}),
        "empty": ("stories", {"until": "2000-01-01"}),
    }
    return {
        name: exports.make(shared_graph, exports.wanted(what, options.items()))
        for name, (what, options) in requests.items()
    }


@pytest.fixture(params=["lineage", "condensed", "stories", "network", "empty"])
def graph(request, sample):
    graph = sample[request.param]
    assert request.param == "empty" or (graph.edges and AWKWARD in "".join(labels(graph)))
    return graph


@pytest.fixture
def saved(graph, tmp_path):
    def save(extension):
        path = tmp_path / f"graph{extension}"
        with path.open("w", encoding="utf-8") as file:
            exports.writer(extension, drawn=True)(graph, file)
        return path

    return save


def labels(graph):
    return [label for _, label in graph.nodes(data="label")]


def written(values):
    return {k: v.replace(AWKWARD, WRITTEN) if isinstance(v, str) else v for k, v in values.items()}


def hexed(colour):
    """CSS's rgb(…) as #rrggbb."""
    return colour if colour[0] == "#" else "#" + bytes(map(int, colour[4:-1].split(","))).hex()


def assert_same(graph, nodes, edges):
    assert nodes.keys() == set(graph) and len(edges) == graph.size()
    for id, node in graph.nodes(data=True):
        assert {name: nodes[id].get(name, "") for name in node} == written(node)
    for source, target, edge in edges:
        attributes = written(graph.edges[source, target])
        assert all(edge[name] == attributes[name] for name in attributes.keys() - {"size", "color"})


def test_networkx_reads_graphml(graph, saved):
    found = nx.read_graphml(saved(".graphml"))

    assert found.is_directed() == graph.is_directed()
    assert_same(graph, dict(found.nodes), found.edges(data=True))


def test_networkx_reads_gexf_and_it_has_times_for_gephi(graph, saved):
    found = nx.read_gexf(path := saved(".gexf"))

    for node in found.nodes.values():
        colour = "rgb({r},{g},{b})".format(**node["viz"]["color"])
        node |= node["viz"]["position"] | {"size": node["viz"]["size"], "color": hexed(colour)}
    assert_same(graph, dict(found.nodes), found.edges(data=True))
    body = ElementTree.parse(path).find("{*}graph")
    assert (body.get("mode"), body.get("timeformat")) == ("dynamic", "dateTime")
    assert [element.get("intervals") for element in body.findall("*/*[@intervals]")] == [
        "<[{began}, {ended}]>".format(**attributes)
        for attributes in (*graph.nodes.values(), *graph.edges.values())
    ]


def test_graphology_and_cytoscape_read_theirs(graph, saved, node):
    for found in node("graphs.mjs", saved(".gexf"), saved(".json"), saved(".cyjs")):
        nodes = {
            id: attributes | {"color": hexed(attributes["color"])}
            for id, attributes in found["nodes"].items()
        }

        assert found["directed"] == graph.is_directed()
        assert_same(graph, nodes, found["edges"])


def test_graphviz_draws_each_label_as_text_and_in_its_place(graph, saved):
    command = [needs("dot"), "-Tjson", saved(".dot")]
    result = subprocess.run(command, capture_output=True, check=True, encoding="utf-8")

    picture, offsets = json.loads(result.stdout), []
    nodes = {node["name"]: node for node in picture.get("objects", ())}
    assert nodes.keys() == set(graph) and len(picture.get("edges", ())) == graph.size()
    for id, attributes in graph.nodes(data=True):
        [text] = [step["text"] for step in nodes[id]["_ldraw_"] if step["op"] == "T"]
        assert (text, nodes[id]["color"]) == (written(attributes)["label"], attributes["color"])
        x, y = map(float, nodes[id]["pos"].split(","))
        [(left, baseline)] = [step["pt"] for step in nodes[id]["_ldraw_"] if step["op"] == "T"]
        clear = left - x if graph.is_directed() else y - baseline - 8
        assert clear > attributes["size"]
        offsets.append(complex(x - attributes["x"], y - attributes["y"]))
    assert all(abs(offset - offsets[0]) < 1 for offset in offsets)
    legend = [step["text"] for step in picture["_ldraw_"] if step["op"] == "T"]
    assert legend.count("● ") == len({colour for _, colour in graph.nodes(data="color")})
    assert result.stderr == ""
