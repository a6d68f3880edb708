from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.outlets.wording import Headline, log_odds, wording

PLACES = [f"{start}{end}" for start in ("Ard", "Cor", "Fen", "Kel") for end in ("by", "ham", "ton")]


def headlines(outlet, pattern, language="en"):
    return [Headline(place, outlet, pattern.format(place), language) for place in PLACES]


def test_each_side_has_its_phrase_with_counts_and_examples():
    found = [
        *headlines("post.example", "Asylum seekers in {}"),
        *headlines("star.example", "Boats in {}"),
    ]

    post = wording(found, {"post": {"post.example"}}, 10)["post"]

    assert (post.total, post.other_total) == (12, 12)
    [word] = post.words
    assert (word.text, word.count, word.other_count) == ("Asylum seekers", 12, 0)
    assert word.example_ids == ["Ardby", "Ardham"]


def test_an_outlets_name_labels_repeats_and_language_do_not_set_it_apart():
    found = [
        *headlines("post.example", "Watch live on Post: storm in {}"),
        *headlines("star.example", "Storm in {}"),
        *(Headline(str(n), "star.example", "Storm horror", "en") for n in range(9)),
        *headlines("gazeta.example", "Burza w {}", "pl"),
    ]

    result = wording(found, {each.outlet: {each.outlet} for each in found}, 10)

    assert [side.words for side in result.values()] == [[], [], []]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(1, 50), st.integers(1, 50), st.integers(0, 50), st.integers(0, 50))
def test_log_odds_favour_the_side_with_the_higher_share_and_swap_with_it(a, not_a, b, not_b):
    ratio, score = log_odds(a, a + not_a, b, b + not_b)

    assert abs(ratio + log_odds(b, b + not_b, a, a + not_a)[0]) < 1e-9
    assert score * (a * not_b - b * not_a) >= -1e-9
