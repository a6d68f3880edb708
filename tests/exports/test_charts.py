"""Hotness and sweeps as HTML files."""

from selectolax.lexbor import LexborHTMLParser

from storyline.api.attention_queries import verdict
from storyline.exports.charts import hotness_chart, sweep_chart

MARKUP = "<script>alert(1)</script>"


def day(number, share, **changes):
    usual = {"subject": MARKUP, "count": round(100 * share), "total": 100, "limit": 0.2}
    usual |= {"hot": False, "derived": False, "unfinished": False, "driver": None}
    usual |= {"peak": False, "missing": False, "rule": "any match"}
    row = usual | {"day": f"2024-03-0{number}", "share": share} | changes
    return row | {"verdict": verdict(row)}


def titles(page, selector):
    return [title.text() for title in page.css(f"{selector} > title")]


def test_hot_days_are_marked_with_their_stories_in_a_file_that_loads_nothing():
    rows = [day(1, 0.1, limit=None), day(2, 0.4, hot=True, driver=MARKUP)]
    page = LexborHTMLParser(hotness_chart([*rows, day(3, 0.3, hot=True, derived=True)]))

    assert titles(page, "a") == [
        "1 Mar: 10%, 10 of 100 articles; too little history",
        f"2 Mar: 40%, 40 of 100 articles; limit 20%; hot: {MARKUP}",
        "3 Mar: 30%, 30 of 100 articles; limit 20%; derived",
    ]
    assert [page.css_first(f"rect.{kind}").attrs["height"] for kind in ("hot", "derived")] == [
        "240.0",
        "180.0",
    ]
    assert page.css_first("h2").text().startswith(MARKUP)
    assert not page.css("script, link, [src], [href]")


def test_a_period_with_no_news_says_so():
    assert "There is no news in these days." in hotness_chart([])


def test_a_sweep_varies_one_setting_and_holds_the_other_at_its_default():
    rows = [
        {"metric": "UCL", "window": window, "vanRatio": ratio, "hotDays": window * ratio}
        | {"precision": None, "recall": None}
        for window in (3, 7)
        for ratio in (1, 3)
    ]
    drawn = {
        figure.css_first("figcaption").text(): titles(figure, "circle")
        for figure in LexborHTMLParser(sweep_chart(rows)).css("figure")
    }
    assert drawn == {
        "window, at van-ratio 3": ["UCL at 3: 9", "UCL at 7: 21"],
        "van-ratio, at window 7": ["UCL at 1: 7", "UCL at 3: 21"],
    }
