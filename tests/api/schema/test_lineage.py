from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.chains.condensed_lineage import runs
from storyline.api.schema import execute
from tests.newsroom import hour

GRAPH = "{ snapshots { id at headline } links { id source { id } target { id } } }"
CONDENSED = """{ chains(first: 1, orderBy: DURATION) { nodes { lineage { condensed {
    segments { id snapshotCount articleCount events snapshots { at headline } }
    links { id source { id } target { id } jaccard }
} } } } }"""

# One story runs for two hours, splits for two, and is whole again for two.
DIAMOND = {
    0: ["a b c d"],
    1: ["a b c d"],
    2: ["a b c", "d"],
    3: ["a b c", "d"],
    4: ["a b c d"],
    5: ["a b c d", "z"],
}


def label(snapshot):
    return f"{int(snapshot['at'][11:13])}{snapshot['headline'][-1]}"


def drawn(lineage):
    """Its snapshots and links by label. A link to a snapshot that is not there would raise."""
    labels = {snapshot["id"]: label(snapshot) for snapshot in lineage["snapshots"]}
    links = (f"{labels[x['source']['id']]}-{labels[x['target']['id']]}" for x in lineage["links"])
    return " ".join(labels.values()), " ".join(links)


@pytest.fixture
def ids(news):
    news.pages(DIAMOND)
    editions = news.ask(
        '{ editions(collection: "pages") { nodes { snapshots { id at headline } } } }'
    )
    return {label(s): s["id"] for e in editions["editions"]["nodes"] for s in e["snapshots"]}


def of(news, id, field):
    return drawn(
        news.ask(f'{{ node(id: "{id}") {{ ... on Snapshot {{ it: {field} {GRAPH} }} }} }}')["node"][
            "it"
        ]
    )


def test_ancestors_and_descendants_leave_out_the_other_branch(news, ids):
    assert of(news, ids["3d"], "ancestors") == ("0a 1a 2d 3d", "0a-1a 1a-2d 2d-3d")
    assert of(news, ids["3d"], "descendants") == ("3d 4a 5a", "3d-4a 4a-5a")
    assert of(news, ids["4a"], "ancestors(steps: 1)") == ("3a 3d 4a", "3a-4a 3d-4a")
    assert of(news, ids["5z"], "descendants") == ("5z", "")


def test_a_traversal_does_not_cross_a_weak_link(news, ids):
    # The small branch has a quarter of the story's articles, but all of its own come from it.
    assert of(news, ids["1a"], "descendants(minWeight: 0.5)")[0] == "1a 2a 3a 4a 5a"
    assert (
        of(news, ids["1a"], "descendants(minWeight: 0.5, weight: EXCLUSION, steps: 1)")[0]
        == "1a 2a 2d"
    )


def test_a_lineage_cut_to_a_period_has_no_loose_ends(news, ids):
    query = f"query ($id: ID!, $p: Period) {{ chain(id: $id) {{ lineage(during: $p) {GRAPH} }} }}"

    def during(start, end):
        period = {"from": hour(start).isoformat(), "to": hour(end).isoformat()}
        return drawn(news.ask(query, id=news.chain_of("0:a"), p=period)["chain"]["lineage"])

    assert during(1, 3) == ("1a 2a 2d", "1a-2a 1a-2d")
    assert during(8, 9) == ("", "")


def test_the_path_between_two_snapshots(news, ids):
    def path(one, other, more=""):
        found = news.ask(f'{{ path(one: "{ids[one]}", other: "{ids[other]}" {more}) {GRAPH} }}')
        return found["path"] and drawn(found["path"])[0]

    assert path("0a", "3d") == path("3d", "0a") == "0a 1a 2d 3d"
    assert path("2a", "2d") == "1a 2a 2d"
    assert path("2a", "2a") == "2a"
    assert path("0a", "3d", "minWeight: 0.5") is None
    assert path("0a", "5z") is None
    [error] = execute(news.graph, '{ path(one: "x", other: "y") { links { id } } }')["errors"]
    assert error["extensions"] == {"code": "NOT_FOUND"}


def test_a_snapshot_knows_its_links_and_an_edition_its_neighbours(news, ids):
    found = news.ask(
        f"""{{ snapshot(id: "{ids["1a"]}") {{
            incoming {{ source {{ at headline }} }}
            outgoing {{ inclusion target {{ at headline }} }}
            edition {{ previous {{ at previous {{ at }} }} next {{ at }} }}
        }} collections {{ began ended }} }}"""
    )

    snapshot = found["snapshot"]
    assert [label(link["source"]) for link in snapshot["incoming"]] == ["0a"]
    assert {label(x["target"]): x["inclusion"] for x in snapshot["outgoing"]} == {
        "2a": 0.75,
        "2d": 0.25,
    }
    assert snapshot["edition"] == {
        "previous": {"at": hour(0).isoformat(), "previous": None},
        "next": {"at": hour(2).isoformat()},
    }
    assert found["collections"] == [{"began": hour(0).isoformat(), "ended": hour(5).isoformat()}]


def test_a_condensed_lineage_keeps_its_ids_as_the_story_goes_on(news, ids):
    def condensed():
        return news.ask(CONDENSED)["chains"]["nodes"][0]["lineage"]["condensed"]

    before = condensed()
    news.pages({6: ["a b c d e"]})
    after = condensed()

    names = {s["id"]: " ".join(map(label, s["snapshots"])) for s in after["segments"]}
    assert [(names[s["id"]], s["articleCount"], s["events"]) for s in after["segments"]] == [
        ("0a 1a", 4, ["GENESIS", "SPLIT"]),
        ("2a 3a", 3, []),
        ("2d 3d", 1, []),
        ("4a 5a 6a", 5, ["MERGE"]),
    ]
    assert [(names[x["source"]["id"]], names[x["target"]["id"]]) for x in after["links"]] == [
        ("0a 1a", "2a 3a"),
        ("0a 1a", "2d 3d"),
        ("2a 3a", "4a 5a 6a"),
        ("2d 3d", "4a 5a 6a"),
    ]
    assert before["links"] == after["links"]


def test_a_story_that_splits_and_merges_sixty_times_is_walked_once(news):
    news.pages({n: ["a", "b"] if n % 2 else ["a b"] for n in range(121)})
    [(first,), (last,)] = news.cypher(
        "MATCH (s:Snapshot) WHERE s.at IN $ends RETURN s.id ORDER BY s.at",
        ends=[hour(0), hour(120)],
    )

    found = news.ask(
        f"""{{ snapshot(id: "{first}") {{ descendants(minWeight: 0.1) {{ snapshots {{ id }} }} }}
              path(one: "{first}", other: "{last}") {{ links {{ id }} }} }}"""
    )

    assert len(found["snapshot"]["descendants"]["snapshots"]) == 181
    assert len(found["path"]["links"]) == 120


@settings(derandomize=True, deadline=None)
@given(st.sets(st.tuples(st.sampled_from("abcdefgh"), st.sampled_from("abcdefgh"))))
def test_runs_hold_each_snapshot_once_and_fold_just_the_plain_links(pairs):
    links = {(a, b) for a, b in pairs if a < b}

    found = runs(dict.fromkeys("abcdefgh"), links)

    assert sorted(id for run in found for id in run) == list("abcdefgh")
    plain = {(a, b) for a, b in links if sum(a == x or b == y for x, y in links) == 1}
    assert {pair for run in found for pair in pairwise(run)} == plain
