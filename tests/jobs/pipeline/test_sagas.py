from uuid import NAMESPACE_URL, uuid5

import pytest

from storyline.errors import InputError, NotFoundError
from storyline.graph import sagas
from storyline.jobs.edit.corrections import merge_chains, undo
from storyline.jobs.edit.sagas import detach_chain, merge_sagas, retitle_saga
from storyline.jobs.upkeep.backup import back_up, restore
from storyline.jobs.upkeep.check import check
from storyline.jobs.upkeep.rebuild import rebuild
from storyline.jobs.upkeep.remove import remove
from tests.newsroom import hour, url

# The dam's link comes back twice, so its three chains are one saga.
PAGES = {0: ["dam"], 1: ["x"], 2: ["dam"], 3: ["y"], 4: ["dam"]}
DAM = "0:dam", "2:dam", "4:dam"


def found(news):
    """Each saga's id, by its chains."""
    assert not check(news.graph).damage
    shapes = news.chains()
    rows = news.cypher("MATCH (s:Saga) RETURN s.id, [(c:Chain)-[:IN_SAGA]->(s) | c.id]")
    return {tuple(sorted(map(shapes.get, chains))): id for id, chains in rows}


def resolved(news, id):
    return sagas.resolve(news.graph.read, id)[1]


def title(news, id):
    [(text,)] = news.cypher("MATCH (s:Saga {id: $id}) RETURN s.title", id=resolved(news, id))
    return text


def test_a_saga_keeps_its_id_as_it_grows_and_when_rebuilt(news):
    news.pages({0: ["dam"], 1: ["x"]})
    first = found(news)["0:dam",]
    news.pages(PAGES)
    grown = found(news)
    assert grown.keys() == {DAM, ("1:x",), ("3:y",)}
    assert grown[DAM] == first
    news.change("MATCH ()-[r:RESURGES]->() DELETE r")
    assert check(news.graph).damage
    rebuild(news.graph)
    assert found(news) == grown


def test_the_id_of_a_saga_whose_chain_is_merged_away_keeps_resolving(news):
    news.pages({0: ["x"], 1: ["y"]})
    before = found(news)
    merge_chains(news.graph, news.chain_of("0:x"), news.chain_of("1:y"))
    [survivor] = found(news).values()
    assert {resolved(news, id) for id in before.values()} == {survivor}


def test_corrections_last_through_a_backup_ingests_and_a_rebuild_and_can_be_undone(news):
    news.pages(PAGES)
    before = found(news)
    corrections = [
        retitle_saga(news.graph, before[DAM], " The  dam "),
        merge_sagas(news.graph, before["1:x",], before["3:y",]),
        detach_chain(news.graph, news.chain_of("2:dam")),
    ]
    back_up(news.graph, backup := news.folder / "news.gz")
    news.wipe()
    restore(news.graph.settings, backup)
    news.pages({5: ["golf"]})
    rebuild(news.graph)
    after = found(news)
    assert after.keys() == {("0:dam", "4:dam"), ("2:dam",), ("1:x", "3:y"), ("5:golf",)}
    assert after["0:dam", "4:dam"] == before[DAM]
    assert title(news, before[DAM]) == "The dam"
    assert resolved(news, before["1:x",]) == resolved(news, before["3:y",])

    for correction in corrections:
        undo(news.graph, correction)
    assert found(news) == before | {("5:golf",): after["5:golf",]}
    assert title(news, before[DAM]) == "Story dam"


def test_a_correction_that_makes_no_sense_is_refused(news):
    news.pages({0: ["x"]})
    news.pages({1: ["y"]}, "other")
    one, other = found(news).values()
    for message, job, arguments in (
        ("one collection", merge_sagas, (one, other)),
        ("already one saga", merge_sagas, (one, one)),
        ("no other chain", detach_chain, (news.chain_of("0:x"),)),
        ("1 to 300", retitle_saga, (one, " ")),
    ):
        with pytest.raises(InputError, match=message):
            job(news.graph, *arguments)
    with pytest.raises(NotFoundError, match="no saga"):
        retitle_saga(news.graph, "s0", "A title")


def test_a_late_lone_article_joins_its_saga_and_goes_with_its_collection(news):
    reports = [
        f"{what} after Kelvar dam burst{where}"
        for what in ("Floods", "Villages flooded", "Thousands flee", "Rescue begins", "Roads shut")
        for where in ("", " in Lorn", " above Lorn", " over Lorn")
    ]
    news.articles([(hour(n).isoformat(), text, "", url(f"a{n}")) for n, text in enumerate(reports)])
    late = "Lorn mourns its dead after Kelvar dam burst"
    # Newer articles fill the page, so that the late one is in no chain.
    others = [(hour(121).isoformat(), uuid5(NAMESPACE_URL, str(n)).hex) for n in range(31)]
    news.articles(
        [(hour(120).isoformat(), late, "", url("late"))]
        + [(at, text, "", url(text)) for at, text in others]
    )
    assert news.cypher(
        "MATCH (a:Article)-[:IN_SAGA]->(s) RETURN a.title, s.title, s.articleCount, s.ended"
    ) == [(late, "Kelvar dam burst", 21, hour(120))]
    assert not check(news.graph).damage
    remove(news.graph, "news", None)
    assert news.cypher("MATCH (n:Saga|SagaId) RETURN n.id") == []
