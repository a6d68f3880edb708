"""Give articles their categories. `training/categories.py` makes the weights."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from storyline.analytics.categories.sections import section_category
from storyline.analytics.text.embeddings import embed
from storyline.model import Article
from storyline.model.categories import Category

WEIGHTS = Path(__file__).with_name("weights.npz")
_SUMMARY_CHARACTERS = 200  # so that an outlet's long summaries make little difference

type Network = Mapping[str, NDArray[np.float32]]


def categorise(articles: Sequence[Article]) -> list[Category]:
    """Each article's section if its address names one, and otherwise what its text suggests."""
    filed = [section_category(article.url) for article in articles]
    unfiled = [article for article, category in zip(articles, filed, strict=True) if not category]
    predicted = iter(predict(_network(), features(unfiled)))
    return [category or next(predicted) for category in filed]


def features(articles: Sequence[Article]) -> NDArray[np.float32]:
    return embed([f"{a.title} {a.summary[:_SUMMARY_CHARACTERS]}" for a in articles])


def predict(network: Network, rows: NDArray[np.float32]) -> list[Category]:
    """A network with one hidden layer, whose outputs are in the order of `Category`."""
    hidden = np.maximum(rows @ network["hidden"] + network["hidden_bias"], 0)
    categories = list(Category)
    return [categories[i] for i in (hidden @ network["output"] + network["bias"]).argmax(axis=1)]


@cache
def _network() -> Network:
    with np.load(WEIGHTS) as file:
        return {name: weights.astype(np.float32) for name, weights in file.items()}
