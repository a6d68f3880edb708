"""Queries for outlets' names."""

from collections.abc import Iterable

from storyline.graph.batches import gather
from storyline.graph.connection import Run


def existing(run: Run, names: Iterable[str]) -> list[str]:
    return gather(run, names, "MATCH (:Outlet {name: key})", "key")


def names(run: Run) -> list[str]:
    [found] = run("MATCH (o:Outlet) RETURN collect(o.name) AS names")
    return list(found["names"])
