"""Train the model of sentiment toward a name, and write its weights.

    python -m training.sentiment DATA en_core_web_lg -o sentiment.npz [--validate]

It learns from NewsMTSC's training set (Hamborg and Donnay) and SEntFiN (Sinha and others). A word's
features are its vector (Explosion, CC0), its WordLlama embedding and its VADER valence. The model
is linear, so they fold into one small table, and none of them is needed at run time.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from storyline.analytics.entities.features import folded, word_hash
from storyline.analytics.entities.sentiment import contexts
from storyline.analytics.text.embeddings import embed, unit_vectors
from training.sentiment_sets import Target, among_names, newsmtsc, sentfin

WORDS = 50_000
HEADLINE_WEIGHT = 0.25  # of a SEntFiN headline, against a NewsMTSC sentence
REGULARISATION = 10


def word_features(words: Sequence[str], vocab: Any) -> NDArray[np.float32]:
    lexicon = SentimentIntensityAnalyzer().lexicon
    valence = np.array([[lexicon.get(word, 0)] for word in words])
    vectors = unit_vectors(np.array([vocab.get_vector(word) for word in words]))
    parts = [vectors, embed(words)[:, :128] * 0.6, valence.clip(0) * 0.3, valence.clip(max=0) * 0.3]
    return np.hstack(parts, dtype=np.float32)


def design(targets: Sequence[Target], vocab: Any) -> tuple[NDArray[np.float32], list[str]]:
    """For each target, its words' features summed in each view; and the words that were met."""
    spans = among_names(targets)
    vocabulary, name, word, views = contexts([target.text for target in targets], spans)
    firsts = np.cumsum([0, *map(len, spans)])
    rows = firsts[:-1] + [found.index(t.span) for t, found in zip(targets, spans, strict=True)]
    features, shape = word_features(vocabulary, vocab), (firsts[-1], len(vocabulary))
    sums = [csr_array((view, (name, word)), shape)[rows] @ features for view in views.T]
    return np.hstack(sums), vocabulary


def fit(features: NDArray[Any], polarity: NDArray[Any], weight: NDArray[Any]) -> LogisticRegression:
    mean = features.mean(0)  # centred features converge much sooner
    model = LogisticRegression(
        alpha=REGULARISATION, class_weight="balanced", max_iter=200, tol=3e-4
    )
    model.fit(features - mean, polarity, weight)
    model.intercept_ -= model.coef_ @ mean
    return model


def save(model: LogisticRegression, met: Sequence[str], vocab: Any, path: Path) -> None:
    common = (folded(vocab.strings[key]) for key in vocab.vectors.key2row)
    words = list(dict.fromkeys([*met, *filter(str.isalpha, common)]))[:WORDS]
    by_hash = dict(sorted(({word_hash(word): word for word in words} | {0: ""}).items()))
    features = word_features(list(by_hash.values()), vocab)
    against_neutral = (model.coef_[[0, 2]] - model.coef_[1]).reshape(2, -1, features.shape[1])
    table = np.einsum("wf,cvf->wvc", features, against_neutral, optimize=True)
    step = np.float32(np.abs(table).max() / 127)
    np.savez_compressed(
        path,
        hashes=np.array(list(by_hash), np.uint32),
        table=(table / step).round().astype(np.int8),
        step=step,
        bias=(model.intercept_[[0, 2]] - model.intercept_[1]).astype(np.float32),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the sentiment model.")
    parser.add_argument("data", type=Path)
    parser.add_argument("vectors", help="a spaCy pipeline with word vectors, or its folder")
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--validate", action="store_true", help="cross-validate by document first")
    arguments = parser.parse_args()

    vocab = spacy.load(arguments.vectors, enable=["tok2vec"]).vocab
    news = list(newsmtsc(arguments.data / "sentiment/newsmtsc-train.jsonl"))
    targets = [*news, *sentfin(arguments.data / "sentiment/sentfin.csv")]
    features, met = design(targets, vocab)
    polarity = np.array([target.polarity for target in targets])
    is_news = np.arange(len(targets)) < len(news)
    weight = np.where(is_news, 1, HEADLINE_WEIGHT)
    if arguments.validate:
        guess = np.zeros_like(polarity)
        for seen, unseen in GroupKFold(4).split(features, groups=[t.document for t in targets]):
            model = fit(features[seen], polarity[seen], weight[seen])
            guess[unseen] = model.predict(features[unseen])
        for name, rows in {"NewsMTSC": is_news, "SEntFiN": ~is_news}.items():
            print(f"{name}: macro F1 {f1_score(polarity[rows], guess[rows], average='macro'):.3f}")
    save(fit(features, polarity, weight), met, vocab, arguments.output)


if __name__ == "__main__":
    main()
