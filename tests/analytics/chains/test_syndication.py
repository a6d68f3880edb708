from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.chains.syndication import originals
from storyline.model import Article, Kind

MONDAY = datetime(2024, 5, 6, tzinfo=UTC)
HEADLINE = "Ferry runs aground in fog"
LONG_HEADLINE = "U.S. tourists among 200 rescued after ferry runs aground in fog"
LEDE = (
    "A ferry carrying more than 200 people ran aground in thick fog outside Skerry harbour, "
    "the coastguard said."
)
OWN_LEDE = "Passengers told our reporter of a loud bang, then an hour of waiting for lifeboats."
quick = settings(derandomize=True, max_examples=60, deadline=None)


def article(name, hour, title=HEADLINE, summary=LEDE, kind=Kind.REPORT):
    """An article whose outlet is its name, less any number."""
    outlet = name.rstrip("0123456789")
    return Article(name, None, title, summary, outlet, MONDAY + timedelta(hours=hour), kind=kind)


def test_every_copy_points_at_the_earliest():
    news = [article("star", 9), article("wire", 7), article("post", 8)]
    assert originals(news) == {"post": "wire", "star": "wire"}


def test_a_copy_is_known_by_its_lede_under_a_new_headline_and_a_dateline():
    edited = "SKERRY, Averlund (Wire) — " + LEDE.replace("fog", "fog on Monday")
    news = [article("wire", 7), article("post", 8, "Island ferry aground with 200 aboard", edited)]
    assert originals(news) == {"post": "wire"}


def test_a_feed_may_cut_the_lede_short():
    news = [article("wire", 7), article("post", 8, "Ferry aground off Skerry", LEDE[:86] + "…")]
    assert originals(news) == {"post": "wire"}


def test_two_newsrooms_may_hit_on_the_same_short_headline():
    assert originals([article("post", 7), article("star", 8, summary=OWN_LEDE)]) == {}
    assert originals([article("post", 7, summary=""), article("star", 8, summary="")]) == {}


def test_a_summary_that_repeats_the_headline_adds_no_evidence():
    news = [article("post", 7, summary=HEADLINE), article("star", 8, summary=HEADLINE)]
    assert originals(news) == {}


def test_a_long_headline_is_enough_whatever_the_house_style():
    news = [
        article("wire", 7, f"UPDATE 2-{LONG_HEADLINE}", ""),
        article("post", 8, LONG_HEADLINE.replace("U.S.", "US").title(), ""),
    ]
    assert originals(news) == {"post": "wire"}


def test_copies_are_found_in_a_script_without_spaces():
    lede = "一艘载有两百多人的渡轮周一在浓雾中于港口外搁浅，海岸警卫队正在救援。"
    news = [article("wire", 7, "渡轮在雾中搁浅", lede), article("post", 8, "渡轮港外搁浅", lede)]
    assert originals(news) == {"post": "wire"}


def test_an_outlet_reruns_its_report_with_a_new_headline_or_a_new_summary():
    news = [
        article("post1", 7),
        article("post2", 9, "Ferry runs aground off Skerry in fog"),
        article("post3", 10, summary=OWN_LEDE),
        article("post4", 50),
    ]
    assert originals(news) == {"post2": "post1", "post3": "post1", "post4": "post1"}


def test_a_stock_summary_does_not_make_copies_of_different_news():
    stock = "Sign up for our newsletter to get the best of our reporting every morning."
    news = [article("post1", 7, summary=stock), article("post2", 8, "Captain arrested", stock)]
    assert originals(news) == {}


def test_tomorrows_instalment_is_a_new_piece():
    numbered = [article(f"post{day}", 24 * day, f"Ferry salvage, day {day}") for day in (1, 2)]
    digests = [article(f"post{day}", 24 * day, kind=Kind.DIGEST) for day in (1, 2)]
    assert originals(numbered) == originals(digests) == {}


def test_a_run_of_copies_ends_three_days_after_its_original():
    news = [article("wire", 0), article("post", 60), article("star", 120)]
    assert originals(news) == {"post": "wire"}


def test_thousands_of_copies_are_one_report():
    news = [article(f"outlet{n}.example", n / 100) for n in range(3000)]
    assert originals(news) == {copy.id: news[0].id for copy in news[1:]}


def test_nothing_is_a_copy_when_alone_or_wordless():
    assert originals([]) == originals([article("post", 7)]) == {}
    assert originals([article("post1", 7, "?", ""), article("post2", 8, "!", "")]) == {}


chains = st.lists(
    st.tuples(
        st.sampled_from(["wire", "post", "star"]),
        st.integers(0, 100),
        st.sampled_from([HEADLINE, LONG_HEADLINE, "Captain arrested"]),
        st.sampled_from([LEDE, OWN_LEDE, ""]),
    ),
    max_size=14,
).map(lambda rows: [article(f"{outlet}{n}", *rest) for n, (outlet, *rest) in enumerate(rows)])


@quick
@given(chains)
def test_an_original_is_no_copy_and_no_later_than_its_copies_in_any_order(news):
    copies = originals(news)
    at = {piece.id: piece.at for piece in news}
    assert copies == originals(news[::-1])
    assert all(first not in copies and at[first] <= at[copy] for copy, first in copies.items())


@quick
@given(chains, st.integers(0, 100))
def test_later_news_never_changes_a_verdict(news, hour):
    so_far = [piece for piece in news if piece.at <= MONDAY + timedelta(hours=hour)]
    assert originals(so_far).items() <= originals(news).items()
