"""Train the tracker's scorer and write its weights into the package.

    python -m training.tracker DATA

The scorer learns from the decisions that tracking really puts to it. A rough rule clusters each
training window, every cluster's best match becomes an example, and a scorer is fitted. That scorer
then clusters the windows again, and the final one is fitted on those examples.
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from storyline.analytics.tracker.arrays import Floats, Indices, maxima, sparse_dots
from storyline.analytics.tracker.classifier import WEIGHTS, Weights, cost_of_time
from storyline.analytics.tracker.joining import join
from storyline.analytics.tracker.pair_features import PairFeatures, pair_features
from storyline.analytics.tracker.window import Pairs, Window, build_window
from storyline.model import Tracking
from training.tracker_data import Course, courses
from training.tracker_replay import windows

NETWORKS, UNITS, STEPS = 3, 16, 150
WEIGHT_DECAY = 2e-3
# While collecting, join a little too readily, so as to see mistakes of both kinds.
EAGERNESS = 0.5


class Examples(NamedTuple):
    evidence: Floats
    days: Floats
    same: Floats  # the share of the two clusters' pairs of articles that are on one story
    stake: Floats


def train(syllabus: Sequence[Course]) -> Weights:
    lessons = [(course, _surveyed(course)) for course in syllabus if course.articles]
    rough = [_collect(course, surveyed, _rule_of_thumb) for course, surveyed in lessons]
    draft = fit(_pool(rough), networks=1)
    better = [_collect(course, surveyed, draft.log_odds) for course, surveyed in lessons]
    return fit(_pool(better))


def fit(examples: Examples, networks: int = NETWORKS) -> Weights:
    """The mean of a few networks, each from other random weights."""
    x = examples.evidence
    scale = x.min(axis=0), x.max(axis=0), x.mean(axis=0), x.std(axis=0) + 1e-9
    inputs = Weights(*scale, *np.zeros((3, 0))).inputs(x).astype(np.float32)
    fitted = [_fit_network(inputs, examples, seed) for seed in range(networks)]
    linear, hidden, output = zip(*fitted, strict=True)
    return Weights(*scale, np.mean(linear, axis=0), np.hstack(hidden), np.hstack(output) / networks)


def _fit_network(inputs: Floats, examples: Examples, seed: int) -> tuple[Floats, Floats, Floats]:
    """Minimise the stake-weighted log loss, with the cost of time as a fixed offset.

    scikit-learn's networks take no offset.
    """
    stake, offset = examples.stake / examples.stake.sum(), cost_of_time(examples.days)
    width = inputs.shape[1]

    def layers(flat: Floats) -> tuple[Floats, Floats, Floats]:
        linear, hidden, output = np.split(flat.astype(np.float32), [width, -UNITS])
        return linear, hidden.reshape(width, UNITS), output

    def loss_and_gradient(flat: Floats) -> tuple[float, Floats]:
        linear, hidden, output = layers(flat)
        units = np.maximum(inputs @ hidden, 0)
        odds = inputs @ linear + units @ output - offset
        loss = stake @ (np.logaddexp(0, odds) - examples.same * odds)
        error = (stake * (expit(odds) - examples.same)).astype(np.float32)
        of_hidden = inputs.T @ ((units > 0) * error[:, None]) * output
        gradient = np.concatenate([error @ inputs, of_hidden.ravel(), error @ units])
        return loss + WEIGHT_DECAY * flat @ flat / 2, gradient + WEIGHT_DECAY * flat

    start = np.random.default_rng(seed).normal(0, 0.1, width + width * UNITS + UNITS)
    options = {"maxiter": STEPS}
    return layers(
        minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options).x
    )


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
    np.savez(WEIGHTS, **weights._asdict())
    print(f"Wrote {WEIGHTS}")


if __name__ == "__main__":
    main()
