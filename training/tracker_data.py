"""The news that the tracker learns from: training days of the story sets, and variations."""

import codecs
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from storyline.analytics.text.kinds import kind_of, recurs, series_of
from storyline.analytics.text.languages import language_of
from storyline.ingest import ReadOptions, read
from storyline.model import Article, Kind, fingerprint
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
    unknown = [
        _in_unknown_language(thinned[0], weight=0.2),
        _in_unknown_language(thinned[1], weight=0.3, cased=False),
        _in_unknown_language(bare, weight=0.3, cased=False),
        _in_unknown_language(feeds, weight=0.5),
    ]
    varied = [_like_events(feeds, chance), *thinned, bare, _mixed(dense, sparse, chance)]
    return [dense, sparse, allsides, feeds, *varied, *small, *unknown]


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
    return feed_file(data / "stream-2023" / f"{name}.jsonl.gz")


def feed_file(path: Path) -> list[Article]:
    return with_kinds(read(str(path), ReadOptions()).articles)


def with_kinds(articles: Iterable[Article]) -> list[Article]:
    """One version of each article, with its kind and language marked as `ingest` marks them."""
    distinct = {article.id: article for article in articles}
    marked = [replace(a, kind=kind_of(a), language=language_of(a)) for a in distinct.values()]
    times = defaultdict(list)
    for article in marked:
        times[series_of(article)].append(article.at)
    columns = {series for series in times if series and recurs(times[series])}
    return [
        replace(a, kind=Kind.RECURRING)
        if a.kind in (Kind.REPORT, Kind.OPINION) and series_of(a) in columns
        else a
        for a in marked
    ]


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


def _in_unknown_language(course: Course, weight: float, cased: bool = True) -> Course:
    """The course in ROT13, for which there are no stems, stop words or true embeddings."""

    def translated(text: str) -> str:
        return codecs.encode(text if cased else text.lower(), "rot13")

    articles = tuple(
        replace(a, title=translated(a.title), summary=translated(a.summary), language="xx")
        for a in course.articles
    )
    return replace(course, name=f"{course.name}, in ROT13", articles=articles, weight=weight)


def _like_events(course: Course, chance: random.Random) -> Course:
    """The course with part of each story made a like event, by changing its commonest names."""
    texts = {a.id: set(re.findall(r"\w+", f"{a.title} {a.summary}")) for a in course.articles}
    written = set[str]().union(*texts.values())
    names = {word for word in written if word.istitle() and word.lower() not in written}
    others = sorted(names)
    by_story = defaultdict(list)
    for article in course.articles:
        by_story[course.stories[article.id]].append(article)

    articles, stories = {a.id: a for a in course.articles}, dict(course.stories)
    for story, members in by_story.items():
        uses = Counter(word for a in members for word in sorted(texts[a.id] & names))
        if len(members) < 3 or not uses:
            continue
        swaps = {
            name: chance.choice(others) for name, _ in uses.most_common(chance.choice([4, 20]))
        }
        for a in chance.sample(members, chance.randint(1, len(members) // 2)):
            title, summary = (
                re.sub(r"\w+", lambda word, swaps=swaps: swaps.get(word[0], word[0]), text)
                for text in (a.title, a.summary)
            )
            articles[a.id] = replace(a, title=title, summary=summary)
            stories[a.id] = f"like {story}"
    changed = tuple(articles.values())
    return replace(course, name="like events", articles=changed, stories=stories, weight=1)
