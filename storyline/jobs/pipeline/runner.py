"""The list of stages, and the threads that run them."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import nullcontext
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
from storyline.jobs.pipeline.stages.hot_now import DayMentions, HotNow
from storyline.jobs.pipeline.stages.linking import Linking
from storyline.jobs.pipeline.stages.sagas import Sagas
from storyline.jobs.pipeline.stages.themes import Themes
from storyline.jobs.pipeline.stages.top_terms import TopTerms
from storyline.jobs.pipeline.stages.topic_days import TopicDays
from storyline.jobs.pipeline.stages.tracking import Tracker
from storyline.model import Collection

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
    DayMentions: (DayCounts, Entities),
    HotNow: (DayMentions, Sagas, Themes),
    Alerts: (Developments, HotNow),
}


def run_pending_stages(context: JobContext) -> None:
    """Do all pending work. Every job ends here, and so finishes what an interrupted one left.

    Each stage has a thread, so that some compute while others wait for Neo4j or for the workers.
    """
    context.writer.wait()
    collections = context.collections()
    running: dict[StageType, Future[None]] = {}
    threads = ThreadPoolExecutor(len(STAGES))
    try:
        for stage, needs in STAGES.items():
            needed = [running[each] for each in needs]
            running[stage] = threads.submit(_run_after, needed, stage, context, collections)
        for ended in as_completed(running.values()):
            if ended.exception():
                context.writer.wait()  # a write that failed halfway is the cause of any other error
            ended.result()
    finally:
        threads.shutdown(wait=False)  # after a failure, the others stop as the context closes
    context.writer.commit()


def run_stage[Work](stage: Stage[Work, Any], work: Work) -> None:
    if not work:
        return
    writer = stage.context.writer
    results = stage.compute(work)
    while True:
        with writer.turn() if stage.reads_shared_nodes else nullcontext():
            if (result := next(results, None)) is None:
                break
            stored = writer.write(partial(stage.store, result=result))
            if not stage.runs_ahead:
                stored.result()
    writer.write(partial(stage.finish, work=work)).result()


def has_pending_work(context: JobContext) -> bool:
    collections = context.collections()
    stages = (stage for stage in STAGES if not stage.pending_when_idle)
    return any(each.pending() for stage in stages for each in stage.instances(context, collections))


def _run_after(
    needed: Sequence[Future[None]],
    stage: StageType,
    context: JobContext,
    collections: Sequence[Collection],
) -> None:
    for earlier in needed:
        earlier.result()
    for instance in stage.instances(context, collections):
        run_stage(instance, instance.pending())
