"""How well each salience ranks the BBC's stories by the hours that they spent in "most read".

A model is trained on the earlier months, with readers in the place of judges, and all are scored on
the later months alone.
"""

from collections.abc import Iterator
from pathlib import Path

from scipy.stats import spearmanr

from benchmarks.harness import parser, print_table
from storyline.analytics.salience import regression_training
from storyline.analytics.salience.regression import FEATURES, regression_salience, thesis_regression
from training import reader_hours


def correlations(data: Path) -> Iterator[tuple[str, ...]]:
    earlier, later = reader_hours.stories(data)
    training = reader_hours.ranked(earlier, FEATURES)
    lasso, pairwise = regression_training.lasso(training), regression_training.pairwise(training)

    thesis = thesis_regression()
    scores = {
        "duration alone": lambda p: p.duration_hours,
        "weighted salience": lambda p: p.salience,
        "regression salience, default": lambda p: regression_salience(p, None),
        "regression salience, the thesis's": lambda p: regression_salience(p, thesis),
        "regression salience, trained by LassoLars": lambda p: regression_salience(p, lasso),
        "regression salience, trained pairwise": lambda p: regression_salience(p, pairwise),
    }
    print(f"{len(earlier):,} earlier articles, {len(later):,} later.")
    not_live = [story for story in later if not story[0].live_share]
    for label, score in scores.items():
        found = (
            spearmanr([score(profile) for profile, _ in each], [hours for _, hours in each])
            for each in (later, not_live)
        )
        yield label, *(f"{correlation.statistic:.3f}" for correlation in found)


if __name__ == "__main__":
    print_table(
        ("salience", "Spearman's correlation", "without live pages"),
        list(correlations(parser(__doc__).parse_args().data)),
    )
