"""Finding, titling and dating developments, with no database."""

from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.developments.assembly import (
    SagaEvents,
    Setting,
    chain_summaries,
    developments_of,
    leads_in,
    sources_needed,
)
from storyline.analytics.developments.clocks import Clocks
from storyline.analytics.developments.ids import inherit
from storyline.analytics.developments.roles import pieces_of_each
from storyline.analytics.developments.selection import key_developments
from storyline.analytics.developments.silences import find_gaps
from storyline.model import Article, DayCount, Kind
from storyline.model.developments import DevelopmentId, Member, Role
from tests.newsroom import hour

DAM = [
    (2, "post", "Engineers say Lorn dam is expected to burst within hours"),
    (3, "star", "Why is the Lorn dam about to burst?"),
    (8, "wire", "Lorn dam bursts, flooding valley towns"),
    (8.5, "star", "Lorn dam bursts and floods towns in the valley"),
    (9, "post", "Valley towns flooded as Lorn dam bursts"),
    (10, "times", "'A wall of water': minister reacts as Lorn dam bursts, flooding towns"),
    (57, "times", "Police arrest chief engineer of Lorn dam"),
    (58, "post", "Chief engineer of Lorn dam arrested by police"),
    (110, "star", "Anglers count the cost to trout stocks below Lorn dam"),
]


def saga(rows):
    articles = [
        Article(f"{outlet}{at}", None, title, "", outlet, hour(at))
        for at, outlet, title in sorted(rows)
    ]
    members = [Member(a.id, int(a.at.timestamp()), "chain", 1) for a in articles]
    [events] = pieces_of_each([(articles, [])])
    return SagaEvents("saga", members, {a.id: a for a in articles}, events)


def setting(*sagas, min_sources=2, gaps=None):
    return Setting(True, min_sources, Clocks(leads_in(sagas)), gaps or {})


def developments(rows, **options):
    events = saga(rows)
    return list(developments_of(events, setting(events, **options)).values())


def lags(development):
    return {arrival.outlet: arrival.lag_hours for arrival in development.arrivals}


def test_each_event_is_dated_and_titled_by_its_reports_and_not_by_previews():
    burst, arrest = developments(DAM)

    assert (burst.at, burst.first_report) == (hour(8), "wire8")
    assert burst.headline in [title for _, _, title in DAM[2:5]]
    assert lags(burst) == {"wire": 0, "star": 0.5, "post": 1, "times": 2}
    assert (arrest.at, lags(arrest)) == (hour(57), {"times": 0, "post": 1})
    assert burst.weight > arrest.weight


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Lorn dam to collapse, flooding valley towns", Kind.REPORT),
        ("Lorn dam bursts, flooding valley towns", Kind.LIVE),
        ("Lorn dam bursts, flooding valley towns", Kind.OPINION),
    ],
)
def test_a_forecast_a_live_blog_or_a_column_never_breaks_the_news(title, kind):
    early = Article("early", None, title, "", "herald", hour(4), kind=kind)
    reports = list(saga(DAM[2:6]).articles.values())
    [[pieces]] = pieces_of_each([([early, *reports], [])])

    assert [piece.role is Role.REPORT for piece in pieces[:2]] == [False, True]


def test_a_headline_is_in_the_main_language_of_its_saga():
    polish = "Tama Lorn pękła, powódź zalewa miasta w dolinie"
    first = [Article(o, None, polish, "", o, hour(7.9), language="pl") for o in ("glos", "kurier")]
    english = [replace(a, language="en") for a in saga(DAM[2:]).articles.values()]
    [[pieces, *_]] = pieces_of_each([([*first, *english], [])])

    assert pieces[0].article == "glos"
    assert max(pieces, key=lambda piece: piece.headline_score).article not in ("glos", "kurier")


def test_a_few_links_to_other_sites_do_not_make_a_second_outlet_necessary():
    def days(**counts):
        return [DayCount(date(2024, 5, 5), counts, {}, 0)]

    assert sources_needed(days(post=95, star=5)) == 1
    assert sources_needed(days(post=70, star=30)) == 2


def test_on_an_aggregators_pages_the_editors_choice_gives_the_headline():
    events = saga(DAM[2:5])
    members = [replace(m, salience=20 if m.article == "post9" else 1) for m in events.members]
    listed = Setting(False, 1, Clocks(()), {})
    [burst] = developments_of(replace(events, members=members), listed).values()

    assert (burst.headline, burst.weight) == (DAM[4][2], 22)


