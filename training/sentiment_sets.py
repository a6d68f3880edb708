"""The sets of sentences that are labelled with sentiment toward a named target."""

import ast
import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from storyline.analytics.entities.pipelines import find_names
from training.entities.texts import read_lines


class Target(NamedTuple):
    text: str
    span: tuple[int, int]
    polarity: int  # -1, 0 or 1
    document: str


def newsmtsc(path: Path) -> Iterator[Target]:
    for row in read_lines(path):
        document = "_".join(row["primary_gid"].split("_")[:3])
        for target in row["targets"]:
            polarity = int(target["polarity"]) // 2 - 2
            span = target["from"], target["to"]
            yield Target(row["sentence_normalized"], span, polarity, document)


def sentfin(path: Path) -> Iterator[Target]:
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            try:
                decisions = ast.literal_eval(row["Decisions"])
            except SyntaxError, ValueError:  # a few names hold an unescaped quote
                continue
            for name, decision in decisions.items():
                if (start := row["Title"].find(name)) >= 0:
                    polarity = ("negative", "neutral", "positive").index(decision) - 1
                    yield Target(row["Title"], (start, start + len(name)), polarity, row["Title"])


def among_names(targets: Sequence[Target]) -> list[list[tuple[int, int]]]:
    """Each target's span among those of the other names in its text, as in `recognise`."""
    found = find_names(target.text for target in targets)
    return [
        sorted([t.span, *(n[:2] for n in names if n.end <= t.span[0] or n.start >= t.span[1])])
        for t, names in zip(targets, found, strict=True)
    ]
