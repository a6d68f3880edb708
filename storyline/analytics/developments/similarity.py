"""How alike the articles of one saga are, once what they all share is discounted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

import numpy as np
from numpy.typing import NDArray

from storyline.analytics.text.embeddings import embed, unit_vectors
from storyline.analytics.text.words import terms
from storyline.model import Article

type Floats = NDArray[np.float32]

LEDE_WORDS = 25
LEDE_WEIGHT = 0.4  # of a term that is in the summary alone
# Articles on other subjects that are imagined beside the saga's. Without them, a saga of three
# articles would have everything that they share discounted.
PRIOR_ARTICLES, PRIOR_USES = 20, 1
FRESH_HOURS = 8  # the age at which an article half counts as the past
MEMORY = timedelta(days=3)
MEANING_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Text:
    """An article with its terms, and the embedding of its title."""

    article: Article
    title: tuple[str, ...]
    lede: tuple[str, ...]
    meaning: Floats


def texts_of(articles: Sequence[Article]) -> list[Text]:
    meanings = embed([article.title for article in articles])
    return [
        Text(a, tuple(terms(a.title, language)), tuple(terms(_lede(a), language)), meaning)
        for a, meaning in zip(articles, meanings, strict=True)
        for language in [a.language or "en"]
    ]


def _lede(article: Article) -> str:
    return " ".join(article.summary.split(maxsplit=LEDE_WORDS)[:LEDE_WORDS])


def similarities(texts: Sequence[Text], past: Sequence[Text] = ()) -> Floats:
    """For each pair of `texts`, how alike they are in what they add to the saga. All in time order.

    It mixes the cosines of their terms and of their embeddings. An article's terms weigh by their
    rarity in the saga's previous days, and its embedding is centred on those days' mean. So
    "earthquake" joins the first day's reports, and says nothing on the third. Articles in two
    languages share few terms, so their embeddings alone decide.
    """
    everything = [*past, *texts]
    hours = hours_of(everything)
    age = hours[len(past) :, None] - hours
    earlier = (age / FRESH_HOURS - 0.5).clip(0, 1) * (age < MEMORY / timedelta(hours=1))
    counts = earlier.sum(axis=1, keepdims=True) + PRIOR_ARTICLES

    weights = _term_weights(everything)
    rarity = np.log(counts / (earlier @ np.sign(weights) + PRIOR_USES))
    wording = unit_vectors(weights[len(past) :] * rarity)
    meanings = np.stack([text.meaning for text in everything])
    meanings = unit_vectors(meanings[len(past) :] - earlier @ meanings / counts)
    meaning = (meanings @ meanings.T).clip(0) ** 2

    languages = np.array([text.article.language or "en" for text in texts])
    mixed = (1 - MEANING_SHARE) * (wording @ wording.T) + MEANING_SHARE * meaning
    return np.asarray(np.where(languages[:, None] == languages, mixed, meaning))


def _term_weights(texts: Sequence[Text]) -> Floats:
    columns: dict[str, int] = {}
    rows = [dict.fromkeys(t.lede, LEDE_WEIGHT) | dict.fromkeys(t.title, 1.0) for t in texts]
    where = [columns.setdefault(term, len(columns)) for row in rows for term in row]
    weights = np.zeros((len(texts), len(columns)), np.float32)
    weights[np.repeat(np.arange(len(texts)), [len(row) for row in rows]), where] = [
        weight for row in rows for weight in row.values()
    ]
    return weights


def hours_of(texts: Sequence[Text]) -> Floats:
    """Each article's time, in hours after the first one's."""
    seconds = np.array([text.article.at.timestamp() for text in texts])
    return ((seconds - seconds[0]) / 3600).astype(np.float32)
