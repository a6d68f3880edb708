"""The news that the tracker learns from: training days of the story sets, and variations."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from storyline.analytics.text.kinds import kind_of
from storyline.analytics.text.languages import language_of
from storyline.ingest import ReadOptions, read
from storyline.model import Article, fingerprint
from training import story_sets

STREAM_LABELS = Path(__file__).with_name("tracker_stream_labels.txt")
SMALL_COLLECTIONS = 40


@dataclass(frozen=True)
class Course:
    """Labelled articles that are tracked as one collection."""

    name: str
    sources: frozenset[str]  # the sets that it was made from
    articles: tuple[Article, ...]
    stories: Mapping[str, str]
    folds: Mapping[str, int]  # 0 or 1, for cross-validation
    crosses_midnight: bool = False  # whether its labels follow a story from day to day
    weight: float = 1.0

    def only(self, keep: Callable[[Article], bool]) -> Course:
        return replace(self, articles=tuple(filter(keep, self.articles)))


def courses(data: Path) -> list[Course]:
    """Every course. No held-out row is in any of them."""
    dense, sparse, allsides = (training_days(data, name) for name in story_sets.SCORED)
    chance = random.Random(0)
    thinned = [
        replace(
            dense.only(lambda _, share=share: chance.random() < share),
            name=f"uci-dense, {share:.0%} of it",
            weight=1 / 3,
        )
        for share in (0.3, 0.1, 0.04)
    ]
    headlines = tuple(replace(article, summary="") for article in allsides.articles)
    bare = replace(allsides, name="allsides, headlines only", articles=headlines)
    feeds = stream(data)
    small = [_small_collection(feeds, chance) for _ in range(SMALL_COLLECTIONS)]
    return [dense, sparse, allsides, feeds, *thinned, bare, _mixed(dense, sparse, chance), *small]


def training_days(data: Path, name: str) -> Course:
    """The training blocks of a story set, which fall in the two folds by turns."""
    whole = story_sets.load(data, name)
    training = whole.training
    articles = tuple(article for article in whole.articles if article.id in training)
    folds = {id: block // 2 % 2 for id, block in whole.blocks.items()}
    return Course(name, frozenset({name}), articles, whole.stories, folds)


def stream(data: Path) -> Course:
    """Two days of general feeds, model-labelled.

    Most articles of a real stream are alone on their story, among others on the same subject. The
    public sets have nothing like it, and a scorer that learns from them alone joins whole subjects.
    """
    lines = STREAM_LABELS.read_text(encoding="utf-8").splitlines()
    story_of = {key: line for line in lines if not line.startswith("#") for key in line.split()}
    articles = tuple(a for a in month(data, "2023-04") if label_key(a.id) in story_of)
    stories = {article.id: story_of[label_key(article.id)] for article in articles}
    folds = {article.id: int(article.at.date() > date(2023, 4, 18)) for article in articles}
    return Course("stream", frozenset({"stream"}), articles, stories, folds, True, weight=2)


def label_key(article_id: str) -> str:
    return fingerprint(article_id, size=5)


def month(data: Path, name: str) -> list[Article]:
    """A month of `stream-2023`, such as "2023-02"."""
    return with_kinds(read(str(data / "stream-2023" / f"{name}.jsonl.gz"), ReadOptions()).articles)


def with_kinds(articles: Iterable[Article]) -> list[Article]:
    """One version of each article, with its kind and language marked."""
    distinct = {article.id: article for article in articles}
    return [replace(a, kind=kind_of(a), language=language_of(a)) for a in distinct.values()]


def _mixed(dense: Course, sparse: Course, chance: random.Random) -> Course:
    """A few large stories on each of twelve days of small ones, two months away from their own."""
    days = sorted({article.at for article in sparse.articles})[-12:]
    articles = [article for article in sparse.articles if article.at >= days[0]]
    stories, folds = dict(sparse.stories), dict(sparse.folds)
    fold_of_day = {article.at: sparse.folds[article.id] for article in articles}
    for day in days:
        fitting = [a for a in dense.articles if dense.folds[a.id] == fold_of_day[day]]
        chosen = chance.sample(sorted({dense.stories[a.id] for a in fitting}), 3)
        share = chance.choice([0.15, 0.4, 1])
        for article in fitting:
            if dense.stories[article.id] in chosen and chance.random() < share:
                copy = replace(article, id=f"{article.id} {day}", at=day)
                articles.append(copy)
                stories[copy.id], folds[copy.id] = dense.stories[article.id], fold_of_day[day]
    return Course("mixed", dense.sources | sparse.sources, tuple(articles), stories, folds)


def _small_collection(feeds: Course, chance: random.Random) -> Course:
    """What a few feeds would carry: a random part of some stories, more likely the larger ones."""
    drawn = chance.sample(feeds.articles, chance.choice([8, 20, 50, 120]))
    chosen = {feeds.stories[article.id] for article in drawn}
    share = chance.choice([0.2, 0.5, 1])
    small = feeds.only(lambda a: feeds.stories[a.id] in chosen and chance.random() < share)
    return replace(small, name="a small collection", weight=1.5 / SMALL_COLLECTIONS)
