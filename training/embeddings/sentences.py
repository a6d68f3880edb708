"""The news sentences that the embedding table is fitted on."""

import csv
import gzip
import json
import random
from datetime import datetime
from pathlib import Path

from storyline.analytics.text.languages import language_of
from storyline.model import Article

ENGLISH_MONTHS = ("01", "03", "05", "07")
SUMMARY_WORDS = 18


def sentences(data: Path) -> dict[str, list[str]]:
    """Distinct titles and openings of summaries, in English and in Polish.

    No article of a labelled saga is among them, so every saga can be used for scoring.
    """
    in_sagas = saga_labels(data, "stream-wide") | saga_labels(data, "stream-2023")
    paths = [data / "stream-2023" / f"2023-{month}.jsonl.gz" for month in ENGLISH_MONTHS]
    english = [article for path in paths for article in feed_items(path)]
    polish = []
    for article in feed_items(data / "stream-wide" / "2023-08.jsonl.gz"):
        (polish if language_of(article) == "pl" else english).append(article)

    def distinct(articles: list[Article]) -> list[str]:
        unlabelled = [article for article in articles if article.url not in in_sagas]
        openings = [" ".join(a.summary.split()[:SUMMARY_WORDS]) for a in unlabelled]
        texts = {article.title for article in unlabelled} | set(openings)
        kept = sorted(text for text in texts if len(text.split()) > 3 and "http" not in text)
        return random.Random(0).sample(kept, len(kept))

    return {"en": distinct(english), "pl": distinct(polish)}


def saga_labels(data: Path, stream: str) -> dict[str, str]:
    """The saga of each labelled URL."""
    with (data / "sagas" / f"{stream}.csv").open(encoding="utf-8", newline="") as file:
        return {row["url"]: row["saga"] for row in csv.DictReader(file)}


def feed_items(path: Path) -> list[Article]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    return [
        Article(row["url"], row["url"], row["title"], row["description"] or "", None, at)
        for row in rows
        if (at := datetime.fromisoformat(row["published"]))
    ]
