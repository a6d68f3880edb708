"""Which days of a saga have changed since its developments were last found."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from storyline.model import fingerprint

DAY = 86_400  # seconds. Days are numbered from 1970, in UTC.

type Period = tuple[int, int]  # from and until, in seconds


def day_digests(members: Iterable[tuple[str, int, int]]) -> dict[int, str]:
    """A digest of each day's members, given as a version and the seconds of a start and an end."""
    by_day = defaultdict(list)
    for version, began, ended in members:
        for day in range(began // DAY, ended // DAY + 1):
            by_day[day].append(version)
    return {day: fingerprint(*sorted(by_day[day]), size=6) for day in sorted(by_day)}


def changed_periods(old: Mapping[int, str], new: Mapping[int, str]) -> list[Period]:
    """The runs of days whose digests differ, with a day to spare on each side.

    >>> [(a // DAY, b // DAY) for a, b in changed_periods({1: "a", 9: "b"}, {1: "a", 10: "c"})]
    [(8, 12)]
    """
    runs: list[list[int]] = []
    for day in sorted({day for day, _ in old.items() ^ new.items()}):
        if runs and day - runs[-1][1] <= 3:
            runs[-1][1] = day + 2
        else:
            runs.append([day - 1, day + 2])
    return [(start * DAY, stop * DAY) for start, stop in runs]
