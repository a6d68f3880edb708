"""The list of stages, and the loop that runs them."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from storyline.jobs.pipeline.context import JobContext
from storyline.jobs.pipeline.stage import Stage
from storyline.jobs.pipeline.stages.alerts import Alerts
from storyline.jobs.pipeline.stages.categories import ArticleCategories, StoryCategories
from storyline.jobs.pipeline.stages.chain_documents import ChainDocuments
from storyline.jobs.pipeline.stages.day_counts import DayCounts
from storyline.jobs.pipeline.stages.developments import Developments
from storyline.jobs.pipeline.stages.entities import Entities, EntityTotals
from storyline.jobs.pipeline.stages.hotness import HotNow, TopicDays
from storyline.jobs.pipeline.stages.linking import Linking
from storyline.jobs.pipeline.stages.sagas import Sagas
from storyline.jobs.pipeline.stages.themes import Themes
from storyline.jobs.pipeline.stages.top_terms import TopTerms
from storyline.jobs.pipeline.stages.tracking import Tracker

type StageType = type[Stage[Any, Any]]

# Each stage, with the stages that must have finished before it starts.
STAGES: Mapping[StageType, tuple[StageType, ...]] = {
    Tracker: (),
    Linking: (Tracker,),
    ArticleCategories: (Linking,),
    DayCounts: (ArticleCategories,),
    ChainDocuments: (Linking,),
    Entities: (Linking,),
    Sagas: (ChainDocuments,),
    Developments: (Sagas, DayCounts),
    Themes: (ChainDocuments,),
    TopTerms: (ChainDocuments,),
    EntityTotals: (Entities,),
    StoryCategories: (ArticleCategories, Sagas),
    TopicDays: (DayCounts,),
    HotNow: (DayCounts, Sagas, Themes, Entities),
    Alerts: (Developments, HotNow),
}


def run_pending_stages(context: JobContext) -> None:
    """Do all pending work. Every job ends here, and so finishes what an interrupted one left.

    The stages whose needs are met take turns, so that one computes while Neo4j stores another's
    result.
    """
    context.wait()
    unfinished = {stage: _turns_of_each(stage, context) for stage in STAGES}
    while unfinished:
        for stage, turns in list(unfinished.items()):
            if unfinished.keys().isdisjoint(STAGES[stage]) and not next(turns, False):
                del unfinished[stage]


def run_stage[Work](stage: Stage[Work, Any], work: Work) -> None:
    """Run one stage by itself."""
    for _ in _turns(stage, work):
        pass


def has_pending_work(context: JobContext) -> bool:
    stages = (stage for stage in STAGES if not stage.always_pending)
    return any(instance.pending() for stage in stages for instance in stage.instances(context))


def _turns_of_each(stage: StageType, context: JobContext) -> Iterator[bool]:
    for instance in stage.instances(context):
        yield from _turns(instance, instance.pending())


def _turns[Work](stage: Stage[Work, Any], work: Work) -> Iterator[bool]:
    """Run a stage, and pause whenever the writer has been given something to store."""
    if not work:
        return
    for result in stage.compute(work):
        stored = stage.context.write(partial(stage.store, result=result))
        yield True
        if not stage.runs_ahead:
            stored.result()
    stored = stage.context.write(partial(stage.finish, work=work))
    yield True
    stored.result()
