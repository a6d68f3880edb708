"""Fit regression salience to judges' ranks, and cross-validate it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean, median

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr
from sklearn.linear_model import LassoLarsIC, LinearRegression, LogisticRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import StandardScaler

from storyline.analytics.salience.regression import squash
from storyline.errors import InputError
from storyline.model import Judgement, Regression

FEWEST_STORIES = 12
_FOLDS = 25
_PAIRS_PER_STORY = 20

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Examples:
    """Judged stories, one for each page that a story was judged on."""

    names: Sequence[str]  # of the features
    features: Array
    importance: Array  # 1 − rank / stories on the page
    pages: NDArray[np.str_]
    chains: NDArray[np.str_]

    def only(self, rows: NDArray[np.intp]) -> Examples:
        columns = self.features, self.importance, self.pages, self.chains
        return Examples(self.names, *(column[rows] for column in columns))  # type: ignore[arg-type]


Method = Callable[[Examples], Regression]


def importance(judgements: Sequence[Judgement]) -> dict[tuple[str, str], float]:
    """For each page and chain, 1 − the judges' median rank over the stories on the page."""
    sizes = Counter(page for page, _ in {(each.page, each.chain) for each in judgements})
    ranks = defaultdict(list)
    for each in judgements:
        if each.rank is None:
            continue
        if not 1 <= each.rank <= sizes[each.page]:
            raise InputError(
                f"Chain {each.chain} is ranked {each.rank:g}; its page has ranks 1 to "
                f"{sizes[each.page]}."
            )
        ranks[each.page, each.chain].append(each.rank)
    return {key: 1 - median(given) / sizes[key[0]] for key, given in ranks.items()}


def agreement(judgements: Sequence[Judgement]) -> float | None:
    """The mean of Spearman's correlation over each page's pairs of judges, if there are any."""
    sheets: defaultdict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for each in judgements:
        if each.rank is not None:
            sheets[each.page].setdefault(each.judge, {})[each.chain] = each.rank
    found = []
    for judges in sheets.values():
        for one, other in combinations(judges.values(), 2):
            a, b = ([ranks[chain] for chain in one if chain in other] for ranks in (one, other))
            if len(set(a)) > 1 and len(set(b)) > 1:
                found.append(float(spearmanr(a, b).statistic))
    return fmean(found) if found else None


def lasso(examples: Examples) -> Regression:
    """LassoLars on importance, with its penalty chosen by Akaike's criterion."""
    scaler = StandardScaler().fit(examples.features)
    x, y = scaler.transform(examples.features), examples.importance
    residuals = y - LinearRegression().fit(x, y).predict(x)
    noise = np.var(residuals) * len(y) / max(len(y) - x.shape[1] - 1, 1)
    model = LassoLarsIC(noise_variance=max(noise, 1e-9)).fit(x, y)
    return _unscaled(examples, scaler, model.coef_, model.intercept_)


def pairwise(examples: Examples) -> Regression:
    """Logistic regression on which of two stories of a page ranks higher, scaled to importance."""
    scaler = StandardScaler().fit(examples.features)
    x, y = scaler.transform(examples.features), examples.importance
    rng = np.random.default_rng(0)
    pairs = []
    for page in np.unique(examples.pages):
        rows = np.flatnonzero(examples.pages == page)
        for i in rows:
            pairs += [(i, j) for j in rng.permutation(rows[y[rows] < y[i]])[:_PAIRS_PER_STORY]]
    if not pairs:
        raise InputError("No page has two stories with different ranks; rank some more.")
    differences = np.array([x[i] - x[j] for i, j in pairs])
    labels = np.repeat([1, 0], len(pairs))
    ranker = LogisticRegression(fit_intercept=False, alpha=2 * len(pairs) / len(y))
    direction = ranker.fit(np.vstack([differences, -differences]), labels).coef_[0]
    line = LinearRegression().fit((x @ direction)[:, None], y)
    return _unscaled(examples, scaler, line.coef_[0] * direction, line.intercept_)


def predict(model: Regression, examples: Examples) -> Array:
    weights = np.array([dict(model.weights).get(name, 0.0) for name in examples.names])
    return np.array([squash(score) for score in examples.features @ weights + model.intercept])


def cross_validated(method: Method, examples: Examples) -> float:
    """R² on stories that the model did not see. With 25 or fewer, each is left out in turn."""
    stories = len(set(examples.chains))
    if stories < FEWEST_STORIES:
        raise InputError(f"Only {stories} stories are ranked; training needs {FEWEST_STORIES}.")
    predicted = np.zeros(len(examples.importance))
    for train, test in GroupKFold(min(stories, _FOLDS)).split(predicted, groups=examples.chains):
        predicted[test] = predict(method(examples.only(train)), examples.only(test))
    return float(r2_score(examples.importance, predicted))


def _unscaled(
    examples: Examples, scaler: StandardScaler, coefficients: Array, intercept: float
) -> Regression:
    weights = coefficients / scaler.scale_
    kept = tuple((name, float(w)) for name, w in zip(examples.names, weights, strict=True) if w)
    return Regression(float(intercept - weights @ scaler.mean_), kept)
