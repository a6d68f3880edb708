"""A saved topic's metric and window apply wherever its hot days are asked for."""

import json

from storyline import exports
from tests.explorer.html import Page
from tests.newsroom import sample_rows


def hot_days(rows):
    return [row["day"] for row in rows if row["hot"] in (True, "True")]


def test_one_topic_has_the_same_hot_days_everywhere(news, cli, http):
    news.articles(sample_rows(), "sample")
    cli("topic", "save", "Bank", "bank", "--metric", "ucl", "--window", "3")

    def from_api(arguments):
        return hot_days(news.ask(f"{{ hotness({arguments}) {{ day hot }} }}")["hotness"])

    expected = from_api('terms: ["bank"], metric: UCL, window: 3')
    export = exports.make(news.graph, exports.wanted("hotness", [("topic", "Bank")]))
    page = Page(http, "/hot").follow("Bank")

    assert expected != from_api('terms: ["bank"]')
    assert from_api('subject: {topic: "Bank"}') == expected
    assert hot_days(json.loads(cli("hot", "topic:Bank", "--json")[1])) == expected
    assert hot_days(export.rows) == expected
    assert export.query["subjects"]["topic:Bank"].items() > {("metric", "UCL"), ("window", 3)}
    assert hot_days(page.rows()) == expected
    assert page.text(".strip [aria-current]") == "UCL"
    # Submitting the form again must not override the topic's settings.
    assert page.tree.css_first("[name=window]").attrs["value"] in ("", None)
    assert not page.tree.css("[name=metric] [selected]")
