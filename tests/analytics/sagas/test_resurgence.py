from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.chains.edition_times import EditionTimes
from storyline.analytics.sagas.resurgence import resurgences
from storyline.analytics.sagas.resurgence_horizon import dead_before, utc_midnight
from storyline.analytics.text.chain_documents import wordings
from storyline.model import Article, Tracking
from storyline.model.chain_documents import ChainDocument, Overlap

THEFT = "Thieves steal the Blue Heron painting from a gallery in Port Ansel"
FOUND = "Stolen Blue Heron painting returns to its gallery in Port Ansel"
OTHERS = [
    "Ferry crews in Port Ansel vote to strike over pay",
    "Floods close the coast road at Lorn",
    "Coast road at Lorn still closed as floods recede",
    "Central bank holds interest rates",
]


def day(n):
    return datetime(2024, 5, 1, tzinfo=UTC) + timedelta(days=n)


def chain(id, on, title):
    [wording] = wordings([[Article(id, None, title, "", None, day(on))]])
    return ChainDocument(id, day(on), day(on), wording)


def judged(chains, overlaps=()):
    days = {utc_midnight(each.began) for each in chains}
    found = resurgences(chains, days, overlaps, lambda began: began - timedelta(days=2))
    return {resurgence.later: resurgence for resurgence in found}


def test_a_story_comes_back_in_other_words():
    found = judged(
        [chain("theft", 0, THEFT), chain("road", 1, OTHERS[1]), chain("found", 9, FOUND)]
    )
    [back] = found.values()
    assert (back.later, back.earlier) == ("found", "theft")
    assert (back.shared_articles, back.gap_hours) == (0, 9 * 24)
    assert set(back.terms) == {"Blue Heron", "Port Ansel", "painting", "gallery"}


def test_the_same_place_is_not_the_same_event():
    assert not judged([chain("theft", 0, THEFT), chain("strike", 9, OTHERS[0])])


def test_a_chain_that_is_still_alive_is_not_taken_up():
    assert not judged([chain("theft", 0, THEFT), chain("found", 1, FOUND)])


def test_text_reaches_back_thirty_days_and_a_shared_article_any_distance():
    assert judged([chain("theft", 0, THEFT), chain("found", 30, FOUND)])
    far = [chain("theft", 0, THEFT), chain("found", 31, FOUND)]
    assert not judged(far)
    back = judged(far, [Overlap("found", "theft", 1, 4, 2, gap_hours=744)])["found"]
    assert (back.earlier, back.score, back.shared_articles) == ("theft", 0.75, 1)
    assert "Blue Heron" in back.terms


def test_of_two_equal_lives_the_latest_is_taken_up():
    chains = [chain("first", 0, THEFT), chain("second", 5, THEFT), chain("third", 10, THEFT)]
    overlaps = [Overlap("third", id, 1, 1, 1, gap_hours=1) for id in ("first", "second")]
    assert judged(chains, overlaps)["third"].earlier == "second"


def test_a_chain_with_no_words_takes_up_nothing():
    assert not judged([chain("one", 0, "?"), chain("other", 9, "?")])


def test_the_trackers_chain_is_dead_once_its_articles_have_left_the_window():
    timeline = EditionTimes(map(day, range(10)), Tracking())
    assert dead_before(day(9.5), timeline, Tracking()) == day(7)


def test_nothing_dies_during_a_gap_in_the_editions():
    timeline = EditionTimes(map(day, (0, 1, 2, 3, 20)), Tracking())
    assert dead_before(day(20.5), timeline, Tracking()) == day(1)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 45), st.sampled_from([THEFT, FOUND, *OTHERS])), max_size=12),
    st.integers(0, 45),
)
def test_later_news_changes_no_resurgence(news, today):
    chains = [chain(str(n), on, title) for n, (on, title) in enumerate(news)]
    so_far = [each for each in chains if each.began <= day(today)]
    in_the_end = judged(chains[::-1])
    assert judged(so_far) == {c.chain: in_the_end[c.chain] for c in so_far if c.chain in in_the_end}
