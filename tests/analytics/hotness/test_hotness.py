from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import simulated
from storyline.analytics.hotness import feed_gaps, shares, topics
from storyline.analytics.hotness.episodes import episodes, peak_days
from storyline.analytics.hotness.metrics import DayShare, Verdict, judge
from storyline.analytics.hotness.peaks import is_fading
from storyline.model import DayCount, Metric, Rules


def day(n):
    return date(2024, 1, 1) + timedelta(n)


def series(*counts, total=100):
    return [DayShare(day(n), count, total) for n, count in enumerate(counts) if count is not None]


@pytest.mark.parametrize(
    ("metric", "baseline"),
    [
        (Metric.UCL, (2 + 12 + 5 + 1) / 500),
        (Metric.UCL_W, (2 + 2 * 12 + 3 * 5 + 4 * 1) / (100 + 2 * 200 + 3 * 100 + 4 * 100)),
        (Metric.UCL_M, 0.05),  # of 1%, 2%, 5% and 6%, the one at index 2
    ],
)
def test_published_limits_worked_by_hand(metric, baseline):
    sizes = (2, 100), (12, 200), (5, 100), (1, 100), (7, 100)

    *early, last = judge([DayShare(day(n), *size) for n, size in enumerate(sizes)], metric, 4)

    assert [(verdict.limit, verdict.hot) for verdict in early] == [(None, False)] * 4
    assert last.limit == pytest.approx(baseline + 3 * sqrt(baseline * (1 - baseline) / 500))
    assert last.hot == (metric is not Metric.UCL_M)


def test_the_calibrated_limit_worked_by_hand():
    last = judge(series(*[20] * 8, total=1000), Metric.CALIBRATED, 7)[-1]

    spread = sqrt((1 + 0.12**2 * 20) * (1 + 1.57 / 7))
    assert last.limit == pytest.approx(((sqrt(20.375) + 1.375 * spread) ** 2 - 0.375) / 1000)


def test_calibrated_asks_for_five_articles_and_holds_through_a_storys_decline():
    def hot(*counts):
        return [v.tally.count for v in judge(series(*counts), Metric.CALIBRATED, 7) if v.hot]

    assert hot(*[0] * 7, 4) == []
    assert hot(*[0] * 7, 40, 30, 25, 20, 15, 12, 10, 8, 2) == [40, 30, 25, 20, 15, 12, 10, 8]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 60), st.lists(st.integers(0, 500), min_size=2, max_size=20))
def test_no_story_makes_the_calibrated_limit_leap(usual, story):
    verdicts = judge(series(*[usual] * 7, *story, total=1000), Metric.CALIBRATED, 7)

    assert all(0.8 < b.limit / a.limit < 1.2 for a, b in pairwise(verdicts[7:]))


def test_a_weekly_supplement_stops_being_hot_and_a_new_normal_does_too():
    def hot(counts):
        verdicts = judge(series(*counts, total=1000), Metric.CALIBRATED, 7)
        return [n for n, verdict in enumerate(verdicts) if verdict.hot]

    assert hot([1, 1, 1, 1, 1, 25, 1] * 9) == [12, 19]
    assert 14 < len(hot([20] * 7 + [60] * 90)) < 45


def peaks_of(*counts):
    verdicts = judge(series(*counts, total=1000), Metric.CALIBRATED, 7)
    return [counts[(peak - day(0)).days] for peak in sorted(peak_days(verdicts))]


def test_a_long_episode_has_its_summits_and_shoulders_but_not_its_ripples():
    assert peaks_of(*[0] * 7, 30, 70, 50, 52, 30, 20, 45, 25, 26, 15) == [70, 45]
    assert peaks_of(*[0] * 7, 40, 44, 47, 50, 20) == [40, 50]


def test_a_story_peaks_before_there_is_history_for_a_limit():
    assert peaks_of(0, 0, 36, 29, 21) == [36]
    assert peaks_of(30, 34, 28, 37, 31) == []


