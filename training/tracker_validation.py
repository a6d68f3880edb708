"""Score the tracker on news that its scorer has not seen, leaving the held-out days alone.

python -m training.tracker_validation DATA
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from storyline.analytics.tracker.classifier import Weights
from storyline.model import Tracking
from training.story_sets import Score, b_cubed
from training.tracker import train
from training.tracker_data import Course, courses
from training.tracker_replay import latest_chains, replay


def cross_validate(syllabus: Sequence[Course], tracking: Tracking) -> Iterator[tuple[str, Score]]:
    """Score each set's training days, each fold with a scorer trained on the other."""
    weights = [
        train([course.only(lambda a, c=course, f=fold: c.folds[a.id] != f) for course in syllabus])
        for fold in (0, 1)
    ]
    for course in _originals(syllabus):
        scores = [_score(course, tracking, weights[fold], fold) for fold in (0, 1)]
        sizes = [sum(course.folds[a.id] == fold for a in course.articles) for fold in (0, 1)]
        share = sizes[0] / sum(sizes)
        yield (
            course.name,
            Score(
                precision=share * scores[0].precision + (1 - share) * scores[1].precision,
                recall=share * scores[0].recall + (1 - share) * scores[1].recall,
                found=scores[0].found + scores[1].found,
                true=scores[0].true + scores[1].true,
            ),
        )


def leave_one_set_out(
    syllabus: Sequence[Course], tracking: Tracking
) -> Iterator[tuple[str, Score]]:
    """Score each set with a scorer that saw nothing made from it."""
    for course in _originals(syllabus):
        scorer = train([other for other in syllabus if course.name not in other.sources])
        yield course.name, _score(course, tracking, scorer)


def _originals(syllabus: Sequence[Course]) -> list[Course]:
    return [course for course in syllabus if course.name in course.sources]


def _score(course: Course, tracking: Tracking, weights: Weights, fold: int | None = None) -> Score:
    found = latest_chains(replay(course.articles, tracking, weights))
    truth = {article.id: course.stories[article.id] for article in course.articles}
    return b_cubed(truth, found, [id for id in truth if fold in (None, course.folds[id])])


def main() -> None:
    parser = argparse.ArgumentParser(description="Cross-validate the tracker.")
    parser.add_argument("data", type=Path, help="the folder that holds stories/ and stream-2023/")
    syllabus = courses(parser.parse_args().data)
    for trial in (cross_validate, leave_one_set_out):
        print(trial.__name__.replace("_", " "))
        for name, score in trial(syllabus, Tracking()):
            print(f"  {name:<12} {score}")


if __name__ == "__main__":
    main()
