"""Wording in GraphQL: the words that set each outlet's headlines on a subject apart."""

from asyncio import gather
from dataclasses import asdict
from typing import Annotated

import strawberry

from storyline.analytics.outlets.wording import CLEAR
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import FirstDay, LastDay
from storyline.api.schema.attention.subjects import Compared, Counted, Measured, Within, question
from storyline.api.schema.fields import about, argument, resolver
from storyline.api.schema.stories.articles import Article, load_article
from storyline.errors import InputError
from storyline.model.coverage import Grouping
from storyline.services import wording
from storyline.services.outlet_sides import sides

MOST_WORDS = 100


@strawberry.type(description="A word or pair of words that one side uses more than the others.")
class TellingWord:
    text: str = about("As that side most often spells it.")
    count: int = about("That side's headlines that have it, in any form.")
    other_count: int = about("The others' headlines that have it.")
    log_odds: float = about("The log of the ratio of the two odds, drawn toward 0 by a prior.")
    score: float = about("`logOdds` over its standard error.")
    example_ids: strawberry.Private[list[str]]

    @resolver(f"Whether `score` is over {CLEAR}. Below that, it may well be chance.")
    def clear(self) -> bool:
        return self.score > CLEAR

    @resolver("That side's first two articles with it.")
    async def examples(self, info: Info) -> list[Article]:
        return list(
            filter(None, await gather(*(load_article(info, id) for id in self.example_ids)))
        )


@strawberry.type(description="How one outlet or group worded its headlines on a subject.")
class Wording:
    outlet: str = about("The outlet or group.")
    article_count: int = about("Its articles on the subject.")
    total: int = about("Their distinct headlines, in the language of most of them.")
    other_total: int = about("The others' distinct headlines in that language.")
    words: list[TellingWord] = about("What sets it apart, the highest score first.")
    rule: str | None = about("How the subject's terms were matched; null if it has none.")


@strawberry.type
class WordingQuery:
    @resolver("The words that set each outlet apart on a subject. Most articles come first.")
    async def wording(
        self,
        info: Info,
        subject: Measured,
        collection: Within = None,
        outlets: Compared = None,
        words: Annotated[int, argument("The most for each outlet.")] = 10,
        since: FirstDay = None,
        until: LastDay = None,
        counting: Counted = None,
    ) -> list[Wording]:
        if not 1 <= words <= MOST_WORDS:
            raise InputError(f"`words` runs from 1 to {MOST_WORDS}.")
        asked = await info.context.read(question, collection, subject, counting)
        chosen = await info.context.read(sides, asked.calendar, outlets or ())
        measured = asked.calendar, asked.subject, asked.rules, Grouping(since, until)
        return [
            Wording(
                outlet=name,
                article_count=count,
                total=found.total,
                other_total=found.other_total,
                words=[TellingWord(**asdict(word)) for word in found.words],
                rule=asked.rule,
            )
            for name, count, found in await info.context.read(
                wording.of_subject, *measured, chosen, words
            )
        ]
