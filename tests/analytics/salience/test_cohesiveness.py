import math
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from storyline.analytics.salience.cohesiveness import cohesiveness
from storyline.model import Article, Edition, Snapshot

NOON = datetime(2024, 5, 6, 12, tzinfo=UTC)


def measure(titles, *snapshots):
    articles = {id: Article(id, None, title, "", None, NOON) for id, title in titles.items()}
    return cohesiveness(Edition(NOON, snapshots), articles)


def test_it_is_the_mean_cosine_of_the_lead_with_each_other_article():
    titles = {"lead": "Dam bursts", "copy": "The dam has burst", "other": "Villagers flee"}
    assert measure(titles, Snapshot(0, "", "lead", ("copy", "other"))) == pytest.approx([0.5])


def test_terms_are_weighed_against_the_whole_page():
    titles = {"a": "Dam bursts", "b": "Dam holds", "c": "Dam opens"}
    page = Snapshot(0, "", "a", ("b",)), Snapshot(1, "", "c")
    rare = 1 + math.log(4 / 2)
    assert measure(titles, *page) == pytest.approx([1 / (1 + rare**2), 0])


def test_social_posts_are_left_out():
    titles = {"lead": "Dam bursts", "copy": "Dam bursts", "post": "Goodness me"}
    assert measure(titles, Snapshot(0, "", "lead", ("copy",), ("post",))) == pytest.approx([1])


def test_titles_with_no_terms_have_nothing_in_common():
    assert measure({"a": "", "b": "What now?"}, Snapshot(0, "", "a", ("b",))) == [0]


def test_a_page_of_lone_articles_loads_no_heavy_library():
    script = """
import sys
from storyline.analytics.salience.cohesiveness import cohesiveness
from storyline.model import Edition, Snapshot
assert cohesiveness(Edition(None, (Snapshot(0, "", "a"),)), {}) == [0.0]
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
