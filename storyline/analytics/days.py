"""Calendar days in a collection's time zone."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo


def day_of(at: datetime, timezone: str) -> date:
    return at.astimezone(ZoneInfo(timezone)).date()


def bounds(day: date, timezone: str) -> tuple[datetime, datetime]:
    """When a day starts, and when the next one does."""
    start = datetime.combine(day, time(), ZoneInfo(timezone))
    return start.astimezone(UTC), (start + timedelta(days=1)).astimezone(UTC)
