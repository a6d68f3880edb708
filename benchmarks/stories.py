"""Score stories, themes and resurgences through `ingest` and `export articles`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.harness import Install, fresh_install, parser, print_table
from training import story_sets
from training.themes_scoring import HELD_OUT, resurgence_score, theme_score


def column(rows: list[dict[str, str]], name: str) -> dict[str, str]:
    return {row["url"]: row[name] for row in rows if row[name]}


def stories(install: Install, data: Path) -> Iterator[tuple[str, ...]]:
    scores = []
    for name in story_sets.SCORED:
        story_set = story_sets.load(data, name)
        install.wipe()
        install.run("ingest", story_set.path, "--collection", name)
        score = story_sets.b_cubed(
            story_set.stories, column(install.exported(name), "chain"), story_set.held_out
        )
        scores.append(score.f1)
        figures = score.precision, score.recall, score.f1, score.ratio
        yield name, f"{len(story_set.held_out):,}", *(f"{figure:.3f}" for figure in figures)
    yield "mean", "", "", "", f"{fmean(scores):.3f}", ""


def themes_and_resurgences(install: Install, data: Path) -> Iterator[tuple[str, ...]]:
    story_set = story_sets.load(data, "wikipedia")
    install.wipe()
    install.run("ingest", story_set.path, "--collection", story_set.name)
    rows = install.exported(story_set.name)
    chains = column(rows, "chain")
    edges = [
        (row["later"], row["earlier"])
        for row in install.graph.read(
            "MATCH (a:Chain {collection: $name})-[:RESURGES]->(b) "
            "RETURN a.id AS later, b.id AS earlier",
            name=story_set.name,
        )
    ]
    for label, half in {"held-out half": HELD_OUT, "both halves": None}.items():
        themes = theme_score(story_set, chains, column(rows, "theme"), half)
        resurgences = resurgence_score(story_set, chains, edges, half)
        yield (
            label,
            *(f"{figure:.3f}" for figure in (themes.f1, resurgences.precision, resurgences.recall)),
        )


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    with fresh_install() as install:
        print_table(
            ("set", "rows", "precision", "recall", "F1", "found / true"), stories(install, data)
        )
        print_table(
            ("wikipedia without COVID", "theme F1", "resurgence precision", "recall"),
            themes_and_resurgences(install, data),
        )
