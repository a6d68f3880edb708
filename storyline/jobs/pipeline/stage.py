"""The shape of every stage: what is pending, how it is computed, and how it is stored."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, Self

from storyline.graph import pending
from storyline.graph.connection import Run
from storyline.jobs.pipeline.context import JobContext
from storyline.model import Collection


class Stage[Work, Result](ABC):
    """A step of the pipeline that works on all of a job's collections at once.

    `pending` and `compute` run on the stage's thread and only read. `store` and `finish` run on the
    writer thread, and each call is stored whole or not at all. A stage that is interrupted starts
    again from `pending`, so storing a result twice must be harmless.
    """

    # Whether the next result may be computed before the last one has been stored.
    runs_ahead: ClassVar[bool] = False
    # Whether it reads entities or searches articles, which jobs on other collections also write.
    reads_shared_nodes: ClassVar[bool] = False
    # Whether it may have work even when no job was interrupted, which `check` does not report.
    pending_when_idle: ClassVar[bool] = False

    def __init__(self, context: JobContext, collections: Sequence[Collection]) -> None:
        self.context = context
        self.read = context.read
        self.names = [collection.name for collection in collections]

    @classmethod
    def instances(cls, context: JobContext, collections: Sequence[Collection]) -> Iterable[Self]:
        return [cls(context, collections)]

    @abstractmethod
    def pending(self) -> Work:
        """The work that the graph records as still to do. It is false if there is none."""

    @abstractmethod
    def compute(self, work: Work) -> Iterator[Result]:
        """The results, each small enough for one transaction."""

    @abstractmethod
    def store(self, run: Run, result: Result) -> None: ...

    def finish(self, run: Run, work: Work) -> None:  # noqa: B027
        """Record that the work is done, unless `store` already has."""

    @staticmethod  # noqa: B027
    def reset(run: Run, collection: Collection) -> None:
        """Make all of a collection pending, for a rebuild."""


class CollectionStage[Work, Result](Stage[Work, Result]):
    """A stage that runs once for each collection."""

    def __init__(self, context: JobContext, collection: Collection) -> None:
        super().__init__(context, [collection])
        self.collection = collection
        self.name = collection.name

    @classmethod
    def instances(cls, context: JobContext, collections: Sequence[Collection]) -> Iterable[Self]:
        return [cls(context, collection) for collection in collections]


class WatermarkStage[Result](CollectionStage[range, Result]):
    """A stage whose work is the collection's revisions that it has not seen yet."""

    watermark: ClassVar[str]

    def pending(self) -> range:
        return pending.revisions(self.read, self.name, self.watermark)

    def finish(self, run: Run, work: range) -> None:
        pending.advance(run, self.name, self.watermark, work)
