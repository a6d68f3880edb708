"""GraphQL arguments that many fields share: periods, ids and filters."""

import re
from datetime import UTC, date, datetime
from typing import Annotated

import strawberry

from storyline import model
from storyline.api.schema.fields import argument, described
from storyline.errors import InputError
from storyline.model.categories import Category as Category


@strawberry.input(description="A span of time: from ≤ time < to. A time with no zone is in UTC.")
class Period:
    start: datetime | None = strawberry.field(name="from", default=None, description="Inclusive.")
    end: datetime | None = strawberry.field(name="to", default=None, description="Exclusive.")


def utc(at: datetime | None) -> datetime | None:
    try:
        return at and (at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC))
    except OverflowError:
        raise InputError(f"{at} is outside the years 1 to 9999.") from None


def span(period: Period | None) -> tuple[datetime | None, datetime | None]:
    start, end = (utc(period.start), utc(period.end)) if period else (None, None)
    if start and end and start > end:
        raise InputError("The period ends before it starts.")
    return start, end


def language_code(language: str | None) -> str | None:
    """The ISO 639-1 code in a language tag.

    >>> language_code("pt-BR"), language_code("PL")
    ('pt', 'pl')
    """
    if language is None:
        return None
    if not (match := re.fullmatch(r"([a-z]{2})(?:[-_]\w+)*", language.strip().lower())):
        raise InputError(f'"{language}" is no language code; give two letters, such as "pl".')
    return match[1]


During = Annotated[Period | None, argument("Only in this period.")]
FirstDay = Annotated[date | None, argument("From this day on.")]
LastDay = Annotated[date | None, argument("Up to and including this day.")]
CollectionName = Annotated[str | None, argument("Only this collection; all if left out.")]
EntityName = Annotated[str | None, argument("Only with this entity: a name, alias or id.")]
Id = Annotated[strawberry.ID, argument("Its id.")]
ChainId = Annotated[strawberry.ID, argument("A chain's id, present or former.")]
SagaId = Annotated[
    strawberry.ID, argument("A saga's id, present or former, or one of its chains'.")
]
ThemeId = Annotated[strawberry.ID | None, argument("Only in this theme.")]
OutletName = Annotated[str | None, argument('Only from this outlet: "bbc.co.uk", or "BBC".')]
Country = Annotated[str | None, argument("Only about this country: its English name or ISO code.")]
Language = Annotated[str | None, argument('Only in this language: an ISO 639-1 code such as "pl".')]

described(
    model.EntityType,
    "What sort of thing an entity is.",
    PERSON="A person.",
    ORGANIZATION="A company, party, team or other body.",
    PLACE="A country, city or other place.",
    OTHER="An event, product, work or other named thing.",
)

OfType = Annotated[model.EntityType | None, argument("Only of this type.")]

described(
    Category,
    "What news is about, in the broadest terms.",
    POLITICS="Government, parties and elections.",
    WORLD="Wars, diplomacy and other news from abroad.",
    BUSINESS="Companies, markets and the economy.",
    TECHNOLOGY="Computing, devices and games.",
    SCIENCE="Research, space, climate and nature.",
    HEALTH="Medicine and public health.",
    SPORT="Sport.",
    CULTURE="The arts and entertainment.",
    LIFESTYLE="Food, travel, fashion and home.",
    GENERAL="Crime, accidents, local news and the rest.",
)

Categories = Annotated[list[Category] | None, argument("Only in these categories.")]


def category_values(categories: list[Category] | None) -> tuple[str, ...] | None:
    return None if categories is None else tuple(category.value for category in categories)
