"""Fit the classifier to labelled pairs."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.special import expit
from sklearn.neural_network import MLPClassifier

from storyline.analytics.sagas.candidates import Candidates
from storyline.analytics.sagas.classifier import Classifier
from storyline.analytics.sagas.features import Features
from storyline.analytics.sagas.grouping import Decide
from storyline.analytics.text.chain_vectors import Floats, Indices
from training.sagas.examples import Examples

NETWORKS, UNITS, EPOCHS = 3, 24, 18
TOPIC_WEIGHT = 0.03  # of a pair with no label, which is taken for a no
# A wrong join is never undone, while a missed one comes up again. So a no weighs more than a yes,
# by the smaller saga's articles to this power.
CAUTION = 0.1
ACROSS_LANGUAGES = 0.6  # the weight of a no between languages, where the labels miss more


def by_cosine(pairs: Candidates) -> Floats:
    """A first rule, which yields the pairs that the first classifier learns from."""
    known = Features(*pairs.features.T)
    return expit(20 * np.where(known.same_language, known.terms - 0.4, known.meaning - 0.7))


def fit(examples: Iterable[Examples], without_fold: int | None = None) -> Classifier:
    """Several small networks, whose mean log odds are stored as one wider network."""
    features, targets, weights, folds = map(np.concatenate, zip(*examples, strict=True))
    features, targets, weights = (c[folds != without_fold] for c in (features, targets, weights))
    weights = np.where(np.isnan(targets), weights * TOPIC_WEIGHT, weights)
    targets = np.nan_to_num(targets)
    low, high = np.quantile(features, [0.0005, 0.9995], axis=0)
    features = features.clip(low, high)
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-6
    # A target between 0 and 1 is a yes and a no, which share the row's weight.
    about = Features(*features.T)
    cost = np.where(about.same_language, np.exp(CAUTION * about.smaller_size), ACROSS_LANGUAGES)
    split = np.concatenate([weights * cost * (1 - targets), weights * targets]) / weights.mean()
    used = np.flatnonzero(split)
    rows = ((features - mean) / spread)[used % len(features)]
    networks = [
        MLPClassifier(
            (UNITS,),
            alpha=0.3,
            batch_size=512,
            learning_rate_init=0.004,
            max_iter=EPOCHS,
            random_state=seed,
        ).fit(rows, used >= len(features), split[used])
        for seed in range(NETWORKS)
    ]
    hidden = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    parts = (
        low,
        high,
        hidden,
        np.hstack([network.intercepts_[0] for network in networks]) - mean @ hidden,
        np.hstack([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        np.mean([network.intercepts_[1] for network in networks]),
    )
    return Classifier(*(np.asarray(part, np.float32) for part in parts))


def crossed(classifiers: Sequence[Classifier], folds: Indices) -> Decide:
    """Judge each pair with the classifier that was fitted without its fold."""
    return lambda pairs: np.choose(folds[pairs.smaller], [each(pairs) for each in classifiers])
