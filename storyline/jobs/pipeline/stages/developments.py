"""Find the developments of the days of sagas that have changed, and restate their chains."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from storyline.analytics.developments.ids import candidate_id, inherit
from storyline.analytics.developments.periods import changed_periods, day_digests
from storyline.graph import chain_summaries, developments, saga_articles, sagas
from storyline.graph.connection import Run
from storyline.jobs.pipeline.stage import WatermarkStage
from storyline.model import Collection
from storyline.model.developments import ChainSummary, Development, DevelopmentId
lazy from storyline.analytics.developments import assembly
lazy from storyline.jobs.pipeline.saga_events import find_events, read_setting


class _Batch(NamedTuple):
    revision: int
    retired: set[str]
    developments: dict[str, Development]
    chains: dict[str, ChainSummary]
    digests: dict[str, dict[int, str]]  # by saga; storing them records that it is done


class Developments(WatermarkStage[_Batch]):
    watermark = "developments"
    runs_ahead = True

    def compute(self, work: range) -> Iterator[_Batch]:
        digests, periods = {}, {}
        for changed in saga_articles.changed(self.read, self.name, work):
            digests[changed.id] = day_digests(changed.members)
            if its := changed_periods(changed.digests, digests[changed.id]):
                periods[changed.id] = its
        old = developments.during(self.read, ((s, *p) for s in periods for p in periods[s]))
        with self.context.writer.turn():  # it goes by counts of all collections' developments
            orphans = developments.orphans(self.read, self.name)
        old_ids = [*orphans, *(each.id for each in old)]
        replaced = {each.id for each in old_ids}

        events, partial_chains = find_events(self.context, self.collection, periods, old)
        setting = read_setting(self.context, self.collection, events, list(replaced))
        found = {each.saga: assembly.developments_of(each, setting) for each in events}
        names = iter(self._ids([d for its in found.values() for d in its.values()], old_ids))
        # A chain that was only partly looked at keeps a main development that lies elsewhere.
        mains = saga_articles.main_developments(self.read, partial_chains)
        settled = {chain for chain, main in mains.items() if main not in replaced}

        saved: set[str] = set()
        yield _Batch(work[-1], {each.id for each in orphans}, {}, {}, {})
        for some in self.context.batches(events, lambda each: 1 + len(each.members)):
            batch = _Batch(work[-1], set(), {}, {}, {s.saga: digests[s.saga] for s in some})
            for each in some:
                ids = {index: next(names) for index in found[each.saga]}
                batch.developments.update({id: found[each.saga][i] for i, id in ids.items()})
                summaries = assembly.chain_summaries(each, ids, setting)
                batch.chains.update({c: summaries[c] for c in summaries.keys() - settled})
            saved.update(batch.developments)
            batch.retired.update({each.id.id for each in old if each.saga in batch.digests} - saved)
            yield batch

    def store(self, run: Run, result: _Batch) -> None:
        developments.retire(run, result.retired)
        developments.save(run, self.name, result.revision, result.developments)
        chain_summaries.save(run, result.chains)
        sagas.refresh_titles(run, result.chains)
        saga_articles.save_digests(run, result.digests)

    def finish(self, run: Run, work: range) -> None:
        sagas.refresh_titles(run, chain_summaries.clear_outdated(run, self.name, work))
        sagas.refresh_titles(run, chain_summaries.apply_titles(run, self.name))
        super().finish(run, work)

    @staticmethod
    def reset(run: Run, collection: Collection) -> None:
        developments.mark_all(run, collection.name)

    def _ids(self, new: Sequence[Development], old: Sequence[DevelopmentId]) -> list[str]:
        """An id for each development: one that it inherits, or the first that is free."""
        ids, attempt = inherit(new, old), 0
        while unnamed := [index for index in range(len(new)) if index not in ids]:
            wanted = {candidate_id(self.name, new[index], attempt): index for index in unnamed}
            taken = developments.issued(self.read, wanted).union(ids.values())
            ids |= {index: id for id, index in wanted.items() if id not in taken}
            attempt += 1
        return [ids[index] for index in range(len(new))]
