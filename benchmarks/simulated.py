"""Simulated topics, for measuring how often each metric raises an alarm."""

from datetime import date, timedelta

import numpy as np

from storyline.analytics.hotness.metrics import DayShare, judge

MONDAY = date(2024, 1, 1)
SPACING = 60  # days between one story's peak and the next

# Each gives the rise at a distance in days from the peak, from 0 to 1.
CURVES = {
    "bell, sigma 2 days": lambda d: np.exp(-(d**2) / 8),
    "bell, sigma 4 days": lambda d: np.exp(-(d**2) / 32),
    "spike and decay": lambda d: np.where(d < 0, 0, 0.7 ** np.abs(d)),
}
STEADY = {
    "steady": {},
    "half the articles at weekends": {"weekend_size": 0.5},
    "half the articles and share at weekends": {"weekend_size": 0.5, "weekend_share": 0.5},
    "variation 0.15": {"variation": 0.15},
}


def simulate(shares, seed, weekend_size=1.0, weekend_share=1.0, variation=0.0):
    """Days of 900 articles, each on the topic by chance."""
    chance = np.random.default_rng(seed)
    weekend = np.arange(len(shares)) % 7 > 4
    totals = np.where(weekend, int(900 * weekend_size), 900)
    shares = shares * np.where(weekend, weekend_share, 1)
    if variation:
        shares = shares * chance.gamma(variation**-2, variation**2, len(shares))
    counts = chance.binomial(totals, shares)
    return [
        DayShare(MONDAY + timedelta(i), int(counts[i]), int(totals[i])) for i in range(len(shares))
    ]


def false_alarms(metric, share, days, seed, **conditions):
    verdicts = judge(simulate(np.full(days, share), seed, **conditions), metric, 7)
    return np.mean([verdict.hot for verdict in verdicts if verdict.limit is not None])


def peaks_found(metric, curve, peaks, seed, **conditions):
    """The share of peak days found, when a share of 2% triples."""
    distance = np.arange(peaks * SPACING) % SPACING - 40
    verdicts = judge(
        simulate(0.02 * (1 + 2 * CURVES[curve](distance)), seed, **conditions), metric, 7
    )
    return np.mean([verdicts[i].hot for i in np.flatnonzero(distance == 0)])
