from types import SimpleNamespace

import pytest

from storyline.analytics.categories.choice import chosen_categories
from storyline.analytics.categories.classifier import categorise
from storyline.errors import InputError


def category(title, url="https://post.example/story"):
    return categorise([SimpleNamespace(title=title, summary="", url=url)])[0]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Late goal sends United into the cup final", "sport"),
        ("Piłkarze wygrali mecz i awansowali do finału", "sport"),
        ("Shares fall as the central bank raises interest rates", "business"),
        ("Senate Republicans block the president's bill", "politics"),
    ],
)
def test_an_article_with_no_section_is_judged_by_its_text(title, expected):
    assert category(title) == expected


def test_the_publishers_section_settles_it():
    title = "United's owners sell the club after the cup final"

    assert category(title, "https://post.example/business/united") == "business"


def test_an_unknown_category_is_refused_with_the_choices():
    with pytest.raises(InputError, match=r'no category "sports".*sport, culture'):
        chosen_categories("politics,sports")
