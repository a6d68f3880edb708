"""The stories that some outlets covered and others did not, beyond what chance explains."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import date

lazy from scipy.special import bdtr

from storyline.analytics.hotness.shares import Counts
from storyline.model import DayCount

FEWEST_ARTICLES = 5  # from the side that covered it
MOST_COVERAGE = 0.2  # of the expected articles, from the side that missed it
FALSE_DISCOVERY_RATE = 0.05


@dataclass(frozen=True)
class BlindSpot:
    story: str
    covered: int  # articles from the side that covered it
    count: int  # from the side that missed it
    expected: float  # from that side, had it given the story the same share of its news
    p_value: float


def blind_spots(
    stories: Mapping[str, Counts],
    days: Sequence[DayCount],
    gaps: Set[tuple[str, date]],
    missed_by: Set[str],
    covered_by: Set[str] | None,
) -> list[BlindSpot]:
    """The stories that `missed_by` all but left out, and `covered_by` or else the rest did not.

    If both sides cared equally, each of a story's articles would come from a side with the chance
    of that side's part in the day's news. An outlet is expected to have nothing on a day when its
    feed had a gap. The count is tested against that binomial, and Benjamini and Hochberg's
    procedure allows for the number of stories tested. The clearest come first.
    """
    others = covered_by or {outlet for day in days for outlet in day.counts if outlet} - missed_by
    parts = {}  # of each day's news from both sides, that which is from `missed_by`
    for day in days:
        missing = sum(day.counts.get(o, 0) for o in missed_by if (o, day.day) not in gaps)
        covering = sum(day.counts.get(o, 0) for o in others)
        if missing and covering:
            parts[day.day] = missing / (missing + covering)

    tested = [
        spot
        for story, counts in stories.items()
        if (spot := _compare(story, counts, parts, missed_by, others))
    ]
    found = [s for s in _significant(tested) if s.count <= MOST_COVERAGE * s.expected]
    if covered_by or len(others) < 3:
        return found
    # One outlet's obsession is not a blind spot of all the others.
    return [spot for spot in found if _is_widespread(stories[spot.story], others)]


def _compare(
    story: str, counts: Counts, parts: Mapping[date, float], missed_by: Set[str], others: Set[str]
) -> BlindSpot | None:
    covering = [(day, n) for (day, outlet), n in counts.items() if outlet in others]
    comparable = sum(n for day, n in covering if day in parts)
    if comparable < FEWEST_ARTICLES:
        return None
    chance = sum(n * parts.get(day, 0) for day, n in covering) / comparable
    count = sum(n for (_, outlet), n in counts.items() if outlet in missed_by)
    return BlindSpot(
        story,
        covered=sum(n for _, n in covering),
        count=count,
        expected=comparable * chance / (1 - chance),
        p_value=float(bdtr(count, count + comparable, chance)),
    )


def _significant(tested: Sequence[BlindSpot]) -> Iterator[BlindSpot]:
    ranked = sorted(tested, key=lambda spot: (spot.p_value, -spot.expected, spot.story))
    passing = (
        rank
        for rank, spot in enumerate(ranked, 1)
        if spot.p_value <= FALSE_DISCOVERY_RATE * rank / len(ranked)
    )
    yield from ranked[: max(passing, default=0)]


def _is_widespread(counts: Counts, outlets: Set[str]) -> bool:
    """Whether no single outlet has over two thirds of these outlets' articles."""
    by_outlet: Counter[str] = Counter()
    for (_, outlet), count in counts.items():
        by_outlet[outlet] += count * (outlet in outlets)
    return 3 * max(by_outlet.values()) <= 2 * by_outlet.total()
