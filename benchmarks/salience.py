"""How well each salience ranks the BBC's stories by the hours that they spent in "most read".

A model is trained on the earlier months, with readers in the place of judges, and all are scored on
the later months alone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from scipy.stats import rankdata, spearmanr

from benchmarks.harness import fresh_install, parser, print_table
from storyline.analytics.salience import regression_training
from storyline.analytics.salience.regression import FEATURES, regression_salience
from storyline.graph import profiles
from storyline.ingest import ReadOptions, read
from storyline.jobs.edit.salience_model import examples

LATER = datetime(2026, 1, 1, tzinfo=UTC)


def correlations(data: Path) -> Iterator[tuple[str, ...]]:
    most_read = read(str(data / "bbc-hourly/most-read.csv.gz"), ReadOptions())
    hours = Counter(article for edition in most_read.editions for article in edition.articles)
    with fresh_install() as install:
        install.run("ingest", data / "bbc-hourly/front-page.csv.gz")
        rows = install.graph.read(
            "MATCH (c:Chain)-[:COVERS]->(a) RETURN c.id AS id, a.id AS article"
        )
        known = profiles.by_id(install.graph.read, [row["id"] for row in rows])

    # An article that left the page and came back is scored once, by its most salient chain.
    chains_of = defaultdict(list)
    for row in rows:
        chains_of[row["article"]].append(row["id"])
    read_for = {
        max(ids, key=lambda id: known[id].salience): hours[a] for a, ids in chains_of.items()
    }
    earlier = [id for id in read_for if known[id].ended < LATER]
    later = [id for id in read_for if known[id].began >= LATER]
    ranks = rankdata([read_for[id] for id in earlier]) / len(earlier)
    judged = {
        (str(known[id].began.date()), id): rank for id, rank in zip(earlier, ranks, strict=True)
    }
    training = examples(judged, known, FEATURES)
    lasso, pairwise = regression_training.lasso(training), regression_training.pairwise(training)

    scores = {
        "duration alone": lambda p: p.duration_hours,
        "weighted salience": lambda p: p.salience,
        "regression salience, default": lambda p: regression_salience(p, None),
        "regression salience, trained by LassoLars": lambda p: regression_salience(p, lasso),
        "regression salience, trained pairwise": lambda p: regression_salience(p, pairwise),
    }
    print(f"{len(earlier):,} earlier articles, {len(later):,} later.")
    for label, score in scores.items():
        found = spearmanr([score(known[id]) for id in later], [read_for[id] for id in later])
        yield label, f"{found.statistic:.3f}"


if __name__ == "__main__":
    print_table(
        ("salience", "Spearman's correlation"),
        list(correlations(parser(__doc__).parse_args().data)),
    )
