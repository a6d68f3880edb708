"""Assign the chains that have changed to themes, and label the themes that they touch."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from storyline.graph import themes
from storyline.graph.connection import Run
from storyline.jobs.pipeline.stage import WatermarkStage
from storyline.model.chain_documents import ChainDocument, ThemeAssignment
lazy from storyline.analytics.themes.assignment import sort_into_themes
lazy from storyline.analytics.themes.labels import MEMBERS, name_themes


class _Assigned(NamedTuple):
    revisions: range
    assignment: ThemeAssignment
    background: list[ChainDocument]  # against which a theme's words stand out


class Themes(WatermarkStage[_Assigned]):
    watermark = "themes"

    def compute(self, work: range) -> Iterator[_Assigned]:
        self.context.progress(f"Finding themes in {self.name}", 0, 1)
        changed = themes.of_changed_chains(self.read, self.name, work)
        vacant = themes.vacated(self.read, set(filter(None, changed.values())), work)
        around = partial(themes.around, self.read, self.name, work)
        yield _Assigned(work, *sort_into_themes(self.name, changed, vacant, around))

    def store(self, run: Run, result: _Assigned) -> None:
        """Labels are made here from what is stored, so that no reader finds a theme without one."""
        themes.release(run, self.name, result.revisions)
        themes.save(run, self.name, result.assignment)
        themes.dissolve_small(run, self.name)
        if unnamed := themes.unnamed(run, self.name, MEMBERS):
            themes.name(run, name_themes(unnamed, [each.wording for each in result.background]))
        super().finish(run, result.revisions)  # assigning twice could give other themes
