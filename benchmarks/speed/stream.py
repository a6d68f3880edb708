"""A stream of any length, made of copies of `stream-2023` that follow each other."""

import gzip
import json
from datetime import datetime, timedelta
from pathlib import Path

LENGTH = timedelta(weeks=39)
_ROOM = 4  # copies that end before 2027. News from the future is refused, so more start earlier.

# A title that came back in each copy would pass for a column's. A stop word changes nothing else.
_MARKS = "again", "also", "still", "yet", "too", "then", "now", "here", "there", "ever", "once"
MOST_COPIES = len(_MARKS) - 1


def shifted(month: Path, copy: int, last: int, folder: Path) -> Path:
    """A month in one of the copies up to `last`, with other dates, addresses and titles."""
    shift = (copy - max(0, last - _ROOM)) * LENGTH
    if not (copy or shift):
        return month
    path = folder / f"{copy}-{month.name}"
    with gzip.open(month) as lines, gzip.open(path, "wt", compresslevel=1) as file:
        for item in map(json.loads, lines):
            at = datetime.fromisoformat(item["published"]) + shift
            # A further segment, since some publishers' articles are known by a number in the last.
            address, mark, query = item["url"].partition("#")[0].partition("?")
            changes = {
                "published": at.isoformat(),
                "url": f"{address.rstrip('/')}/copy{copy}{mark}{query}",
                "title": f"{item['title']} {_MARKS[copy]}",
            }
            print(json.dumps(item | changes), file=file)
    return path
