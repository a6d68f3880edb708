"""Keep the stored hotness current: topics' days, and today's entities, themes and chains."""

from storyline.analytics.days import bounds
from storyline.analytics.hotness.metrics import FEWEST_ARTICLES, LEFT_OUT_DAYS, MEMORY_DAYS, judge
from storyline.analytics.hotness.shares import tallies
from storyline.graph import chain_documents, definitions, hotness
from storyline.graph.connection import Graph, Row, Run
from storyline.model import WINDOW, Collection, Dossier, Metric, Rules, Selection, Topic
from storyline.services.hotness import Attention, Calendar
from storyline.services.subjects import scope

_MOST_CANDIDATES = 150


def update_hotness(graph: Graph, collection: Collection) -> None:
    name = collection.name
    revisions = chain_documents.unseen(graph.read, name, "heat")
    stale = hotness.stale_topics(graph.read, name)
    if not (revisions or stale):
        return
    with graph.transaction() as run:
        calendar = Calendar.load(run, collection)
        for topic in stale:
            _measure(run, calendar, definitions.named(run, Topic, name, topic))
        if revisions:
            hotness.save_heat(run, name, _heat(run, calendar))
            chain_documents.mark_seen(run, name, "heat", revisions)


def attention_to(run: Run, calendar: Calendar, topic: Topic) -> Attention:
    subject = Dossier(Selection(terms=topic.terms))
    return Attention(run, calendar, subject, topic.rules, topic.metric, topic.window)


def _measure(run: Run, calendar: Calendar, topic: Topic) -> None:
    attention = attention_to(run, calendar, topic)
    rows = [
        (row | {"day": row["day"].isoformat()}, attention.drivers([row["day"]]))
        for row in attention.rows()
    ]
    hotness.save_days(run, calendar.collection.name, topic.name, rows)


def _heat(run: Run, calendar: Calendar) -> list[tuple[str, str, Row]]:
    """Share over limit on the latest day, or the one before while that has under half its news."""
    days = calendar.days[-MEMORY_DAYS - LEFT_OUT_DAYS :]
    sizes = [sum(day.counts.values()) for day in days[-2:]]
    if calendar.open_day and 2 * sizes[-1] < sizes[0]:
        days = days[:-1]
    if len(days) <= WINDOW:
        return []
    name, zone = calendar.collection.name, calendar.collection.timezone
    spans = {own.day: bounds(own.day, zone) for own in days}
    subjects = hotness.busiest(run, name, spans[days[-1].day], FEWEST_ARTICLES, _MOST_CANDIDATES)
    found = []
    for label, id, counts in hotness.counts_of_each(run, scope(run, name), spans, subjects):
        own = tallies(counts, days, Rules().fewest_per_outlet)
        for verdict in judge(own, Metric.CALIBRATED, WINDOW)[-1:]:
            tally = verdict.tally
            if verdict.limit and tally.day == days[-1].day:
                figures = {"day": tally.day, "count": tally.count, "share": tally.share}
                heat = {"limit": verdict.limit, "hotness": tally.share / verdict.limit}
                found.append((label, id, figures | heat))
    return found
