"""Developments in the graph: through ingests, corrections, rebuilds and removals."""

import json
from datetime import date

import pytest

from storyline.errors import InputError
from storyline.graph import developments
from storyline.jobs.edit.corrections import merge_chains, retitle_chain, undo
from storyline.jobs.upkeep.check import check
from storyline.jobs.upkeep.rebuild import rebuild
from storyline.jobs.upkeep.remove import remove
from tests.newsroom import hour, sample_rows

SUMMARY = "The Lorn dam holds back the reservoir above the valley towns."
BURST = [
    (2, "herald", "Lorn dam is expected to burst, flooding valley towns"),
    (8, "wire", "Lorn dam bursts, flooding valley towns"),
    (8.5, "star", "Lorn dam bursts and floods towns in the valley"),
    (9, "post", "Valley towns flooded as Lorn dam bursts"),
]


def publish(news, reports):
    news.articles(
        (hour(at).isoformat(), title, SUMMARY, f"https://{outlet}.example/{at}")
        for at, outlet, title in reports
    )


def stored(news):
    """Each development's time and number of articles, by id."""
    assert not check(news.graph).damage
    rows = news.cypher("MATCH (d:Development) RETURN d.id, d.at, d.articleCount")
    return {id: (at, count) for id, at, count in rows}


def test_who_broke_a_chain_is_who_first_reported_its_development(news):
    publish(news, BURST)

    query = "{ chains { nodes { headline firstArticle { outlet } arrivals { outlet lagHours } } } }"
    [chain] = news.ask(query)["chains"]["nodes"]

    assert chain["headline"] in [title for _, _, title in BURST[1:]]
    assert chain["firstArticle"]["outlet"] == "wire.example"
    assert [tuple(arrival.values()) for arrival in chain["arrivals"]] == [
        ("wire.example", 0),
        ("star.example", 0.5),
        ("post.example", 1),
        ("herald.example", None),
    ]


def test_outlets_are_ranked_by_the_reports_of_a_subject(news, cli):
    publish(news, BURST)
    [id] = stored(news)

    _, output, _ = cli("outlets", f"development:{id}", "--json")

    assert [(r["outlet"], r["firstCount"], r["medianLagHours"]) for r in json.loads(output)] == [
        ("wire.example", 1, 0),
        ("post.example", 0, 1),
        ("star.example", 0, 0.5),
    ]
    assert json.loads(cli("outlets", "search:orchid", "--json")[1]) == []


def test_a_segment_is_headed_by_the_main_development_of_its_days(news):
    arrest = [
        (32, "times", "Police arrest engineer after Lorn dam burst flooded valley towns"),
        (33, "post", "Engineer arrested by police over Lorn dam burst that flooded valley towns"),
    ]
    publish(news, BURST + arrest)
    query = """query ($during: Period) {
        chains { nodes { lineage(during: $during) { condensed { segments { headline } } } } }
    }"""

    def headline(**variables):
        [chain] = news.ask(query, **variables)["chains"]["nodes"]
        return chain["lineage"]["condensed"]["segments"][0]["headline"]

    assert headline() in [title for _, _, title in BURST[1:]]
    assert "arrest" in headline(during={"from": hour(24).isoformat()})


def test_a_development_keeps_its_id_when_an_earlier_report_arrives_and_when_rebuilt(news):
    publish(news, [*BURST[2:], (10, "times", "Lorn dam bursts: valley towns flooded")])
    [id] = stored(news)
    publish(news, BURST[1:2])
    assert stored(news) == {id: (hour(8), 4)}

    news.change("MATCH (:Article {outlet: 'star.example'})-[r:REPORTS]->() DELETE r")
    assert check(news.graph).damage
    rebuild(news.graph)
    assert stored(news) == {id: (hour(8), 4)}


def test_a_live_page_titles_its_development_as_it_read_at_the_top_of_the_front_page(news):
    live = "https://post.example/live/dam"
    rows = [
        (hour(0).isoformat(), 0, "Lorn dam bursts", live),
        (hour(1).isoformat(), 0, "Markets fall", "https://post.example/markets"),
        (hour(1).isoformat(), 1, "Minister visits flooded towns", live),
    ]
    news.ingest(news.table(("timestamp", "position", "title", "link"), rows), "pages")

    assert len(stored(news)) == 2
    assert news.cypher("MATCH (d:Development) RETURN d.headline, d.at ORDER BY d.at") == [
        ("Lorn dam bursts", hour(0)),
        ("Markets fall", hour(1)),
    ]


def test_a_former_id_resolves_to_the_development_that_has_its_articles(news):
    news.pages({0: ["a b", "c d"]})
    before = stored(news)
    merge_chains(news.graph, news.chain_of("0:a"), news.chain_of("0:c"))
    [survivor] = stored(news)

    assert len(before) == 2
    assert developments.resolve(news.graph.read, before) == dict.fromkeys(before, survivor)


def test_later_news_leaves_earlier_developments_alone_and_removal_takes_them(news):
    rows = sample_rows()
    news.articles(rows[:-5])
    oldest = "MATCH (d:Development) RETURN d.id, d.revision ORDER BY d.at LIMIT 1"
    before = news.cypher(oldest)
    news.articles(rows[-5:])
    assert news.cypher(oldest) == before

    cut = date.fromisoformat(rows[len(rows) // 2][0][:10])
    remove(news.graph, "news", cut)
    assert min(at for at, _ in stored(news).values()).date() >= cut
    remove(news.graph, "news", None)
    assert news.cypher("MATCH (n:Development|DevelopmentId) RETURN n.id") == []


def test_a_chains_title_lasts_through_ingests_and_a_rebuild_until_it_is_undone(news):
    titles = "MATCH (c:Chain)-[:IN_SAGA]->(s) RETURN c.headline, s.title"
    news.pages({0: ["a b"]})
    with pytest.raises(InputError, match="1 to 300 characters"):
        retitle_chain(news.graph, news.chain_of("0:a"), " ")
    correction = retitle_chain(news.graph, news.chain_of("0:a"), " The\ndam ")
    news.pages({1: ["a b c"]})
    rebuild(news.graph)
    assert news.cypher(titles) == [("The dam", "The dam")]

    undo(news.graph, correction)
    assert news.cypher(titles) == [("Story a", "Story a")]
