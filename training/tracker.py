"""Train the tracker's scorer and write its weights into the package.

    python -m training.tracker DATA

The scorer learns from the decisions that tracking really puts to it. A rough rule clusters each
training window, every cluster's best match becomes an example, and a scorer is fitted. That scorer
then clusters the windows again, and the final one is fitted on all the examples.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from storyline.analytics import tracker
from storyline.analytics.tracker.arrays import Floats, Indices, maxima, sparse_dots
from storyline.analytics.tracker.classifier import Weights, cost_of_time
from storyline.analytics.tracker.joining import join
from storyline.analytics.tracker.pair_features import PairFeatures, pair_features
from storyline.analytics.tracker.window import Pairs, Window, build_window
from storyline.model import Tracking
from training.tracker_data import Course, courses
from training.tracker_replay import windows

WEIGHT_DECAY = 1e-3
# While collecting, join a little too readily, so as to see mistakes of both kinds.
EAGERNESS = 0.5

CREDIT = (
    "Trained on the UCI News Aggregator data set (Gasparetti), on AllSides editors' stories from "
    "NeuS (Lee and others), and on two model-labelled days of rumca-js/RSS-Link-Database-2023."
)


class Examples(NamedTuple):
    evidence: Floats
    days: Floats
    same: Floats  # the share of the two clusters' pairs of articles that are on one story
    stake: Floats


def train(syllabus: Sequence[Course]) -> Weights:
    lessons = [(course, _surveyed(course)) for course in syllabus if course.articles]
    rough = [_collect(course, surveyed, _rule_of_thumb) for course, surveyed in lessons]
    draft = fit(_pool(rough))
    better = [_collect(course, surveyed, draft.log_odds) for course, surveyed in lessons]
    return fit(_pool(rough + better))


def fit(examples: Examples) -> Weights:
    """Minimise the stake-weighted log loss, with the cost of time as a fixed offset."""
    evidence, stake = examples.evidence, examples.stake / examples.stake.sum()
    mean, spread = evidence.mean(axis=0), evidence.std(axis=0)
    x = np.column_stack([(evidence - mean) / spread, np.ones(len(evidence))])
    offset = cost_of_time(examples.days)

    def loss_and_gradient(beta: Floats) -> tuple[float, Floats]:
        odds = x @ beta - offset
        loss = stake @ (np.logaddexp(0, odds) - examples.same * odds)
        gradient = x.T @ (stake * (expit(odds) - examples.same))
        return loss + WEIGHT_DECAY * beta @ beta / 2, gradient + WEIGHT_DECAY * beta

    beta = minimize(loss_and_gradient, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B").x
    slope = beta[:-1] / spread
    return Weights(beta[-1] - mean @ slope, slope, evidence.min(axis=0), evidence.max(axis=0))


def _rule_of_thumb(evidence: Floats) -> Floats:
    features = PairFeatures(*evidence.T)
    return 8 * (features.shared_words**2 + features.mean_meaning - 0.4)


def _surveyed(course: Course) -> list[Window]:
    tracking = Tracking()
    return [
        build_window(window, tracking.window) for _, window in windows(course.articles, tracking)
    ]


def _collect(
    course: Course, surveyed: list[Window], log_odds: Callable[[Floats], Floats]
) -> Examples:
    """The examples from one course, with stakes that add up to the course's weight."""
    found: list[Examples] = []

    def recording_scorer(window: Window, labels: Indices, pairs: Pairs) -> Floats:
        evidence, days = pair_features(window, labels, pairs)
        features = np.column_stack(evidence)
        scores = log_odds(features) - cost_of_time(days) + EAGERNESS
        ends = np.concatenate([pairs.first, pairs.second])
        best = maxima(ends, np.tile(scores, 2), len(window))
        top = (scores == best[pairs.first]) | (scores == best[pairs.second])
        stories = np.unique([course.stories[a.id] for a in window.articles], return_inverse=True)[1]
        shares = csr_array((1 / np.bincount(labels)[labels], (labels, stories)))
        same = sparse_dots(shares, pairs.first[top], pairs.second[top])
        # A wrong decision misplaces the articles of the smaller cluster.
        found.append(Examples(features[top], days[top], same, np.exp(evidence.smaller[top])))
        return scores

    for window in surveyed:
        ties, count = window.ties, len(window)
        if not course.crosses_midnight:
            # Labels that stop at midnight say nothing about articles from different days.
            ties = ties.where((window.age[ties.first] == 0) & (window.age[ties.second] == 0))
        join(window, np.arange(count), ties, np.zeros(count, bool), recording_scorer)
    examples = _pool(found)
    return examples._replace(stake=examples.stake * course.weight / examples.stake.sum())


def _pool(parts: list[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the tracker's scorer.")
    parser.add_argument("data", type=Path, help="the folder that holds stories/ and stream-2023/")
    weights = train(courses(parser.parse_args().data))
    rows = np.column_stack([weights.slope, weights.low, weights.high]).round(4).tolist()
    features = {
        name: {"slope": slope, "low": low, "high": high}
        for name, (slope, low, high) in zip(PairFeatures._fields, rows, strict=True)
    }
    stored = {"credit": CREDIT, "intercept": round(weights.intercept, 4), "features": features}
    path = Path(tracker.__file__).with_name("weights.json")
    path.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
