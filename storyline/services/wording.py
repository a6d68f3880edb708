"""How each outlet or group worded its headlines on a subject."""

from collections import Counter

from storyline.analytics.outlets.wording import Headline, Wording, wording
from storyline.graph.connection import Run
from storyline.graph.queries import hits
from storyline.model import Dossier, Rules
from storyline.model.coverage import Grouping
from storyline.services.calendar import Calendar
from storyline.services.outlet_sides import Sides, outlets_of, singly
from storyline.services.subjects import finder, select


def of_subject(
    run: Run,
    calendar: Calendar,
    subject: Dossier,
    rules: Rules,
    period: Grouping,
    sides: Sides,
    most: int,
) -> list[tuple[str, int, Wording]]:
    """Each side's name, its articles on the subject and their wording; most articles first.

    Several sides are compared with each other, and a single one with all other outlets. With none,
    each outlet is a side.
    """
    selected = calendar.dated(select(finder(run, calendar.collection.name), subject, rules))
    found = sorted((at, id, o) for day, (id, at, o) in selected if o and period.has(day))
    counts = Counter(outlet for _, _, outlet in found)
    compared = outlets_of(sides) if len(sides) > 1 else counts
    titles = hits.titles(run, (id for _, id, outlet in found if outlet in compared))
    headlines = (Headline(id, outlet, *titles[id]) for _, id, outlet in found if id in titles)
    sides = sides or singly(counts)
    rows = [
        (name, sum(counts[outlet] for outlet in sides[name]), words)
        for name, words in wording(headlines, sides, most).items()
    ]
    return sorted(rows, key=lambda row: (-row[1], row[0]))
