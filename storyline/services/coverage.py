"""Coverage: a subject's share of all articles, by outlet and period, with intervals and gaps."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from storyline.analytics.hotness import shares
from storyline.graph import collections
from storyline.graph.connection import Row, Run
from storyline.graph.queries.coverage import article_counts
from storyline.model import Dossier, Rules
from storyline.model.coverage import Grouping
from storyline.services.calendar import Calendar
from storyline.services.outlet_sides import Sides
from storyline.services.subjects import finder, scope, select


def of_subject(
    run: Run, calendar: Calendar, subject: Dossier, rules: Rules, grouping: Grouping, sides: Sides
) -> list[Row]:
    """The coverage of any subject in one collection. Any `sides` take the place of outlets."""
    counts = calendar.counts(select(finder(run, calendar.collection.name), subject, rules))
    days = calendar.days_in(run, rules.categories)

    def rows(by: Grouping) -> list[Row]:
        found = (
            (by.group(outlet, day), count, None)
            for (day, outlet), count in counts.items()
            if by.has(day) and (by.panel is None or outlet in by.panel)
        )
        return shares.coverage(found, shares.totals(days, calendar.gaps, by))

    def of_side(outlets: frozenset[str]) -> Grouping:
        panel = tuple(outlets.intersection(grouping.panel or outlets))
        return replace(grouping, panel=panel, by_outlet=False)

    if not sides:
        return rows(grouping)
    return [row | {"outlet": name} for name in sides for row in rows(of_side(sides[name]))]


def of_nodes(
    run: Run, keys: Sequence[str], match: str, collection: str | None, grouping: Grouping
) -> dict[str, list[Row]]:
    """The coverage of many entities or themes at once, in one collection or summed over all."""
    chosen = (
        [collections.named(run, collection)]
        if collection is not None
        else list(collections.all_collections(run).values())
    )
    if not chosen:
        return {}
    calendars = [Calendar.load(run, each) for each in chosen]
    days = [day for calendar in calendars for day in calendar.days]
    gaps = [gap for calendar in calendars for gap in calendar.gaps]
    totals = shares.totals(days, gaps, grouping)
    zones = {each.name: each.timezone for each in chosen}
    filtered = scope(run, chosen[0].name) is not None
    counts = article_counts(run, keys, match, grouping, zones, filtered)
    return {
        key: shares.coverage(
            (
                (grouping.group(outlet, day and date.fromisoformat(day)), count, sentiment)
                for day, outlet, count, sentiment in counts.get(key, ())
            ),
            totals,
        )
        for key in keys
    }
