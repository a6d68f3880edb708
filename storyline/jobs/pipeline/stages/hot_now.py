"""Work out how hot today's entities, themes and stories are."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from datetime import date

from storyline.analytics.days import bounds
from storyline.analytics.hotness.calibrated import FEWEST_ARTICLES, DayShare
from storyline.analytics.hotness.metrics import judge
from storyline.analytics.hotness.peaks import is_fading
from storyline.analytics.hotness.shares import counted
from storyline.graph import day_mentions, hotness
from storyline.graph.connection import Row, Run
from storyline.jobs.pipeline.stage import CollectionStage, WatermarkStage
from storyline.model import WINDOW, Collection, DayCount, Metric, Rules
from storyline.services.calendar import Calendar
from storyline.services.subjects import scope

_MOST_CANDIDATES = 200
_FEWEST_PER_OUTLET = Rules().fewest_per_outlet
_DAYS_READ = 56  # so that an update costs the same on any length of history


type _Heat = list[tuple[str, str, Row]]  # each node's label, id and figures


class DayMentions(CollectionStage[set[date], dict[date, dict[str, int]]]):
    pending_when_idle = True  # a job on another collection may change the entities of shared news
    reads_shared_nodes = True

    def pending(self) -> set[date]:
        return day_mentions.missing(self.read, self.name)

    def compute(self, work: set[date]) -> Iterator[dict[date, dict[str, int]]]:
        due = (day for day in Calendar.load(self.read, self.collection).days if day.day in work)
        for some in self.context.batches(due, lambda day: sum(day.counts.values())):
            yield count_mentions(self.read, self.collection, some)

    def store(self, run: Run, result: dict[date, dict[str, int]]) -> None:
        day_mentions.save(run, self.name, result)


class HotNow(WatermarkStage[_Heat]):
    watermark = "heat"
    reads_shared_nodes = True

    def compute(self, work: range) -> Iterator[_Heat]:
        yield _heat(self.read, Calendar.load(self.read, self.collection))

    def store(self, run: Run, result: _Heat) -> None:
        hotness.save_heat(run, self.name, result)


def _heat(run: Run, calendar: Calendar) -> _Heat:
    """Share over limit on the latest day, or the one before while that has under half its news."""
    days = calendar.days[-_DAYS_READ:]
    sizes = [sum(day.counts.values()) for day in days[-2:]]
    if calendar.open_day and 2 * sizes[-1] < sizes[0]:
        days = days[:-1]
    if len(days) <= WINDOW:
        return []
    name, zone = calendar.collection.name, calendar.collection.timezone
    subjects = hotness.busiest(
        run, name, bounds(days[-1].day, zone), FEWEST_ARTICLES, _MOST_CANDIDATES
    )
    found = []
    for label, id, shares in _shares(run, calendar, days, subjects.keys()):
        verdicts = judge(shares, Metric.CALIBRATED, WINDOW)
        for verdict in verdicts[-1:]:
            tally = verdict.tally
            if verdict.limit and tally.day == days[-1].day:
                figures = {"day": tally.day, "count": tally.count, "share": tally.share}
                heat = {"limit": verdict.limit, "hotness": tally.share / verdict.limit}
                traits = {"fading": is_fading(verdicts), "category": subjects[label, id]}
                found.append((label, id, figures | heat | traits))
    return found


def _shares(
    run: Run, calendar: Calendar, days: Sequence[DayCount], subjects: Set[tuple[str, str]]
) -> Iterator[tuple[str, str, list[DayShare]]]:
    """Each subject's label and id, with its share of these days."""
    collection = calendar.collection
    outlets = counted(days, _FEWEST_PER_OUTLET, None)
    totals = {day: sum(counts.values()) for day, counts in outlets.items() if counts}
    mentions = day_mentions.load(run, collection.name, outlets)
    # A job on another collection may have cleared some since they were counted.
    mentions |= count_mentions(run, collection, [d for d in days if d.day not in mentions])
    for label, id in subjects:
        if label == "Entity":
            shares = [DayShare(day, mentions[day].get(id, 0), n) for day, n in totals.items()]
            yield label, id, shares
    since, _ = bounds(days[0].day, collection.timezone)
    for label, id, hits in hotness.articles_of_stories(run, subjects, since):
        counts = Counter(day for day, hit in calendar.dated(hits) if hit[2] in outlets.get(day, ()))
        yield label, id, [DayShare(day, counts[day], total) for day, total in totals.items()]


def count_mentions(
    run: Run, collection: Collection, days: Sequence[DayCount]
) -> dict[date, dict[str, int]]:
    """For each of these days, the articles on each entity from the outlets that count."""
    within = scope(run, collection.name) if days else None
    return {
        day: day_mentions.count(run, within, bounds(day, collection.timezone), outlets)
        for day, outlets in counted(days, _FEWEST_PER_OUTLET, None).items()
    }
