from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.analytics.text.kinds import kind_of, recurs, series_of
from storyline.model import Article, Kind

MONDAY = datetime(2024, 5, 6, 7, tzinfo=UTC)
quick = settings(derandomize=True, max_examples=60, deadline=None)


def article(title, path=None, summary="", outlet="post.example"):
    url = path and f"https://post.example{path}"
    return Article("a", url, title, summary, outlet, MONDAY)


def after(*hours):
    return [MONDAY + timedelta(hours=hour) for hour in hours]


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Live updates: storm reaches the coast", Kind.LIVE),
        ("Rovers v United: cup final – live", Kind.LIVE),
        ("Politics live: minister faces questions", Kind.LIVE),
        ("Budget day – as it happened", Kind.LIVE),
        ("Opinion | The sea wall was a false economy", Kind.OPINION),
        ("Build the wall higher | Editorial", Kind.OPINION),
        ("Letters: our buses deserve better", Kind.OPINION),
        ("The Post view on ferries: too old, too few", Kind.OPINION),
        ("Storm lands, bank cuts rates and more top headlines", Kind.DIGEST),
        ("Your Tuesday Briefing: a storm and a strike", Kind.DIGEST),
        ("News in brief", Kind.DIGEST),
        ("5 things to know for May 6: storm, strike, cup final", Kind.DIGEST),
        ("Crossword No 1,204", Kind.RECURRING),
        ("Recipe of the week: herring pie", Kind.RECURRING),
        ("Otters and an eclipse – the week in wildlife", Kind.RECURRING),
    ],
)
def test_a_label_in_the_title_gives_the_kind(title, kind):
    assert kind_of(article(title)) is kind


@pytest.mark.parametrize(
    "title",
    [
        "What we know about the earthquake",
        "Five things to know about the new ferry",
        "Islanders live in fear of the next storm",
        "Live music: why small venues are closing",
        "Where to live: the cheapest coastal towns",
        "Six hurt and more than 200 homes flooded",
        "Minister walks out of press briefing",
        "Opinion poll puts the opposition ahead",
        "Court publishes its opinion: the ban is unlawful",
        "Minister declines to comment",
        "Police quiz captain over collision",
    ],
)
def test_the_same_words_in_a_sentence_are_no_label(title):
    assert kind_of(article(title)) is Kind.REPORT


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("/world/live/2024/storm", Kind.LIVE),
        ("/Opinion/sea-wall/", Kind.OPINION),
        ("/puzzles/1204", Kind.RECURRING),
        ("/news/opinion-poll-shock", Kind.REPORT),
        ("/news/storm?from=/opinion/home", Kind.REPORT),
    ],
)
def test_a_section_of_the_site_gives_the_kind(path, kind):
    assert kind_of(article("The storm and the sea wall", path)) is kind


def test_opinion_stays_opinion_once_its_label_is_taken_off():
    bare = replace(article("The sea wall was a false economy"), kind=Kind.OPINION)
    assert kind_of(bare) is Kind.OPINION


def test_a_round_up_of_opinion_is_a_digest():
    round_up = article("Ferries, taxes and more from Post Opinion", "/opinion/friday")
    assert kind_of(round_up) is Kind.DIGEST


def test_a_summary_that_moves_on_to_other_news_gives_a_newsletter_away():
    newsletter = article("The storm lands", summary="Also, a rate cut and a cup final.")
    assert kind_of(newsletter) is Kind.DIGEST


@pytest.mark.parametrize(
    ("one", "next_one"),
    [
        ("Tide tables for Monday, 6 May", "TIDE TABLES FOR SATURDAY 1ST JUNE"),
        ("The siege: key events, day 99", "The siege: key events, day 100"),
        ("Прогноз погоды 06.05.2024", "Прогноз погоды 07.05.2024"),
    ],
)
def test_instalments_share_a_series(one, next_one):
    assert series_of(article(one)) == series_of(article(next_one)) is not None


def test_a_series_is_one_title_at_one_outlet():
    tides = series_of(article("Tide tables"))
    assert tides != series_of(article("Tide tables", outlet="star.example"))
    assert tides != series_of(article("League tables"))


def test_there_is_no_series_without_an_outlet_or_a_word():
    assert series_of(article("Tide tables", outlet=None)) is None
    assert series_of(article("6 May 2024")) is None


def test_daily_and_weekly_columns_recur():
    assert recurs(after(0, 25, 47, 72, 96))
    assert recurs(after(0, 168, 336, 504))


def test_a_report_republished_for_three_days_does_not_recur():
    assert not recurs(after(*range(73)))


def test_a_headline_that_happens_to_return_does_not_recur():
    assert not recurs(after(0, 1, 2, 900, 2000))
    assert not recurs([])


def test_the_zone_of_the_times_does_not_matter():
    start = datetime(2024, 3, 29, 12, tzinfo=UTC)  # Oslo's clocks go forward two days later
    times = [start + timedelta(days=day) for day in range(4)]
    assert not recurs(time.astimezone(ZoneInfo("Europe/Oslo")) for time in times)


@quick
@given(st.lists(st.integers(0, 200), max_size=12), st.integers(-50, 250))
def test_a_column_stays_one_whatever_arrives_and_in_any_order(hours, late):
    assert recurs(after(*hours)) == recurs(after(*reversed(hours)))
    assert recurs(after(*hours)) <= recurs(after(*hours, late))


@quick
@given(st.text(), st.text(), st.text())
def test_any_text_has_a_kind_and_a_series_that_ignores_numbers(title, path, summary):
    assert kind_of(article(title, path, summary)) in Kind
    assert series_of(article(title)) == series_of(article(f"{title} 2024"))
