"""Hotness in GraphQL: the days on which a subject had unusually much of the news."""

from datetime import date
from typing import Annotated

import strawberry

from storyline import model
from storyline.api.execution.context import Info
from storyline.api.schema.arguments import Categories, Category, category_values
from storyline.api.schema.attention.subjects import (
    Counted,
    Measured,
    Subject,
    Terms,
    Within,
    checked_window,
    collection_named,
    question,
)
from storyline.api.schema.attention.topic_days import TopicDay, days_of
from storyline.api.schema.entities.types import Entity, load_entity
from storyline.api.schema.fields import about, argument, each, resolver
from storyline.api.schema.stories.articles import LazySaga, load_chain, load_saga
from storyline.api.schema.stories.chains import Chain
from storyline.api.schema.stories.themes import Theme, load_theme
from storyline.errors import InputError
from storyline.graph import hotness
from storyline.services import hotness_sweep
from storyline.services.hotness import Attention

_MOST_SETTINGS = 200  # windows × van-ratios in a sweep


@strawberry.type(description="An entity, theme or story that is over its limit in the latest news.")
class Heat:
    name: str = about("Its name, label, title or headline.")
    day: date = about("The latest day, or the one before while that has under half as much news.")
    count: int = about("Its articles that day.")
    share: float = about("Their share of the day's news.")
    limit: float = about("Its CALIBRATED limit.")
    hotness: float = about("`share` over `limit`.")
    fading: bool = about("Whether its share is well down on yesterday's, or on a recent peak.")
    category: Category | None = about("That of most of its articles that day.")
    entity_id: strawberry.Private[str | None]
    theme_id: strawberry.Private[str | None]
    chain_id: strawberry.Private[str | None]
    saga_id: strawberry.Private[str | None]

    @resolver("If it is an entity.")
    async def entity(self, info: Info) -> Entity | None:
        return await load_entity(info, self.entity_id)

    @resolver("If it is a theme.")
    async def theme(self, info: Info) -> Theme | None:
        return await load_theme(info, self.theme_id)

    @resolver("If it is a chain.")
    async def chain(self, info: Info) -> Chain | None:
        return await load_chain(info, self.chain_id)

    @resolver("If it is a saga.")
    async def saga(self, info: Info) -> LazySaga | None:
        return await load_saga(info, self.saga_id)


@strawberry.type(description="What one metric finds with one window and van-ratio.")
class SweepResult:
    metric: model.Metric = about("The metric.")
    window: int = about("The days of history.")
    van_ratio: float = about("The title's weight over the summary's.")
    hot_days: int = about("The days that it calls hot.")
    precision: float | None = about("The share of those that are among the days given.")
    recall: float | None = about("The share of the days given that it calls hot.")


@strawberry.type
class HotnessQuery:
    @resolver("Each day's share and verdict, for a list of terms or any other subject.")
    async def hotness(
        self,
        info: Info,
        terms: Terms = None,
        subject: Annotated[Subject | None, argument("In place of `terms`.")] = None,
        collection: Within = None,
        metric: Annotated[
            model.Metric | None, argument("By default a stored topic's metric, else CALIBRATED.")
        ] = None,
        window: Annotated[
            int | None,
            argument(f"Days of history; by default a stored topic's, else {model.WINDOW}."),
        ] = None,
        counting: Counted = None,
    ) -> list[TopicDay]:
        asked = await info.context.read(
            question, collection, subject, counting, terms, model.Rules()
        )
        metric = metric or asked.metric
        window = asked.window if window is None else checked_window(window)
        return days_of(
            await info.context.read(
                Attention, asked.calendar, asked.subject, asked.rules, metric, window
            )
        )

    @resolver("The entities, themes and stories that are hot in the latest news, hottest first.")
    async def hot_now(
        self,
        info: Info,
        collection: Within = None,
        categories: Categories = None,
        fading: Annotated[bool, argument("Also list those that are past their peak.")] = False,
        sagas: Annotated[bool, argument("Also list sagas.")] = False,
    ) -> list[Heat]:
        chosen = await info.context.read(collection_named, collection)
        rows = await info.context.read(
            hotness.hot_now, chosen.name, category_values(categories), fading
        )
        return each(Heat, [row for row in rows if sagas or not row["sagaId"]])

    @resolver("Every metric at each of some windows and van-ratios.")
    async def sweep(
        self,
        info: Info,
        subject: Measured,
        collection: Within = None,
        windows: Annotated[list[int], argument("In days.")] = hotness_sweep.WINDOWS,
        van_ratios: Annotated[
            list[float], argument("Title weights over summary weights.")
        ] = hotness_sweep.VAN_RATIOS,
        hot_days: Annotated[list[date] | None, argument("The days that were truly hot.")] = None,
        counting: Counted = None,
    ) -> list[SweepResult]:
        if len(windows) * len(van_ratios) > _MOST_SETTINGS or min(van_ratios, default=0) < 0:
            raise InputError(
                f"A sweep has at most {_MOST_SETTINGS} settings, and none is negative."
            )
        asked = await info.context.read(question, collection, subject, counting, base=model.Rules())
        grid = list(map(checked_window, windows)), van_ratios
        rows = await info.context.read(
            hotness_sweep.sweep, asked.calendar, asked.subject, asked.rules, *grid, hot_days
        )
        return each(SweepResult, rows)
