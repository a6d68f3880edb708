"""Open a graph, and finish the work that its migrations have left to the pipeline."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from storyline.graph import schema
from storyline.graph.connection import Graph, connect
from storyline.jobs.progress import Progress, silent
from storyline.settings import Settings
lazy from storyline.jobs.edit.salience_model import rescore
lazy from storyline.jobs.pipeline.context import open_context
lazy from storyline.jobs.pipeline.runner import run_pending_stages


@contextmanager
def open_graph(
    settings: Settings, progress: Progress = silent, serving: bool = False
) -> Iterator[Graph]:
    with connect(settings, serving) as graph:
        upgrade(graph, progress)
        yield graph


def upgrade(graph: Graph, progress: Progress = silent) -> None:
    if schema.migrate(graph, schema.MIGRATIONS):
        with open_context(graph, progress) as context:
            run_pending_stages(context)
            # A release may bring a new default regression.
            for collection in context.collections():
                context.writer.write(partial(rescore, collection=collection))
            context.writer.write(schema.finish_upgrade)
