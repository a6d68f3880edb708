"""How coverage is divided into rows."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

Group = tuple[str | None, date | None]  # an outlet and a period's first day; None stands for all


@dataclass(frozen=True)
class Grouping:
    """Which days and outlets coverage counts, and what it has a row for."""

    since: date | None
    until: date | None
    panel: tuple[str, ...] | None = None
    by_outlet: bool = False
    period: Callable[[date], date] | None = None  # gives the first day of a day's period

    def has(self, day: date) -> bool:
        return (self.since or day) <= day <= (self.until or day)

    def group(self, outlet: str, day: date) -> Group:
        return outlet if self.by_outlet else None, self.period(day) if self.period else None
