import tracemalloc
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.tracker import article_features, issue_edition
from storyline.model import Article, Edition, Kind, Snapshot, Tracking

MONDAY = datetime(2024, 5, 6, tzinfo=UTC)
quick = settings(derandomize=True, max_examples=25, deadline=None)

DAM = [
    "Lorn dam bursts and floods the valley",
    "Valley flooded as Lorn dam bursts overnight",
    "Hundreds flee floods after Lorn dam bursts",
    "Lorn dam burst: floods cut off valley villages",
]
STRIKE = [
    "Tram drivers in Kessick strike over pay",
    "Kessick tram strike begins as pay talks fail",
    "Pay strike halts every tram in Kessick",
]
FERRY = [
    "Ferry Marigold runs aground off Skerry Point",
    "Passengers rescued as ferry Marigold runs aground",
    "Marigold ferry aground on rocks at Skerry Point",
    "Lifeboats reach passengers on grounded ferry Marigold",
    "Tugs try to pull ferry Marigold off the rocks",
    "Captain of grounded ferry Marigold blames fog",
]
FERRY_FUEL = [
    "Diesel pollution from ferry Marigold threatens Tolsta oyster beds",
    "Tolsta oyster farmers fear pollution from Marigold",
    "Marigold diesel leak may close Tolsta oyster beds",
]
OYSTERS = [
    "Tolsta oyster beds closed by diesel pollution",
    "Tolsta oyster farmers demand compensation for diesel pollution",
    "Diesel pollution will ruin Tolsta oyster beds, farmers say",
    "Minister promises compensation to Tolsta oyster farmers",
]
ON_ROBOTS = [
    "Robots learn to fold laundry",
    "Why dentists distrust robots",
    "Robots could shrink your pension",
    "Five novels about robots",
    "Farmers hire robots for asparagus",
    "Bishop warns against robots",
]
ODDMENTS = [
    "Violinist wins a prize in Vienna",
    "Astronomers spot a comet with two tails",
    "Bakery sells its millionth loaf",
    "Goalkeeper signs for three more seasons",
    "Library extends its weekend opening hours",
    "Central bank leaves interest rates unchanged",
]


def news(titles, day=0, kind=Kind.REPORT, outlet=None):
    """An article for each title, which is also its id, a minute apart and each from its outlet."""
    noon = MONDAY + timedelta(days=day, hours=12)
    return [
        Article(
            title, None, title, "", outlet or f"{i}.example", noon + timedelta(minutes=i), kind=kind
        )
        for i, title in enumerate(titles)
    ]


def issue(window, previous=None, day=0, **tracking):
    return issue_edition(previous, window, MONDAY + timedelta(days=day), Tracking(**tracking))


def listing(*clusters):
    """An edition that lists the given clusters of titles."""
    snapshots = (Snapshot(i, c[0], c[0], tuple(c[1:])) for i, c in enumerate(clusters))
    return Edition(MONDAY, tuple(snapshots))


def clusters(edition):
    return [set(snapshot.articles) for snapshot in edition.snapshots if snapshot.more]


def test_three_articles_make_a_story_and_a_lone_article():
    edition = issue(news([*DAM[:2], STRIKE[0]]))
    assert edition.at == MONDAY
    assert [each.articles for each in edition.snapshots] == [set(DAM[:2]), {STRIKE[0]}]


def test_the_story_with_more_outlets_comes_first():
    edition = issue(news(DAM, outlet="post.example") + news(STRIKE))
    assert clusters(edition) == [set(STRIKE), set(DAM)]


def test_todays_story_comes_before_a_larger_one_that_has_gone_quiet():
    assert clusters(issue(news(DAM) + news(STRIKE, day=2), day=2)) == [set(STRIKE), set(DAM)]


def test_the_page_is_filled_to_thirty_with_the_newest_lone_articles():
    lone = [f"Item{number}" for number in range(40)]
    edition = issue(news(DAM) + news(lone))
    assert [each.lead for each in edition.snapshots[1:]] == lone[:-30:-1]


def test_a_plain_report_leads_and_gives_the_headline():
    opinion = news(["Lorn dam bursts and floods the valley: our shame"], kind=Kind.OPINION)
    explainer = news(["Why did the Lorn dam burst and flood the valley?"])
    [snapshot] = issue(news(DAM[2:3]) + opinion + explainer).snapshots
    assert snapshot.headline == snapshot.lead == DAM[2]


