from itertools import combinations
from math import dist
from random import Random
from statistics import mean

import networkx as nx
import pytest

from storyline.analytics.layout.backbone import strongest_ties
from storyline.analytics.layout.force_directed import spread


@pytest.mark.parametrize("seed", range(20))
def test_no_label_covers_another(seed):
    random = Random(seed)
    network = nx.gnp_random_graph(random.randrange(40), random.choice([0, 0.05, 0.3, 1]), seed)
    for _, _, tie in network.edges(data=True):
        tie["weight"] = random.choice([0.1, 1])
    boxes = {node: (random.uniform(20, 300), random.uniform(20, 70)) for node in network}

    places = spread(network, {node: node % 3 for node in network}, boxes)

    assert places.keys() == boxes.keys()
    for a, b in combinations(network, 2):
        gaps = [abs(places[a][i] - places[b][i]) - (boxes[a][i] + boxes[b][i]) / 2 for i in (0, 1)]
        assert max(gaps) > -0.2  # places are rounded


def test_groups_stand_apart():
    network = nx.ring_of_cliques(4, 5)
    nx.set_edge_attributes(network, 0.5, "weight")

    places = spread(network, {n: n // 5 for n in network}, dict.fromkeys(network, (30, 30)))

    def distance(together):
        pairs = [(a, b) for a, b in combinations(network, 2) if (a // 5 == b // 5) == together]
        return mean(dist(places[a], places[b]) for a, b in pairs)

    assert distance(together=False) > 2.5 * distance(together=True)


def test_two_close_groups_keep_the_one_tie_between_them():
    parts = {f"{group}{n}": {group: 1.0} for group in "ab" for n in range(5)}
    parts["a0"] = {"a": 1, "b": 0.2}

    ties = strongest_ties(parts)

    assert [(one, weight) for one, other, weight in ties if one[0] != other[0]] == [("a0", 0.1961)]
