"""An id leads to the chain with most of its articles, or else to an article. Corrections hold."""

import json
from random import Random

import pytest

from storyline.errors import InputError
from storyline.graph.migrations import chain_ids as migration
from storyline.jobs.edit import corrections, definitions
from storyline.jobs.upkeep.check import check
from storyline.jobs.upkeep.rebuild import rebuild
from storyline.model import Dossier, Selection
from tests.jobs.pipeline.test_themes import ASH, FLEE, LAVA, RATES, show
from tests.newsroom import hour, sample_rows

NODES = """query ($ids: [ID!]!) { nodes(ids: $ids) {
    id ... on Article { title } ... on Chain { articles(first: 500) { nodes { id } } }
} }"""
WORDS = """
    anchovy bagpipe cactus dahlia eclipse falcon glacier hammock iguana jigsaw kayak lantern
    mosaic nutmeg oboe pelican quartz rhubarb saddle tundra ukulele velvet walrus xylophone yogurt
    zeppelin almond bishop canoe dynamo ferret gondola harpoon igloo jasmine
""".split()  # noqa: SIM905
BRIDGE = "Harbour bridge collapses after a tanker strikes it"
LONE = "Okapi born at the zoo"


def row(title, at, outlet="post"):
    return hour(at).isoformat(), title, "", f"https://{outlet}.example/{title.replace(' ', '-')}"


def early_news(news):
    """A chain of two articles and a lone article's chain; gives their ids."""
    news.articles([row(BRIDGE, 1), row(f"{BRIDGE} overnight", 2, "star"), row(LONE, 3)])
    ids = news.cypher("MATCH (c:Chain) RETURN c.id ORDER BY c.articleCount DESC")
    return [id for (id,) in ids]


def crowd_out(news):
    """So many newer lone articles that the edition has no room for the earlier one."""
    news.articles([row(word.title(), 4 + n / 4) for n, word in enumerate(WORDS)])


def titles(news, id):
    query = "query ($id: ID!) { chain(id: $id) { articles { nodes { title } } } }"
    return sorted(a["title"] for a in news.ask(query, id=id)["chain"]["articles"]["nodes"])


def members(news):
    rows = news.cypher("MATCH (c:Chain)-[:COVERS]->(a) RETURN c.id, collect(a.id)")
    return {id: set(articles) for id, articles in rows}


def test_an_id_follows_most_of_its_articles_and_not_the_first(news):
    news.pages({0: ["a b c d e"]})
    [cited] = news.chains()

    for page, expected in (["a", "b c d", "e"], "0:b"), (["b", "c d"], "0:c"):
        news.pages({0: page})
        assert news.chains()[cited] == expected


def test_an_id_finds_its_article_in_a_chain_that_the_edit_did_not_touch(news):
    news.pages({0: ["a"]} | {n: ["x"] for n in range(1, 40)} | {40: ["x", "a"]})
    older, cited = news.chain_of("0:a"), news.chain_of("40:a")

    news.pages({40: ["x"]})

    assert news.cypher("MATCH (c:Chain {id: $id}) RETURN c.formerIds", id=older) == [([cited],)]


def test_an_id_with_no_chain_leads_to_its_article_everywhere(news, cli):
    _, lone = early_news(news)
    crowd_out(news)
    assert lone not in news.chains()

    [article] = news.ask(NODES, ids=[lone])["nodes"]
    assert article["title"] == LONE
    assert news.ask(f'{{ chain(id: "{lone}") {{ id }} }}') == {"chain": None}
    assert LONE in cli("show", lone)[1]
    assert json.loads(cli("show", lone, "--json")[1])["article"]["id"] == article["id"]
    definitions.follow(news.graph, "news", definitions.FollowKind.CHAIN, lone)
    definitions.save_dossier(news.graph, "news", "Zoo", Dossier(Selection(chains=(lone,))))
    dossier = news.ask('{ dossier(name: "Zoo") { articles { nodes { title } } } }')["dossier"]
    assert dossier["articles"]["nodes"] == [{"title": LONE}]


@pytest.mark.parametrize("dropped_first", [False, True])
def test_a_merge_holds_when_the_tracker_drops_a_lone_article(news, dropped_first):
    pair, lone = early_news(news)
    if dropped_first:
        crowd_out(news)
    merge = corrections.merge_chains(news.graph, lone, pair)
    crowd_out(news)

    assert titles(news, lone) == titles(news, pair) == [BRIDGE, f"{BRIDGE} overnight", LONE]
    state = news.state()
    rebuild(news.graph)
    assert news.state() == state

    corrections.undo(news.graph, merge)
    assert news.ask(NODES, ids=[lone])["nodes"][0]["title"] == LONE


