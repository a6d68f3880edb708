"""A subject's days in GraphQL, with their episodes and the stories behind them."""

from collections.abc import Sequence
from datetime import date

import strawberry

from storyline import model
from storyline.analytics.hotness import drivers, episodes
from storyline.api.execution.context import Info, in_thread
from storyline.api.schema.fields import about, build, present, resolver
from storyline.api.schema.stories.articles import load_chain
from storyline.api.schema.stories.chains import Chain
from storyline.api.schema.stories.developments import Development, load_development
from storyline.services.hotness import Attention


@strawberry.type
class _Behind:
    article_count: int = about("Its articles on the subject then.")
    story: strawberry.Private[str]
    articles: strawberry.Private[Sequence[str]]
    day: strawberry.Private[date]
    attention: strawberry.Private[Attention]

    @resolver("A title of its articles of that day, or of an episode's peak; null if it had none.")
    async def headline(self) -> str | None:
        return await in_thread(self.attention.headline, self.day, self.articles)


@strawberry.type(description="A chain behind a day or an episode.")
class Driver(_Behind):
    @resolver("The chain. Its headline is for its whole life, and may be from a later day.")
    async def chain(self, info: Info) -> Chain:
        return present(await load_chain(info, self.story))


@strawberry.type(description="A development behind a day.")
class DevelopmentDriver(_Behind):
    @resolver("The development.")
    async def development(self, info: Info) -> Development:
        return present(await load_development(info, self.story))


def _behind[T: _Behind](
    kind: type[T], found: list[drivers.Driver], attention: Attention, day: date
) -> list[T]:
    return [
        kind(
            article_count=len(each.articles),
            story=each.id,
            articles=each.articles,
            day=day,
            attention=attention,
        )
        for each in found
    ]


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
        found = await in_thread(self.attention.drivers, self.episode.days)
        return _behind(Driver, found, self.attention, self.peak_day)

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
    peak: bool = about("Whether it stands out from the days around it. An episode may have many.")
    derived: bool = about("Whether it is hot as a follow-up to an earlier episode.")
    unfinished: bool = about("Whether more of the day's news is still to come.")
    metric: model.Metric = about("The metric that set the limit.")
    window: int = about("The days of history that the metric used.")
    rule: str | None = about("How the subject's terms were matched; null if it has none.")
    attention: strawberry.Private[Attention]

    @resolver("A title from that day, which states what had most of its articles.")
    async def headline(self) -> str | None:
        return await in_thread(self.attention.headline, self.day)

    @resolver("The three chains with most of its articles.")
    async def drivers(self) -> list[Driver]:
        found = await in_thread(self.attention.drivers, [self.day])
        return _behind(Driver, found, self.attention, self.day)

    @resolver("The three developments with most of its articles.")
    async def developments(self) -> list[DevelopmentDriver]:
        found = await in_thread(self.attention.developments, self.day)
        return _behind(DevelopmentDriver, found, self.attention, self.day)

    @resolver("On a hot day, its episode.")
    def episode(self) -> Episode | None:
        episode = self.attention.episode_of.get(self.day)
        return _episode(self.attention, episode) if episode else None


def days_of(attention: Attention) -> list[TopicDay]:
    settings = {"metric": attention.metric, "window": attention.window, "rule": attention.rule}
    shared = settings | {"attention": attention}
    return [build(TopicDay, row | shared) for row in attention.rows()]


def episodes_of(attention: Attention) -> list[Episode]:
    return [_episode(attention, episode) for episode in attention.episodes]
