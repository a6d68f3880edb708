import random
from datetime import UTC, datetime, timedelta

import networkx as nx
import numpy as np
import pytest

from storyline.analytics.sagas.classifier import shipped_classifier
from storyline.analytics.sagas.grouping import group
from storyline.analytics.sagas.ids import name_sagas
from storyline.analytics.sagas.members import members_of
from storyline.analytics.sagas.sequels import options, sequels
from storyline.model import Article
from storyline.model.sagas import Constraints, Membership, SagaId

START = datetime(2024, 5, 6, tzinfo=UTC)
BURST = (
    "Kelvar dam bursts and floods Lorn Valley",
    "Lorn Valley flooded as Kelvar dam bursts",
    "Thousands flee Lorn Valley floods after Kelvar dam bursts",
)
INQUIRY = "Inquiry opens into Kelvar dam burst", "Lorn Valley demands inquiry into Kelvar dam"
RATES = "Central bank holds interest rates", "Interest rates stay as central bank waits"


def members(language="en", **chains):
    """`dam=(3, titles)` is a chain that begins on day 3, with an article an hour."""
    return members_of(
        {
            id: [
                Article(
                    title, None, title, "", None, START + timedelta(day, hours=n), language=language
                )
                for n, title in enumerate(titles)
            ]
            for id, (day, titles) in chains.items()
        }
    )


def sagas(chains, decide=None, **known):
    found = group(chains, [], decide or shipped_classifier(), **known)
    return {" ".join(sorted(its)) for its in found.groups}


def always(pairs):
    return np.ones(len(pairs.smaller))


def test_a_follow_up_joins_its_story_and_other_news_does_not():
    chains = members(burst=(0, BURST), rates=(1, RATES), inquiry=(9, INQUIRY))
    assert sagas(chains) == {"burst inquiry", "rates"}


def test_a_lone_article_joins_the_saga_that_it_is_about():
    lone = members(late=(5, ["Lorn Valley mourns after Kelvar dam burst"]), bank=(5, RATES[:1]))
    assert group(members(burst=(0, BURST)), lone, shipped_classifier()).hosts == {"late": "burst"}


def test_a_small_chain_is_forgotten_after_a_month():
    assert sagas(members(burst=(0, BURST), inquiry=(40, INQUIRY)), always) == {"burst", "inquiry"}


def test_a_chain_that_was_taken_out_leaves_the_rest_of_its_saga_together():
    chains = members(a=(0, BURST), b=(4, BURST), c=(8, BURST))
    constraints = Constraints(overlapping=[("b", "a"), ("c", "b")], apart=[("b", "c")])
    assert sagas(chains, always, constraints=constraints) == {"a c", "b"}


def test_of_two_sagas_that_merge_the_older_id_survives():
    before = {"a": SagaId("old", 1), "b": SagaId("new", 2)}
    named = name_sagas([["a", "b"], ["c"]], {"a": 1, "b": 9, "c": 1}, before, set(), set())
    assert named == (["old", None], {"new": "old"})


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_decided_sagas_are_trees_that_keep_to_the_constraints(seed):
    draw, chances = random.Random(seed), np.random.default_rng(seed)
    titles = BURST + INQUIRY + RATES
    chains = members(**{f"c{n}": (draw.randrange(50), draw.sample(titles, 2)) for n in range(20)})
    a, b, c, d, e, f = (chain.id for chain in draw.sample(chains, 6))
    found = group(
        chains,
        [],
        lambda pairs: chances.random(len(pairs.smaller)),
        settled={e: "saga", f: "saga"},
        constraints=Constraints(merged=[(b, c)], apart=[(d, a)]),
    )
    saga_of = {chain: n for n, its in enumerate(found.groups) for chain in its}
    assert sum(map(len, found.groups)) == len(saga_of) == len(chains)
    assert saga_of[e] == saga_of[f]
    assert saga_of[a] != saga_of[d]
    assert saga_of[b] == saga_of[c] or {saga_of[b], saga_of[c]} == {saga_of[a], saga_of[d]}

    placed = {m.id: Membership(m.id, m.began, m.ended, m.size, None, None) for m in chains}
    choices = options(([placed[id] for id in its] for its in found.groups), placed.keys())
    edges = list(sequels(choices, {m.id: m.wording for m in chains}, [], lambda began: began))
    graph = nx.Graph((edge.later, edge.earlier) for edge in edges)
    graph.add_nodes_from(placed)
    assert nx.is_forest(graph)
    assert set(map(frozenset, nx.connected_components(graph))) == set(map(frozenset, found.groups))
    assert all(placed[edge.earlier].began <= placed[edge.later].began for edge in edges)
