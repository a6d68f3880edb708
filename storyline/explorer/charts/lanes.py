"""Which lane each part of a lineage runs in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from storyline.analytics.layout.branches import branches


@dataclass(frozen=True)
class Run:
    """A stretch of a story without a turn."""

    sizes: Sequence[tuple[datetime, int]]  # its articles, in order of time

    @property
    def began(self) -> datetime:
        return self.sizes[0][0]

    @property
    def ended(self) -> datetime:
        return self.sizes[-1][0]


Join = tuple[int, int]  # from one run to a later one, by their places
_Span = tuple[datetime, datetime]
_Stretch = tuple[int, _Span]  # of a lane


def lanes(runs: Sequence[Run], joins: Sequence[Join]) -> list[int]:
    """The trunk runs along lane 0, and branches on either side, where they cross least."""
    found: dict[int, int] = {}
    taken: list[_Stretch] = []
    drawn: list[tuple[int, int, _Span]] = []  # the joins between two lanes
    waiting = branches({i: sum(n for _, n in run.sizes) for i, run in enumerate(runs)}, joins)
    while waiting:
        # Branches follow what they are joined to, the briefest first so that those lie innermost.
        reached = {run for join in joins if not found.keys().isdisjoint(join) for run in join}
        near = (own for own in waiting if not reached.isdisjoint(own))
        branch = min(near, key=lambda b: runs[b[-1]].ended - runs[b[0]].began, default=waiting[0])
        waiting.remove(branch)

        turns = [(a, b) for a, b in joins if (a in branch) != (b in branch)]
        times = [runs[branch[0]].began, runs[branch[-1]].ended]
        times += [at for a, b in turns for at in (runs[a].ended, runs[b].began)]
        life = min(times), max(times)
        ends = [
            (found[run], (runs[a].ended, runs[b].began))
            for a, b in turns
            for run in (a, b)
            if run in found
        ]
        lane = _best_lane(life, ends, taken, drawn)
        found |= dict.fromkeys(branch, lane)
        taken.append((lane, life))
        drawn += [(lane, *end) for end in ends]
    return [found[run] for run in range(len(runs))]


def _best_lane(
    life: _Span, ends: list[_Stretch], taken: list[_Stretch], drawn: list[tuple[int, int, _Span]]
) -> int:
    def crosses(one: int, other: int, turn: _Span, lane: int, its: _Span) -> bool:
        return min(one, other) < lane < max(one, other) and turn[0] < its[1] and its[0] < turn[1]

    used = {lane for lane, _ in taken} or {0}

    def cost(lane: int) -> tuple[int, bool]:
        crossings = sum(crosses(lane, *end, *other) for end in ends for other in taken)
        crossings += sum(crosses(*join, lane, life) for join in drawn)
        distance = min((abs(lane - end) for end, _ in ends), default=abs(lane))
        return 4 * crossings + 2 * (lane not in used) + distance, lane < 0

    busy = {lane for lane, span in taken if span[0] <= life[1] and life[0] <= span[1]}
    return min(sorted(set(range(min(used) - 1, max(used) + 2)) - busy), key=cost)
