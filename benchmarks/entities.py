"""Recognition and sentiment against spaCy's en_core_web_sm and VADER, in one run on one core.

    python -m benchmarks.entities DATA [--peer en_core_web_sm] [--articles 5000]

The peers are optional, and one that is not installed is left out. `--articles 0` skips the timing.
"""

import argparse
import re
import time
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from importlib.util import find_spec
from itertools import repeat
from pathlib import Path
from typing import Any

from sklearn.metrics import f1_score
from threadpoolctl import threadpool_limits

from storyline.analytics.entities import Registry, recognise, resolve
from storyline.analytics.entities.credits import without_credits
from storyline.analytics.entities.names import bare_name
from storyline.analytics.entities.pipelines import TYPES, Occurrence, find_names, load_pipeline
from storyline.analytics.entities.sentiment import sentiments
from storyline.errors import InputError
from storyline.ingest import ReadOptions, read
from storyline.model import Article, EntityType
from training.entities.texts import HELD_OUT_MONTH, read_lines
from training.sentiment_sets import among_names, newsmtsc

Named = tuple[int, str, EntityType]  # the sentence's number, the name and its type


def title_case(text: str) -> str:
    """A capital on every word of four letters or more."""
    return re.sub(r"\b[a-z](?=[a-zA-Z]{3})", lambda match: match[0].upper(), text)


def f1(found: Iterable[Named], true: Iterable[Named]) -> float:
    """F1 of each sentence's distinct (name, type), for people, organisations and places.

    A leading "the" and a closing "'s" are ignored, since en_core_web_sm is trained to include them.
    """
    ours, theirs = (
        {(n, bare_name(text), type) for n, text, type in names if type is not EntityType.OTHER}
        for names in (found, true)
    )
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def named(texts: Sequence[str], found: Iterable[Iterable[Occurrence]]) -> list[Named]:
    return [(n, texts[n][a:b], type) for n, names in enumerate(found) for a, b, type in names]


def recognised(texts: Sequence[str]) -> list[Named]:
    """The mentions that an export would give, with each text an article in no story."""
    articles = [Article("", None, text, "", None, datetime.now(UTC)) for text in texts]
    known = Registry()
    resolved = (resolve([mentions], known)[0] for mentions in recognise(articles))
    return [(n, m.text, m.type) for n, found in enumerate(resolved) for m in found if m.entity]


def hyphenated(names: Iterable[Named]) -> list[Named]:
    return [name for name in names if "-" in name[1]]


def recognition_scores(
    texts: Sequence[str], labels: Sequence[list[Occurrence]], peer: str | None
) -> dict[str, float]:
    true, kept = named(texts, labels), recognised(texts)
    uncredited = map(without_credits, texts, labels, repeat(None), repeat(False))
    scores = {
        "Storyline's tagger": f1(named(texts, find_names(texts)), true),
        # The set labels "(Reuters)" and photographers as names, so leaving them out costs recall.
        "  less bylines and credits": f1(kept, true),
        "  and the labels less them too": f1(kept, named(texts, uncredited)),
        "  hyphenated names alone": f1(hyphenated(kept), hyphenated(true)),
    }
    if peer:
        scores[Path(peer).name] = f1(named(texts, find_names(texts, peer)), true)
    return scores


def report_recognition(data: Path, peer: str | None) -> None:
    rows = list(read_lines(data / "entities/news-2020.jsonl"))
    texts = [row["text"] for row in rows]
    labels = [[Occurrence(a, b, TYPES[label]) for a, b, label in row["entities"]] for row in rows]
    written = recognition_scores(texts, labels, peer)
    titled = recognition_scores(list(map(title_case, texts)), labels, peer)
    print(f"{'Entity F1 on news-2020':<36}as written  Title Case")
    for name, score in written.items():
        print(f"{name:<36}{score:>10.3f}{titled[name]:>12.3f}")


def report_sentiment(data: Path, vader: Any) -> None:
    targets = list(newsmtsc(data / "sentiment/newsmtsc-dev.jsonl"))
    spans = among_names(targets)
    scores = sentiments([target.text for target in targets], spans)
    rows = zip(targets, spans, scores, strict=True)
    models = {"Storyline": [score[found.index(target.span)] for target, found, score in rows]}
    if vader:
        models["VADER"] = [vader.polarity_scores(target.text)["compound"] for target in targets]
    print("\nSentiment on newsmtsc-dev, neutral within 0.05 of zero: macro F1")
    for name, values in models.items():
        guesses = [(value >= 0.05) - (value <= -0.05) for value in values]
        print(
            f"{name:<36}{f1_score([t.polarity for t in targets], guesses, average='macro'):>10.3f}"
        )


def report_speed(data: Path, count: int, peer: str | None, vader: Any) -> None:
    month = read(str(data / f"stream-2023/{HELD_OUT_MONTH}.jsonl.gz"), ReadOptions()).articles
    warm_up, articles = month[-20:], month[:count]

    def texts(batch: Sequence[Article]) -> list[str]:
        return [text for article in batch for text in (article.title, article.summary)]

    work: dict[str, Callable[[Sequence[Article]], object]] = {
        "Storyline, with sentiment": recognise
    }
    if peer:  # at its fastest: only the components that find names
        work[f"{Path(peer).name}, names only"] = lambda batch: list(find_names(texts(batch), peer))
    if vader:
        work["VADER"] = lambda batch: list(map(vader.polarity_scores, texts(batch)))
    print(f"\nArticles a CPU-second, on {len(articles):,} feed items")
    for name, run in work.items():
        run(warm_up)
        began = time.process_time()
        run(articles)
        print(f"{name:<36}{len(articles) / (time.process_time() - began):>10,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure recognition and sentiment.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", default="en_core_web_sm", help="a spaCy pipeline or its folder")
    parser.add_argument("--articles", type=int, default=5000, help="how many to time")
    arguments = parser.parse_args()

    peer, vader = arguments.peer, None
    try:
        load_pipeline(peer)
    except InputError:
        print(f"Leaving out {peer}, which cannot be loaded.")
        peer = None
    if find_spec("vaderSentiment"):
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        vader = SentimentIntensityAnalyzer()
    else:
        print("Leaving out VADER, since vaderSentiment is not installed.")

    with threadpool_limits(1):
        report_recognition(arguments.data, peer)
        report_sentiment(arguments.data, vader)
        if arguments.articles:
            report_speed(arguments.data, arguments.articles, peer, vader)


if __name__ == "__main__":
    main()
