"""The sagas that an outlet or a group left out."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import date

from storyline.analytics.days import bounds
from storyline.analytics.outlets.blind_spots import FEWEST_ARTICLES, blind_spots
from storyline.errors import InputError
from storyline.graph.connection import Row, Run
from storyline.graph.queries import hits
from storyline.model.coverage import Grouping
from storyline.services.calendar import Calendar
from storyline.services.outlet_sides import outlets_of, sides, singly

LARGEST_OUTLETS = 12  # which are each looked at, if none is named


def find(
    run: Run,
    calendar: Calendar,
    missed_by: Sequence[str],
    covered_by: Sequence[str],
    categories: Sequence[str] | None,
    since: date | None,
    until: date | None,
) -> list[Row]:
    """The blind spots of each of `missed_by`, against all of `covered_by`; the clearest first."""
    covering = outlets_of(sides(run, calendar, covered_by))
    largest = [outlet for outlet in calendar.outlets if outlet not in covering][:LARGEST_OUTLETS]
    missing = sides(run, calendar, missed_by) or singly(largest)
    if covering and missing and all(covering <= outlets for outlets in missing.values()):
        raise InputError("The two sides have the same outlets; name a different one for each.")

    name, zone = calendar.collection.name, calendar.collection.timezone
    span = bounds(since, zone)[0] if since else None, bounds(until, zone)[1] if until else None
    articles = hits.of_each_saga(run, name, span, categories, FEWEST_ARTICLES)
    sagas = {id: calendar.counts(found) for id, found in articles.items()}
    days = [day for day in calendar.days_in(run, categories) if Grouping(since, until).has(day.day)]
    rows = [
        asdict(spot) | {"missed_by": side}
        for side, outlets in missing.items()
        if not covering or covering - outlets
        for spot in blind_spots(sagas, days, calendar.gaps, outlets, covering - outlets or None)
    ]
    return sorted(rows, key=lambda row: (row["p_value"], -row["expected"]))
