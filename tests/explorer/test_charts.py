import re
from datetime import UTC, datetime, timedelta
from itertools import combinations, pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.explorer.charts.axes import time_ticks
from storyline.explorer.charts.flow import flow
from storyline.explorer.charts.neighbours import network
from storyline.explorer.charts.river import river
from storyline.explorer.charts.series import Point, series
from tests.newsroom import hour

DAY = timedelta(days=1)
seeded = settings(derandomize=True, max_examples=60, deadline=None)


def run(start, *sizes):
    return [(hour(start + n), size) for n, size in enumerate(sizes)]


def points(path):
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", path)]


def inside(path, height):
    return all(0 <= x <= 100 and 0 <= y <= height + 0.1 for x, y in points(path))


@st.composite
def lineages(draw):
    sizes = st.lists(st.integers(1, 300), min_size=1, max_size=3)
    drawn = draw(st.lists(st.tuples(st.integers(0, 6), sizes), min_size=1, max_size=14))
    runs = [run(start, *counts) for start, counts in sorted(drawn)]
    pairs = combinations(range(len(runs)), 2)
    adjacent = [(a, b) for a, b in pairs if runs[b][0][0] - runs[a][-1][0] == timedelta(hours=1)]
    return runs, [pair for pair in adjacent if draw(st.booleans())]


def test_the_larger_side_of_a_fork_carries_on_and_the_other_is_marked():
    runs = [run(0, 10), run(1, 3), run(1, 7), run(2, 10)]

    drawn = flow(runs, [(0, 1), (0, 2), (1, 3), (2, 3)])

    assert [band.lane for band in drawn.bands] == [0, 1, 0, 0]
    assert [ribbon.turn for ribbon in drawn.ribbons] == ["split", "", "merge", ""]


def test_a_ribbon_leaves_its_band_with_its_share_of_the_thickness():
    drawn = flow([run(0, 100), run(1, 75), run(1, 25)], [(0, 1), (0, 2)])

    ends = [(points(r.path)[0][1], points(r.path)[-1][1]) for r in drawn.ribbons]

    assert [bottom - top for top, bottom in ends] == [75, 25]
    assert ends[0][1] == ends[1][0]


def test_two_branches_take_opposite_sides_when_one_would_cross_the_other():
    runs = [run(0, 50), run(1, 50, 50), run(3, 50, 50, 50), run(1, 2, 2, 2), run(3, 2, 2, 2, 2)]

    drawn = flow(runs, [(0, 1), (1, 2), (0, 3), (1, 4)])

    assert [band.lane for band in drawn.bands] == [0, 0, 0, 1, -1]


def test_a_brief_split_in_a_very_long_story_is_wide_enough_to_see():
    before, after = ([(hour(a), 9), (hour(b), 9)] for a, b in ((0, 2000), (2001, 4000)))

    [_, split] = flow([before, after, run(2001, 2)], [(0, 1), (0, 2)]).ribbons

    assert max(points(split.path))[0] - min(points(split.path))[0] > 3


@seeded
@given(lineages())
def test_any_lineage_fits_its_frame_and_no_two_bands_overlap(lineage):
    drawn = flow(*lineage)

    assert all(inside(shape.path, drawn.height) for shape in (*drawn.bands, *drawn.ribbons))
    assert all(band.label[2] > 0 for band in drawn.bands)
    for one, other in combinations(drawn.bands, 2):
        axes = zip(
            zip(*points(one.path), strict=True), zip(*points(other.path), strict=True), strict=True
        )
        assert any(max(a) < min(b) or max(b) < min(a) for a, b in axes)


def test_a_river_s_bands_are_as_thick_as_their_stories():
    editions = [hour(0), hour(1)]

    drawn = river([{hour(0): 3, hour(1): 1}, {hour(0): 1}], editions)

    ends = {band.story: points(band.path) for band in drawn.bands}
    assert [ends[n][-1][1] - ends[n][0][1] for n in (0, 1)] == [195, 65]
    assert river([{hour(0): 3}], editions[:1]) is None


@seeded
@given(
    st.integers(2, 300),
    st.lists(st.dictionaries(st.integers(0, 1), st.integers(1, 999), min_size=1), min_size=1),
)
def test_a_river_fits_its_frame_however_many_editions_it_spans(editions, stories):
    drawn = river(
        [{hour(n): v for n, v in s.items()} for s in stories], list(map(hour, range(editions)))
    )

    assert sorted(band.story for band in drawn.bands) == list(range(len(stories)))
    assert all(inside(b.path, drawn.height) and len(points(b.path)) < 200 for b in drawn.bands)


def test_a_day_with_no_news_leaves_a_hole_in_the_columns_and_the_limit():
    days = [Point(hour(24 * n), value, "", limit=2) for n, value in ((0, 4), (1, -1), (9, 1))]

    drawn = series(days, DAY, "{:g}".format, height=100)

    assert [(c.x, c.y, c.height) for c in drawn.columns] == [(0, 0, 80), (10, 80, 20), (90, 60, 20)]
    assert drawn.limit == "M0.00,40.0h10.00L10.00,40.0h10.00M90.00,40.0h10.00"
    assert [(level.at, level.label) for level in drawn.levels] == [(80, "0"), (40, "2"), (0, "4")]


@seeded
@given(
    st.datetimes(datetime(1990, 1, 1), datetime(2040, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    st.floats(1, 5.5),
    st.sampled_from(["UTC", "America/New_York", "Asia/Kolkata"]),
)
def test_any_span_of_time_gets_a_few_ticks_in_order(start, magnitude, zone):
    start = start.astimezone(ZoneInfo(zone))

    ticks = time_ticks(start, start + timedelta(hours=10**magnitude))

    assert 2 <= len(ticks) <= 9
    assert all(0 <= a.at < b.at <= 100 for a, b in pairwise(ticks))


@pytest.mark.parametrize("count", [1, 2, 7, 16])
def test_each_neighbour_has_a_line_of_its_own(count):
    nodes = network(range(count, 0, -1), []).nodes

    for one, other in combinations(nodes, 2):
        assert (one.x < 50) != (other.x < 50) or abs(one.y - other.y) >= 43.9
    assert [node.radius for node in nodes] == sorted((n.radius for n in nodes), reverse=True)


def test_neighbours_that_share_stories_sit_side_by_side_and_are_tied():
    drawn = network([5] * 6, [[0, 4], [4, 0], [2]])

    assert (drawn.nodes[4].y - drawn.nodes[0].y, len(drawn.ties)) == (pytest.approx(44), 1)
