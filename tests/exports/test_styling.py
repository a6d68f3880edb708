from random import Random

import networkx as nx
import pytest

from storyline.exports.styling import dress_lineage


@pytest.mark.parametrize("seed", range(20))
def test_a_lineage_runs_down_the_page_and_no_two_snapshots_share_a_place(seed):
    random, lineage = Random(seed), nx.DiGraph()
    times = {n: f"2024-05-0{random.randint(1, 8)}T00:00:00Z" for n in range(30)}
    for n, at in times.items():
        lineage.add_node(n, label="", events="", began=at, ended=at, articleCount=1 + n % 7)
    in_order = [(a, b) for a in lineage for b in lineage if times[a] < times[b]]
    links = [pair for pair in in_order if random.random() < 0.08]
    lineage.add_edges_from(links, weight=0.5, kind="overlap")

    dress_lineage(lineage, "UTC")

    assert len({(node["x"], node["y"]) for node in lineage.nodes.values()}) == len(lineage)
    assert all(lineage.nodes[a]["y"] > lineage.nodes[b]["y"] for a, b in in_order)
