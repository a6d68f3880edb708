"""What the pages that compare outlets share: which outlets, and which of their articles."""

from pydantic import BaseModel

from storyline.api.attention_queries import names
from storyline.explorer.page_request import Data, PageRequest
from storyline.explorer.subjects import Subject


class _Parameters(BaseModel):
    titles: bool = False
    outlets: str | None = None


def comparison(visit: PageRequest, subject: Subject) -> Data:
    """The variables of a query that compares outlets on a subject."""
    asked = visit.read(_Parameters)
    since, until = visit.days()
    return {
        "collection": visit.news["name"],
        "subject": subject.variable,
        "since": since,
        "until": until,
        "counting": {"titlesOnly": asked.titles or None, "categories": visit.categories},
        "outlets": names(asked.outlets),
    }
