"""Search in GraphQL: its arguments, and where it matched."""

from collections.abc import Sequence
from typing import Annotated

import strawberry

from storyline.analytics.search.lucene import compile_search
from storyline.analytics.search.terms import highlight
from storyline.api.execution.context import Info, in_thread
from storyline.api.schema.fields import Choices, about, argument, described
from storyline.errors import InputError
from storyline.model.search import Search
from storyline.services.search import Expansion, prepare

described(
    Expansion,
    "Where to find other words for a search.",
    NONE="Nowhere.",
    CORPUS="In the stored articles that match best.",
    WIKIPEDIA="In Wikipedia's suggested pages. This sends the search to Wikipedia.",
)


@strawberry.enum(description="How many of a search's bare words a match has.")
class Words(Choices):
    ALL = "all", "Every one."
    ANY = "any", "At least one."


SearchText = Annotated[str | None, argument('Words, "phrases", AND, OR, NOT and brackets.')]
Expanded = Annotated[Expansion, argument("Where to find other words for `search`.")]
WordsNeeded = Annotated[
    Words | None,
    argument(
        "Give this, and order never changes what matches. Else ANY by relevance, otherwise ALL."
    ),
]


@strawberry.type(description="A piece of a text. The pieces in order make up the whole.")
class Fragment:
    text: str = about("Plain text, not HTML.")
    matched: bool = about("Whether the search matched it.")


@strawberry.type(description="An article's text, with the matches of a search marked.")
class Highlights:
    title: list[Fragment] = about("Its title.")
    summary: list[Fragment] = about("Its summary.")


def fragments(text: str, phrases: Sequence[Sequence[str]]) -> list[Fragment]:
    return [Fragment(text=piece, matched=matched) for piece, matched in highlight(text, phrases)]


async def prepared(
    info: Info,
    text: str | None,
    order: str | None,
    words: Words | None,
    expansion: Expansion,
    collection: str | None,
) -> Search | None:
    """The search, unless it is blank. With no `order` named, the order is relevance."""
    if not (text and text.strip()):
        if order == "relevance":
            raise InputError("Only a search can be ordered by RELEVANCE; give `search`.")
        return None
    # In any other order, a match of one stray word would rank with a match of them all.
    any_word = words is Words.ANY if words else order in (None, "relevance")
    if expansion is Expansion.NONE:
        return compile_search(text, any_word)
    return await in_thread(prepare, info.context.graph, text, any_word, expansion, collection)
