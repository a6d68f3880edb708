"""Reading the data folder's JSON Lines files."""

import csv
import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

LABELLED = "entities/model-labelled-60k.jsonl.gz"
HELD_OUT_MONTH = "2023-08"  # adds no labels and no word counts
CAPITALISED = re.compile(r"\b[A-Z]\w+")
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z“])")


def read_lines(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rb") if path.suffix == ".gz" else path.open("rb") as file:
        yield from map(json.loads, file)


def stream_items(data: Path) -> Iterator[tuple[str, str]]:
    """The title and summary of each item of the stream, but for the held-out month."""
    for path in sorted((data / "stream-2023").glob("*.jsonl.gz")):
        if not path.name.startswith(HELD_OUT_MONTH):
            yield from ((row["title"], row["description"] or "") for row in read_lines(path))


def stream_sentences(data: Path) -> list[str]:
    """The stream's distinct headlines and whole sentences that are not in Title Case."""
    texts: dict[str, None] = {}
    for title, summary in stream_items(data):
        whole = [each for each in _SENTENCE_END.split(summary) if each.endswith((".", "?", "”"))]
        texts.update(dict.fromkeys([title, *whole]))
    return [
        text
        for text in texts
        if 30 < len(text) < 320 and len(CAPITALISED.findall(text)) < 0.55 * len(text.split())
    ]


def prose(data: Path) -> list[str]:
    """Sentences from the bodies of reports and from Wikipedia's Current Events."""
    reports = read_lines(data / "sentiment/newsmtsc-train.jsonl")
    texts = [row["sentence_normalized"] for row in reports]
    with (data / "stories/wikipedia.csv").open(encoding="utf-8", newline="") as file:
        texts += [
            each for row in csv.DictReader(file) for each in _SENTENCE_END.split(row["title"])
        ]
    return [text for text in dict.fromkeys(texts) if 30 < len(text) < 320]