@pytest.mark.parametrize("dropped_first", [False, True])
def test_a_move_holds_when_the_tracker_drops_the_article_it_went_beside(news, dropped_first):
    pair, lone = early_news(news)
    if dropped_first:
        crowd_out(news)
    corrections.move_article(news.graph, row(BRIDGE, 1)[3], lone)
    crowd_out(news)

    assert titles(news, lone) == [BRIDGE, LONE]
    assert titles(news, pair) == [f"{BRIDGE} overnight"]


@pytest.mark.parametrize("seed", range(4))
def test_every_id_ever_seen_resolves_after_any_order_of_work(news, seed):
    chance = Random(seed)
    fillers = [row(word.title(), 24 + n / 2) for n, word in enumerate(WORDS)]
    rows = chance.sample(sample_rows()[:90] + fillers, 90 + len(fillers))
    news.articles(rows[:25])
    pieces = [rows[start : start + 25] for start in range(25, len(rows), 25)]
    steps = ["ingest"] * len(pieces) + ["merge", "merge", "move", "detach", "undo", "rebuild"]
    seen, merges, made = {}, {}, []

    for step in chance.sample(steps, len(steps)):
        before = members(news)
        seen |= before
        one, other = chance.sample(sorted(before), 2)
        article = chance.choice(sorted(before[one]))
        match step:
            case "ingest":
                news.articles(pieces.pop())
            case "merge":
                made.append(corrections.merge_chains(news.graph, one, other))
                merges[made[-1]] = one, other
            case "move":
                try:
                    made.append(corrections.move_article(news.graph, article, other))
                except InputError:
                    continue
            case "detach":
                made.append(corrections.detach_article(news.graph, article))
            case "undo" if made:
                merges.pop(made[-1], None)
                corrections.undo(news.graph, made.pop())
            case "rebuild":
                rebuild(news.graph)
                assert members(news) == before

        nodes = dict(zip(seen, news.ask(NODES, ids=list(seen))["nodes"], strict=True))
        assert all(nodes.values())
        after = members(news)
        for one, other in merges.values():
            if nodes[one]["id"] in after and nodes[other]["id"] in after:
                assert nodes[one]["id"] == nodes[other]["id"]
        if step == "ingest" and not made:
            for id, had in before.items():
                most = max(len(had & articles) for articles in after.values())
                assert len(had & after.get(nodes[id]["id"], set())) == most
    assert check(news.graph).damage == []


def test_a_dissolved_themes_id_leads_to_its_leading_chain_and_that_chains_next_theme(news):
    show(news, {0: [ASH, RATES], 1: [RATES, FLEE]})
    [(theme,)] = news.cypher("MATCH (t:Theme) RETURN t.id")
    query = """query ($id: ID!) {
        node(id: $id) { ... on Chain { headline } ... on Theme { chainCount } }
    }"""

    show(news, {1: [RATES]})
    assert news.ask(query, id=theme)["node"] == {"headline": ASH}
    definitions.save_dossier(news.graph, "pages", "Ash", Dossier(Selection(themes=(theme,))))
    dossier = news.ask('{ dossier(name: "Ash") { articles { nodes { title } } } }')["dossier"]
    assert dossier["articles"]["nodes"] == [{"title": ASH}]

    show(news, {2: [LAVA]})
    assert news.ask(query, id=theme)["node"] == {"chainCount": 2}


def test_ids_and_merges_that_had_lapsed_in_schema_1_come_back(news):
    pair, lone = early_news(news)
    crowd_out(news)
    news.change("MATCH (i:ChainId) OPTIONAL MATCH (i)-[r:AWAITS]->() REMOVE i.articles DELETE r")
    news.change(
        """
        MATCH (i:ChainId {id: $pair})
        CREATE (:ChainId {id: 'c1', collection: 'news', article: i.article, at: i.at, issued: 0})
        CREATE (:Correction {id: 'x', kind: 'merge', collection: 'news', one: $pair, other: $lone})
        """,
        pair=pair,
        lone=lone,
    )

    for _ in range(2):
        with news.graph.transaction() as run:
            migration.migrate(run)

    article, chain = news.ask(NODES, ids=[lone, "c1"])["nodes"]
    assert (article["title"], chain["id"]) == (LONE, pair)
    news.articles([row("Snow in the hills", 240)])
    assert LONE in titles(news, pair)
    assert check(news.graph).damage == []