def test_a_subject_well_down_on_its_peak_is_fading():
    def fading(*counts):
        return is_fading(judge(series(*[0] * 7, *counts, total=1000), Metric.CALIBRATED, 7))

    assert [fading(80), fading(80, 75), fading(80, 20, 50)] == [False] * 3
    assert [fading(80, 50), fading(80, 50, 51)] == [True] * 2


def test_a_missing_day_is_skipped_but_a_long_outage_leaves_no_verdict():
    assert judge(series(1, None, 1, 9), Metric.UCL, 2)[-1].hot
    assert judge(series(1, 1, None, None, None, 9), Metric.UCL, 2)[-1].limit is None


@pytest.mark.parametrize("conditions", simulated.STEADY)
@pytest.mark.parametrize("share", [0.002, 0.02, 0.1])
def test_calibrated_seldom_calls_a_steady_topic_hot(share, conditions):
    rate = simulated.false_alarms(Metric.CALIBRATED, share, 1500, 7, **simulated.STEADY[conditions])

    assert rate <= 0.01


@pytest.mark.parametrize("curve", simulated.CURVES)
def test_calibrated_finds_a_share_that_triples(curve):
    assert simulated.peaks_found(Metric.CALIBRATED, curve, 40, 7) >= 0.9


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.none() | st.integers(0, 100), max_size=30), st.sampled_from(Metric))
def test_later_days_never_change_a_verdict(counts, metric):
    assert judge(series(*counts, 50), metric, 3)[:-1] == judge(series(*counts), metric, 3)


def test_the_papers_example_of_derived_hotness():
    hot = {47: 9, 48: 12, 53: 7, 54: 6, 56: 8, 64: 9}
    verdicts = [Verdict(DayShare(day(n), hot.get(n, 0), 100), 0.05, n in hot) for n in range(70)]

    origin, second, third, later = episodes(verdicts)

    assert (origin.days, origin.peak.tally.day, origin.origin) == (
        (day(47), day(48)),
        day(48),
        None,
    )
    assert (second.days, second.origin, third.origin) == ((day(53), day(54)), origin, origin)
    assert later.origin is None


def test_a_topics_score_worked_by_hand():
    strict = Rules(title_weight=0.2, threshold=0.9)

    assert not topics.is_on_topic(1, 0, strict)  # 0.2 / 0.3
    assert topics.is_on_topic(1, 1, strict)
    assert not topics.is_on_topic(1, 0, Rules(title_weight=0.15))  # exactly 0.5


def test_suggested_terms_mark_the_topic_and_are_not_already_in_it():
    on_topic = ["Quake: rescuers dig, police say", "Rescuers tire after the quake, police say"]
    others = ["Police hunt a thief"] * 9

    assert topics.suggestions(on_topic, others, [("quak",)], 5) == [("rescuers", 2, 10)]


def test_only_outlets_with_enough_articles_count_toward_hotness():
    days = [DayCount(day(0), {"a": 5, "b": 2}, {}, 0), DayCount(day(1), {"b": 1}, {}, 0)]
    counts = {(day(0), "a"): 1, (day(0), "b"): 2}

    assert shares.tallies(counts, days, 3) == [DayShare(day(0), 1, 5)]
    assert shares.tallies(counts, days, 1, ["b"]) == [
        DayShare(day(0), 2, 2),
        DayShare(day(1), 0, 1),
    ]


def test_a_feed_has_a_gap_when_it_is_silent_or_thin_by_its_own_habits():
    def count(n):
        start = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(n)
        hours = {
            "allday": [h for h in range(24) if not (n == 2 and 3 < h < 15)],
            "office": [] if n == 8 else range(9, 19 if day(n).weekday() < 5 else 10),
            "weekly": [12] * (n % 7 == 0),
        }
        articles = [
            (o, int(start.timestamp()) + 3600 * h) for o, times in hours.items() for h in times
        ]
        return feed_gaps.count_day(day(n), (start, start + timedelta(1)), articles)

    days = [count(n) for n in range(14)]

    assert feed_gaps.gaps(days, None) == {("allday", day(2)), ("office", day(8))}
    assert (feed_gaps.unfinished(days, day(13)), feed_gaps.unfinished(days, day(14))) == (
        day(13),
        None,
    )