def test_a_story_carries_on_past_midnight():
    monday = news(DAM[:3] + ODDMENTS)
    tuesday = issue(monday + news(DAM[3:], day=1), issue(monday), day=1)
    assert clusters(tuesday) == [set(DAM)]


def test_articles_that_left_the_window_are_forgotten():
    edition = issue(news(DAM[2:], day=9), listing(DAM[:3], STRIKE), day=9)
    assert clusters(edition) == [set(DAM[2:])]


def test_a_stray_article_is_never_moved_to_a_better_cluster():
    previous = listing([*STRIKE, DAM[0]], DAM[1:])
    edition = issue(news(DAM + STRIKE + ODDMENTS), previous, day=1)
    assert sorted(clusters(edition), key=len) == [set(DAM[1:]), {*STRIKE, DAM[0]}]


def test_clusters_that_have_converged_merge_whole():
    edition = issue(news(DAM + STRIKE + ODDMENTS), listing(DAM[:2], DAM[2:], STRIKE), day=1)
    assert sorted(clusters(edition), key=len) == [set(STRIKE), set(DAM)]


def test_a_strand_that_becomes_a_story_splits_off_with_its_first_articles():
    monday = news(FERRY + FERRY_FUEL + ODDMENTS)
    edition = issue(monday + news(OYSTERS, day=1), listing(FERRY + FERRY_FUEL), day=1)
    assert sorted(clusters(edition), key=len) == [set(FERRY), {*FERRY_FUEL, *OYSTERS}]


def test_one_early_mention_is_not_enough_for_a_split():
    monday = FERRY + FERRY_FUEL[:1]
    edition = issue(news(monday + ODDMENTS) + news(OYSTERS, day=1), listing(monday), day=1)
    assert sorted(clusters(edition), key=len) == [set(OYSTERS), set(monday)]


@pytest.mark.parametrize("kind", [Kind.DIGEST, Kind.RECURRING])
def test_digests_and_columns_are_never_listed(kind):
    digest = news(["Lorn dam bursts, Kessick tram strike and more"], kind=kind)
    assert issue(news(DAM + STRIKE) + digest) == issue(news(DAM + STRIKE))
    assert issue(digest).snapshots == ()


def test_a_live_blog_joins_one_story_and_draws_in_no_other():
    blog = "Lorn dam bursts and floods valley as Kessick tram strike begins: live"
    monday = news(DAM + ODDMENTS) + news([blog], kind=Kind.LIVE)
    tuesday = issue(monday + news(STRIKE, day=1), issue(monday), day=1)
    assert clusters(tuesday) == [set(STRIKE), {*DAM, blog}]


def test_granularity_decides_whether_a_side_issue_is_part_of_the_story():
    aside = "Engineers to inspect every dam in the country"
    window = news([*DAM, aside, *ODDMENTS])
    assert clusters(issue(window, granularity=0)) == [{*DAM, aside}]
    assert clusters(issue(window, granularity=1)) == [set(DAM)]


@pytest.mark.parametrize(
    ("flood", "strike"),
    [
        (
            [
                "La presa de Lorn revienta e inunda el valle",
                "El valle, inundado por la presa de Lorn",
            ],
            ["Huelga de los tranvías en Kessick", "Los tranvías de Kessick paran por la huelga"],
        ),
        (
            ["Прорыв плотины в Лорне затопил долину", "Долина затоплена после прорыва плотины"],
            ["Водители трамваев начали забастовку", "Забастовка водителей трамваев в Кессике"],
        ),
        (
            ["ローン川のダムが決壊、住民が避難", "ダム決壊で住民数百人が避難"],
            ["路面電車の運転士がストライキ", "賃上げ求め路面電車でストライキ"],
        ),
        (
            ["Pękła tama w Lorn, woda zalała dolinę", "Dolina zalana po pęknięciu tamy w Lorn"],
            ["Strajk motorniczych w Kessick się zaczął", "Motorniczy z Kessick są na strajku"],
        ),
    ],
    ids=["Spanish", "Russian", "Japanese", "Polish"],
)
def test_articles_in_another_language_group_by_story_and_not_by_language(flood, strike):
    edition = issue(news(flood + strike + ODDMENTS))
    assert sorted(map(sorted, clusters(edition))) == sorted([sorted(flood), sorted(strike)])


