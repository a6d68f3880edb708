import json

import pytest

from storyline.jobs.upkeep.check import check
from storyline.jobs.upkeep.rebuild import rebuild
from tests.graphs import contents

LARGEST = "MATCH (c:Chain {collection: 'news'}) WITH c ORDER BY c.articleCount DESC, c.id LIMIT 1"
ITS_LINK = f"""{LARGEST} MATCH (c)<-[:PART_OF]-(a)-[link:LINKS_TO]->(b)
    WITH c, a, link, b ORDER BY a.at, a.id, b.id LIMIT 1"""
ITS_ARTICLE = f"""{LARGEST} MATCH (c)-[covers:COVERS]->(a)-[m:MENTIONS]->(e)
    WITH c, covers, a, m, e ORDER BY a.id, e.id LIMIT 1"""
A_DAY = "MATCH (d:Day {collection: 'news'}) WITH d ORDER BY d.day LIMIT 1"

# Each harm to what is derived, and words of the report on it.
HARMS = {
    f"{ITS_LINK} DELETE link": "links from the one before",
    f"{ITS_LINK} SET link.dice = link.dice / 2": "misweighed",
    f"{ITS_LINK} CREATE (b)-[back:LINKS_TO]->(a) SET back = properties(link)": "stray",
    f"{ITS_LINK} SET b.position = 99": "positions",
    f"{ITS_LINK} MATCH (b)-[r:CONTAINS]->() DELETE r": "wrong count of articles",
    f"{ITS_LINK} MATCH (b)-[r:PART_OF]->() DELETE r": "traversal",
    f"{ITS_LINK} DETACH DELETE b": "listings missing",
    f"{ITS_LINK} MATCH (b)-[:ON]->(e) DETACH DELETE e": "of news missing",
    f"{LARGEST} DETACH DELETE c": "pointing at a chain",
    f"{LARGEST} SET c.salience = 2 * c.salience": "profile",
    f"{LARGEST} SET c.formerIds = ['c0']": "does not lead back",
    f"{LARGEST} MATCH (i:ChainId {{id: c.id}}) SET i.chain = 'c0'": "pointing at a chain",
    f"{LARGEST} MATCH (c)-[:SUMMED_UP_IN]->(d) DETACH DELETE d": "without a document",
    "CREATE (:Chain {id: 'c0', collection: 'news'})": "traversal",
    f"{ITS_ARTICLE} DELETE covers": "covering other articles",
    f"{ITS_ARTICLE} DELETE m": "with entities",
    f"{ITS_ARTICLE} SET e.salience = -1.0": "with figures",
    f"{ITS_ARTICLE} REMOVE a.names": "never read",
    f"{ITS_ARTICLE} MATCH (a)-[:PUBLISHED_BY]->(o) DETACH DELETE o": "right outlet",
    "MATCH (t:Theme) SET t.chainCount = 99": "wrong count of chains",
    f"{A_DAY} DELETE d": "miscounted",
    f"{A_DAY} SET d.articleCount = 999": "total",
    f"{A_DAY} SET d.mentions = '{{}}'": "or miscounted",
}


def test_a_sound_graph_passes_and_is_not_changed(furnished, cli):
    before = contents(furnished.graph)

    code, said, _ = cli("check")

    assert code == 0 and said.startswith("Checked 2 collections, ")
    assert said.endswith("entities.\nThe graph is sound.\n")
    assert contents(furnished.graph) == before


@pytest.mark.parametrize(("harm", "words"), HARMS.items(), ids=list(HARMS.values()))
def test_damage_to_what_is_derived_is_found_and_a_rebuild_mends_it(furnished, harm, words):
    before = furnished.state(), furnished.chains()
    furnished.change(harm)

    found = check(furnished.graph).damage
    rebuild(furnished.graph, "news")

    assert any(words in damage.problem for damage in found), found
    assert all(damage.derived for damage in found)
    assert check(furnished.graph).damage == []
    assert (furnished.state(), furnished.chains()) == before


def test_the_report_names_what_is_damaged_and_the_way_out(furnished, cli):
    [(chain,)] = furnished.cypher(f"{LARGEST} RETURN c.id")
    furnished.change(f"{LARGEST} SET c.splitCount = 9")

    code, said, _ = cli("check")
    report = json.loads(cli("check", "--json")[1])

    assert code == 1
    assert (
        f"1 chain with a profile that the snapshots and outlets do not add up to\n  {chain}" in said
    )
    assert "`storyline rebuild`" in said
    assert not report["sound"] and [each["examples"] for each in report["damage"]] == [[chain]]


def test_a_loss_from_the_record_needs_a_backup(furnished, cli):
    furnished.change("MATCH (a:Article {title: 'Story e'}) DETACH DELETE a")

    code, said, _ = cli("check")

    assert code == 1 and "restore a backup" in said and "`storyline rebuild`" not in said


def test_a_story_that_keeps_splitting_and_merging_is_not_walked_path_by_path(news):
    news.pages({n: ["a b"] if n % 2 else ["a", "b"] for n in range(120)})

    assert check(news.graph).damage == []
