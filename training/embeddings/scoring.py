"""Score the shipped table across languages: `python -m training.embeddings.scoring DATA`."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from storyline.analytics.text.embeddings import embed
from storyline.analytics.text.languages import language_of
from training.embeddings.sentences import feed_items, saga_labels

type Labelled = dict[str, tuple[list[str], list[str]]]


def saga_texts(data: Path) -> Labelled:
    """For English and Polish, each labelled article's title and summary, and its saga."""
    saga_of = saga_labels(data, "stream-wide")
    items = feed_items(data / "stream-wide" / "2023-08.jsonl.gz")
    found: Labelled = {"en": ([], []), "pl": ([], [])}
    for article in {item.url: item for item in items if item.url in saga_of}.values():
        if (language := language_of(article)) in found:
            found[language][0].append(f"{article.title} {article.summary}")
            found[language][1].append(saga_of[article.url])
    return found


def nearest_saga(labelled: Labelled, vectors: Callable[[Sequence[str]], NDArray]) -> float:
    """The share of Polish articles whose nearest English saga centroid is that of their saga.

    Each language's mean is subtracted first. Sagas with no English article are left out.
    """
    english, polish = (normalize(vectors(labelled[language][0])) for language in ("en", "pl"))
    english_sagas, polish_sagas = (np.array(labelled[language][1]) for language in ("en", "pl"))
    english, polish = english - english.mean(axis=0), polish - polish.mean(axis=0)
    sagas = np.unique(english_sagas)
    centroids = normalize([english[english_sagas == saga].mean(axis=0) for saga in sagas])
    right = sagas[(polish @ centroids.T).argmax(axis=1)] == polish_sagas
    return float(right[np.isin(polish_sagas, sagas)].mean())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds stream-wide/ and sagas/")
    share = nearest_saga(saga_texts(parser.parse_args().data), embed)
    print(f"Polish articles whose nearest English saga is theirs: {share:.3f}")
