"""Train the category classifier on the sections in articles' addresses, and score it.

    python -m training.categories DATA

It sees only the text. Each outlet is scored by a network that saw none of that outlet's articles.
"""

import argparse
import random
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import classification_report
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

from storyline.analytics.categories.classifier import WEIGHTS, Network, features, predict
from storyline.analytics.categories.sections import section_category, sections
from storyline.ingest import ReadOptions, read
from storyline.model import Article
from storyline.model.categories import Category

FILES = [
    *(f"stream-2023/2023-{month:02}.jsonl.gz" for month in (1, 3, 5, 7, 9)),
    "stream-wide/2023-08.jsonl.gz",
]
MOST_EACH = 1500  # articles of one outlet in one category; half as many for world, which all have
SCALE = 16  # brings the parts of a unit vector to about 1

# Sections that say where. They are too loose to settle an article's category, but on the whole
# they teach wars and diplomacy on one side, and crime, accidents and local news on the other.
PLACES = {
    Category.WORLD: "world world-news international swiat zagranica europe asia middleeast africa "
    "americas konflikty-zbrojne raport-ukraina-rosja",
    Category.GENERAL: "us uk-news nation tvnwarszawa krakow pomorze poznan bialystok lodz wroclaw "
    "katowice malopolskie mazowieckie slaskie pomorskie przestepczosc wypadki",
    Category.POLITICS: "wybory-parlamentarne-2023 raport-wybory-parlamentarne-2023 campaign house "
    "senate administration",
}


def label(article: Article) -> Category | None:
    path = set(sections(article.url))
    by_place = (category for category, names in PLACES.items() if path.intersection(names.split()))
    return section_category(article.url) or next(by_place, None)


def sample(articles: list[Article]) -> list[tuple[Article, Category]]:
    groups = defaultdict(list)
    for article in {article.id: article for article in articles}.values():
        if category := label(article):
            groups[article.outlet, category].append((article, category))
    chance = random.Random(0)
    return [
        row
        for (_, category), rows in groups.items()
        for row in chance.sample(rows, min(len(rows), MOST_EACH // (1 + (category == "world"))))
    ]


def train(rows: np.ndarray, labels: np.ndarray) -> Network:
    order = list(Category)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = MLPClassifier((128,), alpha=0.3, max_iter=8, random_state=0)
        model.fit(SCALE * rows, [order.index(each) for each in labels])
    return {
        "hidden": SCALE * model.coefs_[0],
        "hidden_bias": model.intercepts_[0],
        "output": model.coefs_[1],
        "bias": model.intercepts_[1],
    }


def main(articles: list[Article]) -> None:
    chosen, labels = zip(*sample(articles), strict=True)
    rows, labels = features(chosen), np.array(labels)
    # A publisher's sites, such as tvn24.pl and eurosport.tvn24.pl, stay in one fold.
    outlets = np.array([max(article.outlet.split("."), key=len) for article in chosen])
    outlets[np.char.startswith(outlets, "eurosport")] = "tvn24"
    predicted = labels.copy()
    for seen, unseen in GroupKFold(5).split(rows, groups=outlets):
        predicted[unseen] = predict(train(rows[seen], labels[seen]), rows[unseen])
    print(f"{len(labels):,} articles of {len(set(outlets))} outlets")
    print(classification_report(labels, predicted))
    polish = np.array([article.outlet.endswith(".pl") for article in chosen])
    for name, part in ("Polish", polish), ("other", ~polish):
        print(f"Accuracy on {name} outlets: {np.mean((labels == predicted)[part]):.2f}")
    weights = train(rows, labels)
    np.savez_compressed(WEIGHTS, **{name: w.astype(np.float16) for name, w in weights.items()})


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    data = arguments.parse_args().data
    main([article for file in FILES for article in read(str(data / file), ReadOptions()).articles])
