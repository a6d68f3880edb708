"""The words that set each outlet's headlines on a subject apart."""

from storyline.api.attention_queries import WORDING_COLUMNS, word_rows
from storyline.explorer.page_request import Data, PageRequest, View, table
from storyline.explorer.pages.comparison import comparison
from storyline.explorer.pages.outlets import check_outlet
from storyline.explorer.pages.subject import read_subject


async def wording(visit: PageRequest) -> View:
    since, until = visit.days()
    await check_outlet(visit)
    values: Data = {"since": since, "until": until}
    if not (subject := await read_subject(visit)):
        return View(values)
    sides = (await visit.ask("wording", **comparison(visit, subject)))["wording"]
    rows = word_rows(sides)
    values |= {
        "name": subject.name,
        "count": sum(side["articleCount"] for side in sides),
        "sides": visit.page_of([side for side in sides if side["words"]], 12, "parts"),
        "word_count": len(rows),
    }
    return View(values, table(rows, WORDING_COLUMNS))
