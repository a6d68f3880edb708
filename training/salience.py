"""Fit the default regression salience, and report its leave-one-out R².

    python -m training.salience DATA

The data is `judged-ranks.csv`: the 24 legible rows of tables B.1 and D.1 in Paterson (2014), whose
judges ranked stories on Techmeme.
"""

import argparse
import csv
from math import log1p
from pathlib import Path

import numpy as np

from storyline.analytics.salience import regression_training
from storyline.analytics.salience.regression import DEFAULT_FILE, duration

# The others depend on how many outlets a collection reads, how often, and how much of each text.
PORTABLE = ("bestPosition", "duration")
COLUMNS = {
    "bestPosition": lambda row: float(row["best_position"]),
    "duration": lambda row: duration(float(row["duration_hours"])),
    "logAverageArticles": lambda row: log1p(float(row["average_articles"])),
    "cohesiveness": lambda row: float(row["cohesiveness"]),
}


def examples(rows: list[dict[str, str]], names: tuple[str, ...]) -> regression_training.Examples:
    return regression_training.Examples(
        names,
        np.array([[COLUMNS[name](row) for name in names] for row in rows]),
        np.array([1 - float(row["judged_rank"]) for row in rows]),
        np.array([row["chain"][:8] for row in rows]),
        np.array([row["chain"] for row in rows]),
    )


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    with (arguments.parse_args().data / "judged-ranks.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    for method in (regression_training.lasso, regression_training.pairwise):
        for names in (PORTABLE, ("bestPosition",), tuple(COLUMNS)):
            r_squared = regression_training.cross_validated(method, examples(rows, names))
            print(f"{r_squared:5.2f} {method.__name__}:", *names)
    # Best position alone does better, but ties every story that ever led the page.
    DEFAULT_FILE.write_text(
        regression_training.lasso(examples(rows, PORTABLE)).to_json() + "\n", "utf-8"
    )
