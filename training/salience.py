"""Fit the two regressions that Storyline ships: the default, and the thesis's.

    python -m training.salience DATA

`judged-ranks.csv` has the 24 legible rows of tables B.1 and D.1 in Paterson (2014), whose judges
ranked clusters on Techmeme. `bbc-hourly` has what readers read, on a page with one article a slot.
"""

import argparse
import csv
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np

from storyline.analytics.salience import regression_training
from storyline.analytics.salience.regression import DEFAULT_FILE, THESIS_FILE
from storyline.analytics.salience.regression_training import Examples
from storyline.jobs.edit.salience_model import examples
from storyline.model import Regression
from training import reader_hours

# The other features depend on how many outlets a collection reads, and how often.
THESIS = ("bestPosition", "duration")
READERS = ("earlyDuration", "bestPosition", "liveShare")
CLUSTERS = ("clustered", "clusteredPosition")  # both 0 on the BBC's page


def judged(data: Path, names: tuple[str, ...]) -> Examples:
    with (data / "judged-ranks.csv").open(newline="") as file:
        rows = {row.pop("chain"): row for row in csv.DictReader(file)}
    profiles = {
        chain: SimpleNamespace(live_share=0, **{name: float(value) for name, value in row.items()})
        for chain, row in rows.items()
    }
    importance = {(chain[:8], chain): 1 - each.judged_rank for chain, each in profiles.items()}
    return examples(importance, profiles, names)


def of_readers(data: Path) -> Regression:
    """Least squares, on the stories of 2025 alone."""
    read = reader_hours.ranked(reader_hours.stories(data)[0], READERS)
    ones = np.ones((len(read.importance), 1))
    intercept, *weights = np.linalg.lstsq(np.hstack([ones, read.features]), read.importance)[0]
    return Regression(float(intercept), tuple(zip(READERS, map(float, weights), strict=True)))


def with_clusters(readers: Regression, judges: Examples) -> Regression:
    """Add the judges' view of clusters, fitted to what the readers' model leaves unexplained."""
    known, added = np.split(judges.features, [len(READERS)], axis=1)
    left = judges.importance - readers.intercept - known @ [w for _, w in readers.weights]
    weights = map(float, np.linalg.lstsq(added, left)[0])
    return replace(readers, weights=(*readers.weights, *zip(CLUSTERS, weights, strict=True)))


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    data = arguments.parse_args().data
    for file, method, names in (
        (THESIS_FILE, regression_training.lasso, THESIS),
        (DEFAULT_FILE, partial(with_clusters, of_readers(data)), READERS + CLUSTERS),
    ):
        judges = judged(data, names)
        r_squared = regression_training.cross_validated(method, judges)
        print(f"{file.name}: leave-one-out R² of {r_squared:.2f} on the judges' ranks")
        file.write_text(method(judges).to_json() + "\n", "utf-8")