@pytest.mark.parametrize("previous", [None, listing(ON_ROBOTS)], ids=["new", "listed before"])
def test_articles_that_share_one_word_are_no_story(previous):
    edition = issue(news(ON_ROBOTS + DAM + ODDMENTS), previous, granularity=0)
    assert set(DAM) in clusters(edition)
    assert all(len(cluster & set(ON_ROBOTS)) < 5 for cluster in clusters(edition))


def test_a_story_that_fills_the_window_still_has_a_core():
    titles = [f"Lorn dam: witness{n} tells reporter{n} of night{n}" for n in range(400)]
    assert clusters(issue(news(titles), listing(titles))) == [set(titles)]


def test_a_story_with_one_common_word_has_a_core_if_its_reports_echo_each_other():
    titles = [
        f"Lorn: witness{n} and reporter{n} on night{n}{ending}"
        for n in range(60)
        for ending in ("", " too")
    ]
    assert clusters(issue(news(titles), listing(titles))) == [set(titles)]


def test_like_events_in_two_places_are_two_stories():
    chile = [
        "Strong earthquake shakes Valparaiso in Chile",
        "Dozens hurt as earthquake hits Valparaiso, Chile",
        "Rescuers in Chile search Valparaiso after earthquake",
    ]
    nepal = [
        "Powerful earthquake strikes near Pokhara in Nepal",
        "Homes collapse in Pokhara as earthquake rocks Nepal",
        "Toll from earthquake in Nepal rises around Pokhara",
    ]
    edition = issue(news(chile + nepal + DAM + STRIKE + ODDMENTS))
    assert set(chile) in clusters(edition)
    assert set(nepal) in clusters(edition)


def test_the_summary_that_a_feed_gives_every_item_joins_none():
    links = [
        replace(a, summary="Comments") for a in news(ODDMENTS + ON_ROBOTS[:1], outlet="a.example")
    ]
    assert clusters(issue(links + news(DAM))) == [set(DAM)]


def test_thousands_of_copies_are_one_story_without_comparing_every_pair():
    [article] = news(DAM[:1])
    copies = [replace(article, id=str(number)) for number in range(10_000)]
    issue([article])  # loads the embeddings
    tracemalloc.start()
    [snapshot] = issue(copies).snapshots
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(snapshot.articles) == len(copies)
    assert peak < len(copies) ** 2  # a byte for each pair


def test_an_edition_does_not_depend_on_what_was_read_before():
    window = news(DAM + STRIKE + FERRY + FERRY_FUEL + ODDMENTS)
    article_features._cache.clear()
    afresh = issue(window)
    article_features._cache.clear()
    issue(window[::3] + news(OYSTERS))
    assert issue(window) == afresh


@st.composite
def three_days(draw):
    """Our stories and some arbitrary text, of every kind, scattered over three days."""
    titles = DAM + STRIKE + FERRY + FERRY_FUEL + OYSTERS + ODDMENTS
    chosen = draw(st.lists(st.sampled_from(titles) | st.text(), min_size=1, max_size=40))
    kinds = st.sampled_from([Kind.REPORT] * 5 + list(Kind))
    hours = st.integers(0, 71)
    return [
        Article(
            str(i), None, title, "", None, MONDAY + timedelta(hours=draw(hours)), kind=draw(kinds)
        )
        for i, title in enumerate(chosen)
    ]


def track(articles):
    editions = [None]
    for day in range(3):
        window = [each for each in articles if each.at < MONDAY + timedelta(days=day + 1)]
        editions.append(issue(window, editions[-1], day))
    return editions[1:]


@quick
@given(three_days())
def test_the_order_of_the_window_does_not_matter(articles):
    assert track(Random(0).sample(articles, len(articles))) == track(articles)


@quick
@given(three_days())
def test_every_edition_is_a_well_formed_page(articles):
    title_of = {each.id: each.title for each in articles}
    for edition in track(articles):
        listed = [id for each in edition.snapshots for id in (each.lead, *each.more)]
        assert len(listed) == len(set(listed))
        for position, snapshot in enumerate(edition.snapshots):
            assert (snapshot.position, snapshot.headline) == (position, title_of[snapshot.lead])


@quick
@given(three_days())
def test_a_cluster_carries_on_whole_or_in_parts_of_three_or_more_or_not_at_all(articles):
    editions = track(articles)
    for earlier, later in pairwise(editions):
        for cluster in clusters(earlier):
            parts = [part for each in clusters(later) if (part := cluster & each)]
            assert parts in ([], [cluster]) or min(map(len, parts)) >= 3
