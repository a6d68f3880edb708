"""A stored topic's metric and window apply wherever it is measured."""

import csv
import io
import json

import pytest

from tests.api.schema.test_attention import publish

HOTNESS = """query ($subject: Subject, $metric: HotnessMetric, $window: Int) {
    hotness(subject: $subject, metric: $metric, window: $window) { day hot metric window }
}"""
TOPIC = {"topic": "floods"}


@pytest.fixture
def news(news):
    """Floods on the fifth day: too early for the default window of seven days to judge."""
    publish(news, range(6), floods={4: 8})
    news.ask(
        'mutation { saveTopic(name: "floods", terms: ["flood"], metric: UCL_M, window: 3) {name}}'
    )
    return news


def hot_days(days):
    return [day["day"] for day in days if str(day["hot"]).lower() == "true"]


def test_arguments_override_a_topics_settings_which_override_the_defaults(news):
    def measured(subject, **arguments):
        days = news.ask(HOTNESS, subject=subject, **arguments)["hotness"]
        return days[0]["metric"], days[0]["window"], hot_days(days)

    assert measured(TOPIC) == ("UCL_M", 3, ["2024-05-10"])
    assert measured(TOPIC, metric=None, window=None) == ("UCL_M", 3, ["2024-05-10"])
    assert measured(TOPIC, metric="UCL") == ("UCL", 3, ["2024-05-10"])
    assert measured(TOPIC, window=7) == ("UCL_M", 7, [])
    assert measured({"terms": ["flood"]}) == ("CALIBRATED", 7, [])


def test_the_command_and_the_export_give_a_topics_hot_days(news, cli):
    printed = cli("hot", "topic:floods", "--json")[1]
    exported = cli("export", "hotness", "topic:floods")[1]

    assert hot_days(json.loads(printed)) == ["2024-05-10"]
    assert hot_days(csv.DictReader(io.StringIO(exported))) == ["2024-05-10"]
