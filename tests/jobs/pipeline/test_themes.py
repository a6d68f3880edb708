import pytest

from storyline.graph import themes
from storyline.jobs.upkeep.rebuild import rebuild
from tests.newsroom import hour, url

ASH = "Ash from the Mount Orla volcano grounds flights"
FLEE = "Villages near the Mount Orla volcano are evacuated"
LAVA = "Lava from Mount Orla slows as the volcano calms"
RATES = "Central bank holds interest rates"
ORCHID = "Rare orchid blooms in a school greenhouse"


def show(news, pages, collection="pages"):
    """`{0: [ASH]}` is a page at hour 0 with one article."""
    rows = [
        (hour(n).isoformat(), position, title, url(title.split()[0]))
        for n, titles in pages.items()
        for position, title in enumerate(titles)
    ]
    news.ingest(news.table(("timestamp", "position", "title", "link"), rows), collection)


def members(news):
    """Each theme's headlines, by its id."""
    rows = news.cypher("MATCH (t:Theme) RETURN t.id, [(c)-[:IN_THEME]->(t) | c.headline]")
    return {id: sorted(headlines) for id, headlines in rows}


def test_a_theme_is_founded_named_and_keeps_its_id_as_it_grows(news):
    show(news, {0: [ASH, RATES]})
    assert not members(news)
    show(news, {1: [FLEE, ORCHID]})
    [id] = members(news)
    show(news, {2: [LAVA]})
    assert members(news) == {id: [ASH, LAVA, FLEE]}
    [(theme,)] = news.cypher("MATCH (t:Theme) RETURN properties(t)")
    assert theme["label"].startswith("Mount Orla")
    assert (theme["collection"], theme["chainCount"]) == ("pages", 3)
    assert theme["terms"] and theme["caption"]


def test_a_theme_that_loses_its_chains_is_deleted(news):
    show(news, {0: [ASH, RATES], 1: [FLEE, RATES]})
    assert members(news)
    show(news, {1: [RATES]})
    assert not members(news)


def test_themes_stay_within_a_collection(news):
    show(news, {0: [ASH]}, "one")
    show(news, {0: [FLEE]}, "other")
    assert not members(news)


def test_the_same_input_gives_the_same_ids_read_twice_rebuilt_or_afresh(news):
    pages = {0: [ASH, RATES], 1: [FLEE, ORCHID], 2: [LAVA]}
    show(news, pages)
    first = members(news)
    show(news, pages)
    assert members(news) == first
    rebuild(news.graph)
    assert members(news) == first
    news.wipe()
    show(news, pages)
    assert members(news) == first


def test_rebuild_makes_lost_themes_again(news):
    show(news, {0: [ASH, FLEE]})
    first = members(news)
    news.change("MATCH (n:Theme|Document) DETACH DELETE n")
    rebuild(news.graph)
    assert members(news) == first != {}


def test_an_absorbed_theme_leaves_its_chains_and_its_id_to_the_other(news):
    show(news, {0: [ASH, FLEE, LAVA]})
    [id] = members(news)
    news.change(
        "MATCH (c:Chain {headline: $lava})-[member:IN_THEME]->() DELETE member "
        "CREATE (c)-[:IN_THEME]->(:Theme {id: 'twin', collection: 'pages', formerIds: []})",
        lava=LAVA,
    )
    show(news, {1: [RATES]})
    assert members(news) == {id: [ASH, LAVA, FLEE]}
    assert news.cypher("MATCH (t:Theme) RETURN t.formerIds") == [(["twin"],)]


def test_the_next_job_finishes_what_a_killed_one_left(news, monkeypatch, as_large_job):
    def killed(*_):
        raise KeyboardInterrupt

    as_large_job()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(themes, "name", killed)
        show(news, {0: [ASH, FLEE]})
    assert not members(news)
    show(news, {0: [RATES]}, "other")
    assert list(members(news).values()) == [[ASH, FLEE]]
