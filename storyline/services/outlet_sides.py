"""The sides of a comparison, each an outlet or a group of outlets."""

from collections.abc import Iterable

from storyline.errors import InputError, NotFoundError
from storyline.graph import outlet_groups
from storyline.graph.connection import Run
from storyline.services import outlet_lookup
from storyline.services.calendar import Calendar

MOST_NAMES = 1000

type Sides = dict[str, frozenset[str]]  # each one's outlets, by its name


def sides(run: Run, calendar: Calendar, names: Iterable[str]) -> Sides:
    """A side for each outlet or group. A kind of group, such as "country", gives one for each."""
    names = list(dict.fromkeys(filter(None, map(str.strip, names))))
    if len(names) > MOST_NAMES:
        raise InputError(f"Name up to {MOST_NAMES:,} outlets; a group can hold more.")
    found: Sides = {}
    for name in names:
        if name in calendar.outlets:
            found[name] = frozenset([name])
            continue
        named = outlet_groups.named(run, name) or {name: outlet_lookup.resolve(run, name)}
        present = {label: frozenset(calendar.outlets.keys() & its) for label, its in named.items()}
        if not any(present.values()):
            like = ", ".join(outlet_lookup.like(name, calendar.outlets)[:3])
            raise NotFoundError(
                f'{calendar.collection.name} has no outlet "{name}", nor any in a group of that '
                f"name; {f'try {like}' if like else 'name outlets by their domains'}."
            )
        found |= {label: outlets for label, outlets in present.items() if outlets}
    return found


def outlets_of(chosen: Sides) -> frozenset[str]:
    return frozenset[str]().union(*chosen.values())


def singly(outlets: Iterable[str]) -> Sides:
    return {outlet: frozenset([outlet]) for outlet in outlets}
