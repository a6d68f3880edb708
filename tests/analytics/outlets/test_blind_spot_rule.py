import random
from collections import Counter
from datetime import date, timedelta

import pytest

from storyline.analytics.outlets.blind_spots import blind_spots
from storyline.model import DayCount

SIZES = {"big": 300, "other": 200, "third": 100, "tiny": 5}
DATES = [date(2024, 5, 6) + timedelta(n) for n in range(5)]
DAYS = [DayCount(day, SIZES, {}, 0) for day in DATES]


def story(**counts):
    return {(DATES[0], outlet): count for outlet, count in counts.items()}


def found(stories, missed_by, covered_by=None, gaps=frozenset()):
    return [spot.story for spot in blind_spots(stories, DAYS, gaps, {missed_by}, covered_by)]


def test_an_outlet_is_expected_to_have_the_other_sides_share_of_its_news():
    [spot] = blind_spots({"dam": story(big=12)}, DAYS, set(), {"other"}, {"big"})

    assert (spot.covered, spot.count) == (12, 0)
    assert spot.expected == pytest.approx(8)
    assert spot.p_value == pytest.approx(0.6**12)


def test_a_small_outlet_a_feed_gap_or_fair_coverage_is_no_blind_spot():
    stories = {"dam": story(big=20, other=15), "vote": story(big=200, other=150, third=30)}

    assert found(stories, "third") == ["dam"]
    assert found({"dam": stories["dam"]}, "tiny") == []
    assert found(stories, "third", gaps={("third", DATES[0])}) == []


def test_one_outlets_obsession_is_a_blind_spot_only_against_that_outlet():
    stories = {"feud": story(big=60, other=1)}

    assert found(stories, "third") == []
    assert found(stories, "third", {"big"}) == ["feud"]


def test_outlets_that_care_equally_hardly_ever_have_blind_spots():
    chance, with_any = random.Random(18), 0
    for _ in range(40):
        stories = {
            str(n): Counter(
                (chance.choice(DATES), outlet)
                for outlet in chance.choices(list(SIZES), SIZES.values(), k=chance.randint(5, 30))
            )
            for n in range(100)
        }
        with_any += bool(found(stories, "big"))

    assert with_any <= 2
