"""Small edits do not wait for a running job, and the job does not undo them."""

from datetime import timedelta

from storyline.graph.connection import connect
from storyline.jobs.edit import definitions
from storyline.jobs.pipeline.context import open_context
from storyline.jobs.pipeline.runner import has_pending_work, run_pending_stages
from storyline.jobs.pipeline.stages.topic_days import TopicDays
from storyline.model import Topic
from tests.jobs.pipeline.test_alerts import NOW, article, follow, raised

SAVE = 'mutation { saveTopic(name: "Zoo", terms: ["okapi"]) { name } }'


def test_what_is_followed_during_a_job_alerts_of_later_news_alone(news):
    news.articles([article("Okapi was already here", NOW - timedelta(hours=5))])
    with connect(news.graph.settings) as other, other.writing():
        follow(news, "SEARCH", "okapi")
        follow(news, "SEARCH", "bridge")
        [(bridge,)] = news.cypher("MATCH (f:Follow {target: 'bridge'}) RETURN f.id")
        definitions.unfollow(news.graph, bridge)

    news.articles(
        [article("Okapi is born", NOW), article("Bridge opens", NOW - timedelta(hours=1))]
    )

    assert raised(news) == [("ARTICLES", "Okapi is born")]


def test_a_running_job_stores_the_days_of_a_topic_saved_meanwhile(news):
    news.articles([article("Okapi is born", NOW)])
    with connect(news.graph.settings) as other, open_context(other) as context:
        news.ask(SAVE)
        assert has_pending_work(context)
        run_pending_stages(context)
        assert not has_pending_work(context)


def test_a_topic_edited_while_its_days_were_computed_stays_pending(news):
    news.articles([article("Okapi is born", NOW)])
    with connect(news.graph.settings) as other, open_context(other) as context:
        news.ask(SAVE)
        [stage] = TopicDays.instances(context, context.collections())
        [days] = stage.compute(stage.pending())
        definitions.save_topic(news.graph, "news", Topic("Zoo", ("zebra",)))
        with other.transaction() as run:
            stage.store(run, days)

        assert stage.pending() == ["Zoo"]
