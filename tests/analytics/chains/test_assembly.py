from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.chains.arrivals import arrivals
from storyline.analytics.chains.assembly import assemble_chains
from storyline.analytics.chains.edition_times import EditionTimes
from storyline.analytics.chains.snapshot_measures import place
from storyline.analytics.periods import period_of
from storyline.model import Article, Collection, Edition, Snapshot, Timing, Tracking
from tests.newsroom import hour

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def article(name, at=0.0, outlet=None, timing=Timing.EXACT):
    return Article(name, None, f"word{name}", "", outlet, hour(at), timing)


def assembled(pages, **measures):
    """Each cluster is a string of one-letter articles, or that and its parent's position."""
    articles = {name: article(name) for name in "abcdefghijklmnopqrstuvwxyz"}
    placed = []
    for n, page in pages.items():
        clusters = [c if isinstance(c, tuple) else (c, None) for c in page]
        snapshots = (
            Snapshot(i, c, c[0], tuple(c[1:]), (), up) for i, (c, up) in enumerate(clusters)
        )
        placed += place("test", Edition(hour(n), tuple(snapshots)), articles)
    placed = [replace(p, **measures) for p in placed]
    return placed, assemble_chains(
        Collection("test"), placed, EditionTimes(map(hour, pages)), articles
    )


def test_a_profile_worked_by_hand():
    pages = {0: ["x", "ab"], 1: ["abc", ("y", 0), "x", "z"], 2: ["x", "a", "bc"], 3: ["x"]}
    _, result = assembled(pages, cohesiveness=0.25)

    [p] = [chain.profile for chain in result.chains if chain.profile.article_count == 3]
    # (4 + others) × size × prominence, for ab, abc, a and bc.
    weights = 5 * 2 * 1 / 2 + 6 * 3 * 4 / 4 + 4 * 1 * 2 / 3 + 5 * 2 * 1 / 3
    assert p.salience == pytest.approx(weights / 10.87 * 0.75)
    assert p.headline == "abc"
    assert (p.cardinality, p.average_articles, p.average_sub_clusters) == (4, 2, 1 / 4)
    assert (p.duration_editions, p.duration_hours) == (3, 3)
    assert p.share_of_discourse == pytest.approx((2 / 3 + 3 / 6 + 3 / 4) / 3)
    assert (p.best_position, p.cohesiveness) == (0, 0.25)
    assert (p.began, p.ended, p.alive) == (hour(0), hour(2), False)
    assert (p.split_count, p.merge_count) == (1, 0)


def test_polling_faster_does_not_raise_salience():
    def salience(step):
        _, result = assembled({n * step: ["ab"] for n in range(int(12 / step))})
        return result.chains[0].profile.salience

    assert salience(0.25) == pytest.approx(salience(2))


@st.composite
def pages(draw):
    def page():
        labels = draw(st.dictionaries(st.sampled_from("abcdefgh"), st.integers(0, 3), min_size=1))
        return ["".join(a for a in labels if labels[a] == n) for n in set(labels.values())]

    return {n: page() for n in sorted(draw(st.sets(st.integers(0, 60), min_size=1, max_size=7)))}


@seeded
@given(pages())
def test_links_and_chains_follow_their_definitions(pages):
    placed, result = assembled(pages)

    consecutive = set(pairwise(map(hour, pages)))
    expected = {
        (a.id, b.id): len(x & y) / len(x | y)
        for a in placed
        for b in placed
        if (a.at, b.at) in consecutive and (x := a.snapshot.articles) & (y := b.snapshot.articles)
    }
    assert {(link.source, link.target): link.jaccard for link in result.links} == expected
    groups = [{p.id} for p in placed]
    for pair in expected:
        joined = [group for group in groups if group & set(pair)]
        groups = [group for group in groups if group not in joined] + [set().union(*joined)]
    chains = [
        {s for s, state in result.standings.items() if state.chain == c.id} for c in result.chains
    ]
    assert sorted(map(sorted, chains)) == sorted(map(sorted, groups))


@seeded
@given(st.sets(st.integers(0, 2000), max_size=60), st.sets(st.integers(0, 2000), max_size=3))
def test_an_edit_names_every_edition_whose_spacing_it_changes(old, edits):
    before = EditionTimes(map(hour, old))
    after = before.edited(map(hour, edits - old), map(hour, edits & old))

    changed = {
        at for at in after.times if at not in before or before.spacing(at) != after.spacing(at)
    }

    assert changed <= after.disturbed(before, map(hour, edits))


@seeded
@given(
    st.integers(-80 * 24, 200 * 24),
    st.sampled_from([1, 2, 6, 24, 168]),
    st.sampled_from(["UTC", "America/New_York", "Asia/Kolkata", "America/Santiago"]),
)
def test_periods_tile_time_in_any_zone(n, cadence, zone):
    tracking = Tracking(timedelta(hours=cadence), timedelta(hours=3 * cadence))

    period = period_of(hour(n), tracking, zone)

    assert period.window_start < period.start <= hour(n) < period.end
    assert period_of(period.end, tracking, zone).start == period.end


def standing(*articles):
    return [(a.outlet, a.first, a.tied, a.lag_hours) for a in arrivals(articles)]


def test_each_outlet_lags_behind_the_first():
    assert standing(
        article("a", 9, "post"), article("b", 10, "post"), article("c", 11.5, "star")
    ) == [
        ("post", True, False, 0),
        ("star", False, False, 2.5),
    ]


def test_a_date_with_no_time_ties_with_that_days_first():
    assert standing(
        article("a", 0, "post", Timing.DAY), article("b", 9, "star"), article("c", 12, "times")
    ) == [("post", True, True, 0), ("star", True, True, 0), ("times", False, False, 3)]


def test_a_date_with_no_time_still_beats_the_next_day():
    assert standing(article("a", 0, "post", Timing.DAY), article("b", 24, "star", Timing.DAY)) == [
        ("post", True, False, 0),
        ("star", False, False, 24),
    ]
