"""The tracker, and a whole ingest, against BERTopic's clustering of the same month."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.harness import Cost
from storyline.analytics.text.kinds import kind_of
from storyline.ingest import ReadOptions, read
from storyline.model import Tracking
from training.tracker_replay import replay


def race(month: Path, ingest: Cost) -> Iterator[tuple[str, ...]]:
    articles = read(str(month), ReadOptions()).articles
    start = time.perf_counter()
    replay([replace(article, kind=kind_of(article)) for article in articles], Tracking())
    seconds = {"the tracker": time.perf_counter() - start, "`storyline ingest`": ingest.seconds}

    # Its import and its model's download are not timed.
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    model = BERTopic(embedding_model=SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2"))
    start = time.perf_counter()
    model.fit_transform([f"{article.title} {article.summary}" for article in articles])
    peer = seconds["BERTopic with its defaults"] = time.perf_counter() - start
    for label, taken in seconds.items():
        yield label, f"{taken:.1f} s", f"{peer / taken:.1f}x"
