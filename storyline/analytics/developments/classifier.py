"""The learned decision: whether an article reports the event that its cluster's headline states."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from storyline.analytics.developments.similarity import Floats, Text, hours_of
from storyline.analytics.developments.titles import foretells, looks_ahead

WEIGHTS = Path(__file__).with_name("weights.json")
CORE = 5  # the best titles, which stand for the event


def features(texts: Sequence[Text], alike: Floats, ranked: Sequence[int]) -> dict[str, Floats]:
    """A value for each text. `ranked` are the rows of the possible headlines, the best first."""
    core, best = list(ranked[:CORE]), ranked[0]
    others = np.arange(len(texts))[:, None] != core
    likeness = (alike[:, core] * others).sum(axis=1) / others.sum(axis=1).clip(1)
    uses = Counter(term for row in core for term in {*texts[row].title, *texts[row].lede})
    familiar = {term for term, count in uses.items() if count > 1}
    title_terms = [set(text.title) for text in texts]
    hours = hours_of(texts)
    titles = [text.article.title for text in texts]
    columns = {
        "bias": np.ones(len(texts)),
        "like_headline": alike[best],
        "like_core": likeness,
        "core_cohesion": np.full(len(texts), likeness[core].mean()),
        "familiar_terms": [len(familiar & its) / (len(its) or 1) for its in title_terms],
        "hours_before": np.log1p((hours[best] - hours).clip(0)),
        "hours_after": np.log1p((hours - hours[best]).clip(0)),
        "looks_ahead": [looks_ahead(title) for title in titles],
        "foretells": [foretells(title, titles[best]) for title in titles],
    }
    return {name: np.asarray(column, np.float32) for name, column in columns.items()}


def report_odds(columns: dict[str, Floats]) -> Floats:
    """The log-odds that each article is a report, by the weights of `training/developments.py`."""
    return np.asarray(sum(weight * columns[name] for name, weight in _weights().items()))


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text("utf-8")))
