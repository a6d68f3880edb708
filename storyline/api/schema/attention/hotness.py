"""Hotness in GraphQL: the days on which a subject had unusually much of the news."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated

import strawberry

from storyline import model
from storyline.analytics.hotness import episodes
from storyline.api.execution.context import Info, in_thread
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
from storyline.api.schema.entities.types import Entity, load_entity
from storyline.api.schema.fields import about, argument, build, each, present, resolver
from storyline.api.schema.stories.articles import load_chain
from storyline.api.schema.stories.chains import Chain
from storyline.api.schema.stories.themes import Theme, load_theme
from storyline.errors import InputError
from storyline.graph import hotness
from storyline.services import hotness_sweep
from storyline.services.hotness import Attention

_MOST_SETTINGS = 200  # windows × van-ratios in a sweep


@strawberry.type(description="A chain behind a hot day or an episode.")
class Driver:
    article_count: int = about("Its articles on the subject then.")
    chain_id: strawberry.Private[str]

    @resolver("The chain.")
    async def chain(self, info: Info) -> Chain:
        return present(await load_chain(info, self.chain_id))


async def _drivers(attention: Attention, days: Iterable[date]) -> list[Driver]:
    found = await in_thread(attention.drivers, days)
    return [Driver(article_count=count, chain_id=id) for id, count in found]


@strawberry.type(description="A run of hot days.")
class Episode:
    first_day: date = about("Its first hot day.")
    last_day: date = about("Its last hot day.")
    peak_day: date = about("The day with the highest share.")
    peak_share: float = about("That share.")
    episode: strawberry.Private[episodes.Episode]
    attention: strawberry.Private[Attention]

    @resolver(
        "The first episode of its series, if it follows another within six days that are not hot."
    )
    def origin(self) -> "Episode | None":
        return _episode(self.attention, self.episode.origin) if self.episode.origin else None

    @resolver("The three chains with most of its articles.")
    async def drivers(self) -> list[Driver]:
        return await _drivers(self.attention, self.episode.days)

    @resolver("Whether its main driver also drove its origin, or revives a chain that did.")
    async def same_story(self) -> bool | None:
        return await in_thread(self.attention.same_story, self.episode)


def _episode(attention: Attention, episode: episodes.Episode) -> Episode:
    return Episode(
        first_day=episode.days[0],
        last_day=episode.days[-1],
        peak_day=episode.peak.tally.day,
        peak_share=episode.peak.tally.share,
        episode=episode,
        attention=attention,
    )


@strawberry.type(
    description="A subject's day. A day with no news is missing from a list, not zero."
)
class TopicDay:
    day: date = about("In the collection's time zone.")
    count: int = about("Articles on the subject, from the outlets that count that day.")
    total: int = about("All articles from those outlets.")
    share: float = about("`count` over `total`.")
    limit: float | None = about("The share to exceed; null with too little history for a verdict.")
    hot: bool = about("Whether the share is over the limit.")
    derived: bool = about("Whether it is hot as a follow-up to an earlier episode.")
    unfinished: bool = about("Whether more of the day's news is still to come.")
    metric: model.Metric = about("The metric that set the limit.")
    window: int = about("The days of history that the metric used.")
    attention: strawberry.Private[Attention]

    @resolver("On a hot day, the three chains with most of its articles.")
    async def drivers(self) -> list[Driver]:
        return await _drivers(self.attention, [self.day]) if self.hot else []

    @resolver("On a hot day, its episode.")
    def episode(self) -> Episode | None:
        episode = self.attention.episode_of.get(self.day)
        return _episode(self.attention, episode) if episode else None


def days_of(attention: Attention) -> list[TopicDay]:
    shared = {"attention": attention, "metric": attention.metric, "window": attention.window}
    return [build(TopicDay, row | shared) for row in attention.rows()]


def episodes_of(attention: Attention) -> list[Episode]:
    return [_episode(attention, episode) for episode in attention.episodes]


@strawberry.type(description="An entity, theme or chain that is over its limit in the latest news.")
class Heat:
    name: str = about("Its name, label or headline.")
    day: date = about("The latest day, or the one before while that has under half as much news.")
    count: int = about("Its articles that day.")
    share: float = about("Their share of the day's news.")
    limit: float = about("Its CALIBRATED limit.")
    hotness: float = about("`share` over `limit`.")
    entity_id: strawberry.Private[str | None]
    theme_id: strawberry.Private[str | None]
    chain_id: strawberry.Private[str | None]

    @resolver("If it is an entity.")
    async def entity(self, info: Info) -> Entity | None:
        return await load_entity(info, self.entity_id)

    @resolver("If it is a theme.")
    async def theme(self, info: Info) -> Theme | None:
        return await load_theme(info, self.theme_id)

    @resolver("If it is a chain.")
    async def chain(self, info: Info) -> Chain | None:
        return await load_chain(info, self.chain_id)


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
        asked = await info.context.read(question, collection, subject, counting, terms)
        metric = metric or asked.metric
        window = asked.window if window is None else checked_window(window)
        return days_of(
            await info.context.read(
                Attention, asked.calendar, asked.subject, asked.rules, metric, window
            )
        )

    @resolver("The entities, themes and chains that are hot in the latest news, hottest first.")
    async def hot_now(self, info: Info, collection: Within = None) -> list[Heat]:
        chosen = await info.context.read(collection_named, collection)
        return each(Heat, await info.context.read(hotness.hot_now, chosen.name))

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
        asked = await info.context.read(question, collection, subject, counting)
        grid = list(map(checked_window, windows)), van_ratios
        rows = await info.context.read(
            hotness_sweep.sweep, asked.calendar, asked.subject, asked.rules, *grid, hot_days
        )
        return each(SweepResult, rows)
