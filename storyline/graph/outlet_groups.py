"""The record of the groups of outlets that users define. They hold for every collection."""

from collections.abc import Iterable, Mapping, Sequence

from storyline.graph.batches import for_each
from storyline.graph.connection import Run
from storyline.graph.values import caption
from storyline.model import fingerprint

type Groups = dict[str, tuple[str, ...]]  # each one's outlets, by its name


def save(run: Run, groups: Mapping[str, Sequence[str]]) -> None:
    for_each(
        run,
        ((_id(name), name, caption(name), list(outlets)) for name, outlets in groups.items()),
        "MERGE (g:OutletGroup {id: row[0]}) SET g.name = row[1], g.caption = row[2], "
        "g.outlets = row[3]",
    )


def delete(run: Run, names: Iterable[str]) -> None:
    for_each(run, map(_id, names), "MATCH (g:OutletGroup {id: row}) DELETE g")


def all_groups(run: Run) -> Groups:
    rows = run("MATCH (g:OutletGroup) RETURN g.name AS name, g.outlets AS outlets ORDER BY name")
    return {row["name"]: tuple(row["outlets"]) for row in rows}


def named(run: Run, name: str) -> Groups:
    """The group of this name, or else those that have it before or after their colon.

    So "leaning:left" is also found as "left", and with the rest of its kind as "leaning".
    """
    wanted, groups = name.strip().casefold(), all_groups(run)
    return {each: groups[each] for each in groups if each.casefold() == wanted} or {
        each: groups[each] for each in groups if wanted in each.casefold().split(":", 1)
    }


def _id(name: str) -> str:
    return fingerprint("outlet group", name.casefold())