def test_one_outlet_is_enough_where_there_is_no_other():
    assert developments(DAM, min_sources=1)[-1].headline == DAM[-1][2]


def test_a_chain_takes_its_main_development_and_keeps_all_its_outlets():
    events = saga([*DAM, (111, "herald", "Rebuilding fund for Lorn opens to donors")])
    summary = chain_summaries(events, {}, setting(events))["chain"]

    assert summary.first_article == "wire8"
    assert "bursts" in summary.headline
    assert {a.outlet: (a.lag_hours, a.article_count) for a in summary.arrivals} == {
        "wire": (0, 1),
        "star": (0.5, 3),
        "post": (1, 3),
        "times": (2, 2),
        "herald": (None, 1),
    }


def test_a_single_long_lead_is_a_scoop_and_a_habit_of_them_is_a_wrong_clock():
    def story(day):
        times = {"early": 7.5, "wire": 12, "post": 12.5, "star": 13}
        return saga(
            [(24 * day + at, o, "Lorn dam bursts, floods towns") for o, at in times.items()]
        )

    stories = [story(day) for day in range(4)]
    [scoop] = developments_of(stories[0], setting(stories[0])).values()
    [skewed] = developments_of(stories[0], setting(*stories)).values()

    assert lags(scoop) == {"early": 0, "wire": 4.5, "post": 5, "star": 5.5}
    assert lags(skewed) == {"early": None, "wire": 0, "post": 0.5, "star": 1}
    assert skewed.at == hour(12)


def test_nobody_is_first_where_every_clock_is_wrong():
    clocks = Clocks((hour(n), outlet, 5) for n in range(3) for outlet in ("times", "post"))
    [arrest] = developments_of(saga(DAM[6:8]), Setting(True, 2, clocks, {})).values()

    assert [(a.first, a.lag_hours) for a in arrest.arrivals] == [(False, None)] * 2


def test_no_lag_is_claimed_across_a_gap_in_a_feed():
    usual = [DayCount(date(2024, 5, 5), {"post": 24, "star": 24}, {"post": 1, "star": 1}, 0)]
    published = [("star", n) for n in range(24)] + [("post", n) for n in (0, 1, 9, 10)]
    gaps = find_gaps(usual, [(outlet, int(hour(n).timestamp())) for outlet, n in published])

    assert lags(developments(DAM, gaps=gaps)[0]) == {
        "wire": 0,
        "star": 0.5,
        "post": None,
        "times": 2,
    }


def test_an_id_goes_with_most_of_its_articles_and_the_older_of_two_prevails():
    old = [
        DevelopmentId("young", 2, frozenset({"wire8", "star8.5", "post9"})),
        DevelopmentId("old", 1, frozenset({"times10"})),
        DevelopmentId("split", 1, frozenset({"post9", "times57", "post58"})),
        DevelopmentId("lost", 1, frozenset({"star110"})),
    ]

    assert inherit(developments(DAM), old) == {0: "old", 1: "split"}


def test_a_rising_toll_does_not_crowd_out_other_news():
    rows = [
        {"at": hour(at), "headline": headline, "weight": weight}
        for at, headline, weight in [
            (0, "Flood death toll rises to 40", 10),
            (20, "Flood death toll rises to 90", 9),
            (90, "Dam engineer arrested", 6),
        ]
    ]

    assert key_developments(rows, 2) == [rows[0], rows[2]]
    assert key_developments(reversed(rows), 5) == rows


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(
        st.tuples(
            st.integers(0, 300),
            st.sampled_from(["post", "star", "wire"]),
            st.sampled_from(["", "?", *(title for _, _, title in DAM)]),
        ),
        min_size=1,
        max_size=60,
        unique_by=lambda row: row[:2],
    ),
    st.sampled_from([1, 2]),
)
def test_any_news_gives_developments_that_share_no_article(rows, min_sources):
    found = developments(rows, min_sources=min_sources)
    articles = [piece.article for each in found for piece in each.pieces]

    assert len(articles) == len(set(articles))
    for each in found:
        reports = {piece.article for piece in each.pieces if piece.role is Role.REPORT}
        assert {each.first_report, each.headline_article} <= reports
        assert each.began <= each.at <= each.ended
        assert len(each.arrivals) >= min_sources
        assert any(arrival.first for arrival in each.arrivals)
