"""Train a collection's regression salience on judges' sheets, and score its chains with it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from storyline.analytics.salience import regression_training
from storyline.analytics.salience.regression import FEATURES, regression_salience
from storyline.errors import InputError
from storyline.graph import collections, profiles
from storyline.graph.connection import Graph, Run
from storyline.ingest.lists import read_sheet
from storyline.jobs.edit.corrections import correcting
from storyline.model import Collection, Profile, Regression


@dataclass(frozen=True)
class Training:
    collection: str
    model: Regression
    stories: int
    judges: int
    agreement: float | None
    r_squared: float  # cross-validated
    r_squared_of_position: float  # the same, for best position alone


def examples(
    importance: Mapping[tuple[str, str], float], known: Mapping[str, Profile], names: Iterable[str]
) -> regression_training.Examples:
    names = list(names)
    return regression_training.Examples(
        names,
        np.array([[FEATURES[name](known[chain]) for name in names] for _, chain in importance]),
        np.array(list(importance.values())),
        np.array([page for page, _ in importance]),
        np.array([chain for _, chain in importance]),
    )


def train(graph: Graph, sheets: Iterable[str], pairwise: bool) -> Training:
    judgements = [judgement for sheet in sheets for judgement in read_sheet(sheet)]
    if not (importance := regression_training.importance(judgements)):
        raise InputError('No story is ranked; fill in the "rank" column, from 1 for the top.')
    known = profiles.by_id(graph.read, {chain for _, chain in importance})
    for _, chain in importance:
        if chain not in known:
            raise InputError(f'There is no chain "{chain}"; leave that column as it was written.')
    collection, *others = profiles.collections_of(graph.read, known)
    if others:
        raise InputError(
            f"These sheets are of {collection} and {others[0]}; train on one at a time."
        )
    method = regression_training.pairwise if pairwise else regression_training.lasso
    everything = examples(importance, known, FEATURES)
    r_squared = regression_training.cross_validated(method, everything)
    return Training(
        collection,
        method(everything),
        stories=len(known),
        judges=len({each.judge for each in judgements if each.rank}),
        agreement=regression_training.agreement(judgements),
        r_squared=r_squared,
        r_squared_of_position=regression_training.cross_validated(
            regression_training.lasso, examples(importance, known, ["bestPosition"])
        ),
    )


def adopt(graph: Graph, collection: str, model: Regression | None) -> None:
    """Score a collection's chains with a model from now on; None is the default one."""
    with correcting(graph) as run:
        changed = replace(collections.named(run, collection), regression=model)
        collections.save(run, changed)
        rescore(run, changed)


def rescore(run: Run, collection: Collection) -> None:
    known = profiles.by_id(run, profiles.ids(run, collection.name))
    scores = {id: regression_salience(each, collection.regression) for id, each in known.items()}
    profiles.set_property(run, "regressionSalience", scores)
