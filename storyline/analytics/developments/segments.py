"""The headline of a stretch of a chain, from the articles published during it."""

from collections import defaultdict
from collections.abc import Iterable

from storyline.model.developments import Candidate


def segment_headline(candidates: Iterable[Candidate]) -> str | None:
    """The best title of the development that most outlets report, or the earliest of such.

    >>> rows = [("flood", "post", 0, 0.5, "Dam fails"), ("flood", "star", 1, 1, "Dam bursts")]
    >>> segment_headline(Candidate(*row) for row in [*rows, ("visit", "post", 2, 1, "King visits")])
    'Dam bursts'
    """
    events: defaultdict[str, list[Candidate]] = defaultdict(list)
    for each in sorted(candidates, key=lambda each: (each.at, each.title)):
        events[each.event].append(each)
    if not events:
        return None
    main = max(events.values(), key=lambda its: (len({c.outlet for c in its}), len(its)))
    return max(main, key=lambda each: each.headline_score).title
