"""Find the articles that are instalments of a recurring column."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from datetime import datetime

import numpy as np

from storyline.analytics.text.kinds import INSTALMENTS, recurs, series_of
from storyline.graph import articles
from storyline.graph.connection import Run
from storyline.graph.values import moment, seconds
from storyline.ingest import Reading
from storyline.model import Article, Kind


def unmarked(
    run: Run, collection: str, fresh: Mapping[str, Article], foreseen: Container[int]
) -> set[str]:
    """The articles, fresh or stored, that prove to be instalments and are not marked so yet."""
    series = {id: series_of(article) for id, article in fresh.items()}
    members: defaultdict[str, dict[str, tuple[datetime, Kind]]] = defaultdict(dict)
    keys = set(filter(None, series.values()))
    for key, id, at, kind in articles.instalments(run, collection, keys):
        if id not in fresh:
            members[key][id] = at, kind
    for id, article in fresh.items():
        if series_key := series[id]:
            members[series_key][id] = article.at, article.kind
    return {
        id
        for key, instalments in members.items()
        if hash((collection, key)) in foreseen
        or (len(instalments) > 1 and recurs(at for at, _ in instalments.values()))
        for id, (_, kind) in instalments.items()
        if kind not in (Kind.RECURRING, Kind.DIGEST, Kind.LIVE)
    }


def foresee(readings: Iterable[Reading]) -> set[int]:
    """The series that recur within these readings, as hashes, for `unmarked`.

    A column that only showed itself in a later slice would have its earlier days tracked again.
    """
    rows = np.fromiter(
        (
            (hash((reading.collection, article.base_id)), hash(key), seconds(article.at))
            for reading in readings
            for article in reading.articles
            if (key := (reading.collection, series_of(article)))[1]
        ),
        np.dtype((np.int64, 3)),
    )
    rows = np.unique(rows, axis=0)
    # An article that was read under several titles or times is no sure evidence.
    rows = rows[_counts(rows[:, 0]) == 1]
    times = defaultdict(list)
    for _, series, at in rows[_counts(rows[:, 1]) >= INSTALMENTS].tolist():
        times[series].append(at)
    return {series for series, its in times.items() if recurs(map(moment, its))}


def _counts(values: np.ndarray) -> np.ndarray:
    """How often each one occurs."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[places]
