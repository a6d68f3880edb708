import random

import pytest

from storyline.analytics.chains.assembly import assemble_chains
from storyline.jobs import batching
from storyline.jobs.pipeline import relink
from storyline.jobs.upkeep.rebuild import rebuild

# Paterson's figure 4.2: a story holds steady, then splits off a child. The child splits again,
# with one part going back to the parent, and at last the two merge.
FIGURE_4_2 = {
    0: ["a b c d e f"],
    1: ["a b c d e f"],
    2: ["a b c", "> d e f"],
    3: ["a b c f", "> d e"],
    4: ["a b c d e f"],
    5: ["z"],
}

TRAVERSAL = """
    MATCH (s:Snapshot)
    CALL (s) { MATCH (s)-[:LINKS_TO*0..]-(t)
        WITH DISTINCT t ORDER BY t.id RETURN collect(t.id) AS ids }
    RETURN DISTINCT ids ORDER BY ids
"""
RECORDED = """
    MATCH (s)-[:PART_OF]->(c:Chain) WITH c, s ORDER BY s.id
    WITH c, collect(s.id) AS ids RETURN ids ORDER BY ids
"""


def random_pages(seed, hours):
    """Pages whose few articles keep regrouping, with a long gap among them."""
    chance = random.Random(seed)
    pages = {}
    for n in range(hours):
        names = chance.sample("abcdefghijklmnop", chance.randint(2, 7))
        cuts = [0, *sorted(chance.sample(range(1, len(names)), len(names) // 2)), len(names)]
        clusters = [" ".join(names[i:j]) for i, j in zip(cuts, cuts[1:], strict=False)]  # noqa: RUF007
        pages[n + 20 * (n > hours // 2)] = [
            f"> {cluster}" if i and chance.random() < 0.2 else cluster
            for i, cluster in enumerate(clusters)
        ]
    return pages


def test_figure_4_2_is_one_chain_with_its_splits_and_merges(news):
    news.pages(FIGURE_4_2)

    assert news.shapes() == ["0:a 1:a 2:a 2:d 3:a 3:d 4:a", "5:z"]
    assert news.events() == {
        "0:a": "genesis",
        "1:a": "continuance split",
        "2:a": "",
        "2:d": "split",
        "3:a": "merge",
        "3:d": "",
        "4:a": "merge death",
        "5:z": "genesis",
    }
    weights = {
        pair: [link[name] for name in ("jaccard", "dice", "inclusion", "exclusion")]
        for pair, link in news.links().items()
    }
    assert weights == {
        "0:a 1:a": [1, 1, 1, 1],
        "1:a 2:a": [3 / 6, 6 / 9, 3 / 6, 1],
        "1:a 2:d": [3 / 6, 6 / 9, 3 / 6, 1],
        "2:a 3:a": [3 / 4, 6 / 7, 1, 3 / 4],
        "2:d 3:a": [1 / 6, 2 / 7, 1 / 3, 1 / 4],
        "2:d 3:d": [2 / 3, 4 / 5, 2 / 3, 1],
        "3:a 4:a": [4 / 6, 8 / 10, 1, 4 / 6],
        "3:d 4:a": [2 / 6, 4 / 8, 1, 2 / 6],
    }
    assert news.cypher(TRAVERSAL) == news.cypher(RECORDED)


def test_a_child_is_a_chain_of_its_own(news):
    news.pages({0: ["a b", "> c"], 1: ["a b", "> c"]})

    assert news.shapes() == ["0:a 1:a", "0:c 1:c"]
    assert news.cypher("MATCH (c)-[:CHILD_OF]->(p) RETURN DISTINCT c.headline, p.headline") == [
        ("Story c", "Story a")
    ]


def test_an_article_that_skips_an_edition_starts_a_new_chain(news):
    news.pages({0: ["a"], 1: ["b"], 2: ["a"]})

    assert news.shapes() == ["0:a", "1:b", "2:a"]


def test_stories_link_across_a_gap_but_neither_die_nor_begin_there(news):
    news.pages({0: ["a", "b"], 1: ["a", "b"], 2: ["a", "b"], 30: ["a", "c"], 31: ["d"]})

    events = news.events()
    assert (events["2:b"], events["30:a"], events["30:c"]) == (
        "continuance",
        "continuance death",
        "death",
    )
    assert news.cypher("MATCH (e:Edition {afterGap: true}) RETURN e.hours") == [(6.0,)]


def test_a_late_edition_is_slotted_in_and_can_cut_a_chain(news):
    news.pages({0: ["a"], 2: ["a"]})
    cited = news.chain_of("0:a")

    news.pages({1: ["b"]})

    assert news.shapes() == ["0:a", "1:b", "2:a"]
    assert news.links() == {}
    assert news.chain_of("0:a") == cited


def test_a_late_edition_leaves_distant_chains_alone(news, monkeypatch):
    news.pages({n: [f"s{n // 3}"] for n in range(30) if n != 20})
    rewoven = []

    def watched(collection, snapshots, *rest):
        rewoven.extend(placed.snapshot.headline for placed in snapshots)
        return assemble_chains(collection, snapshots, *rest)

    monkeypatch.setattr(relink, "assemble_chains", watched)
    news.pages({20: ["s6"]})

    assert set(rewoven) == {"Story s6", "Story s7"}
    assert news.chains()[news.chain_of("20:s6")] == "18:s6 19:s6 20:s6"


def test_a_corrected_page_replaces_the_stored_one(news):
    news.pages({0: ["a"], 1: ["x b"], 2: ["a"]})

    report = news.pages({0: ["a"], 1: ["a b"], 2: ["a"]})

    assert report.tallies[0].editions_written == 1
    assert news.shapes() == ["0:a 1:a 2:a"]


def test_reading_pages_twice_changes_nothing(news):
    news.pages(FIGURE_4_2)
    everything = "MATCH (n) RETURN elementId(n) AS id, properties(n), COUNT { (n)--() } ORDER BY id"
    before = news.cypher(everything)

    report = news.pages(FIGURE_4_2)

    assert (report.tallies[0].new_articles, report.tallies[0].editions_written) == (0, 0)
    assert news.cypher(everything) == before


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_editions_give_the_same_graph(news, seed):
    pages = random_pages(seed, 18)
    news.pages(pages)
    expected = news.state()
    assert news.cypher(TRAVERSAL) == news.cypher(RECORDED)

    news.wipe()
    hours = random.Random(seed).sample(list(pages), len(pages))
    issued = set()
    for i in range(0, len(hours), 2):
        news.pages({n: pages[n] for n in hours[i : i + 2]})
        issued |= news.chains().keys()

    assert news.state() == expected
    assert all(
        news.ask("query ($id: ID!) { chain(id: $id) { id } }", id=id)["chain"] for id in issued
    )


def test_the_size_of_a_transaction_changes_neither_graph_nor_ids(news, monkeypatch):
    pages = random_pages(7, 18)
    news.pages(pages)
    expected = news.state(), news.chains()

    news.wipe()
    monkeypatch.setattr(batching, "_BATCH", 12)
    news.pages(pages)

    assert (news.state(), news.chains()) == expected


def test_a_rebuild_restores_deleted_chains_with_their_ids(news, monkeypatch):
    news.pages(random_pages(11, 18))
    expected = news.state(), news.chains()
    news.change("MATCH (c:Chain) DETACH DELETE c")
    news.change("MATCH ()-[link:LINKS_TO]->() DELETE link")

    monkeypatch.setattr(batching, "_BATCH", 20)
    rebuild(news.graph)

    assert (news.state(), news.chains()) == expected
