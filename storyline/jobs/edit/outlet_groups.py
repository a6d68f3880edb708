"""Save, load and delete groups of outlets."""

from collections.abc import Mapping, Sequence

from storyline.errors import InputError, NotFoundError
from storyline.graph import outlet_groups
from storyline.graph.connection import Graph, Run
from storyline.graph.outlet_groups import Groups
from storyline.ingest.outlets import outlet_of
from storyline.jobs.collection_options import checked_name
from storyline.jobs.edit.corrections import correcting
from storyline.services import outlet_lookup

MOST_MEMBERS = 20_000  # of all the groups that are saved at once


def save(graph: Graph, groups: Mapping[str, Sequence[str]], replacing: bool = False) -> Groups:
    """Store groups, each in place of any of its name, and give them with their outlets' domains.

    If `replacing`, "leaning:left" also takes the place of every other "leaning:" group.
    """
    if sum(map(len, groups.values())) > MOST_MEMBERS:
        raise InputError(f"Groups that are saved at once have up to {MOST_MEMBERS:,} members.")
    for name, members in groups.items():
        if "," in checked_name("group", name):
            raise InputError(f'"{name}" cannot name a group, since commas separate such names.')
        if not any(member.strip() for member in members):
            raise InputError(f'The group "{name}" needs at least one outlet.')
    with correcting(graph) as run:
        domains = {m: _domains(run, m) for m in set[str]().union(*groups.values()) if m.strip()}
        saved = {
            name.strip(): tuple(sorted({d for m in members for d in domains.get(m, ())}))
            for name, members in groups.items()
        }
        if replacing:
            kinds = tuple(
                {f"{name.partition(':')[0]}:".casefold() for name in saved if ":" in name}
            )
            old = outlet_groups.all_groups(run)
            outlet_groups.delete(run, (name for name in old if name.casefold().startswith(kinds)))
        outlet_groups.save(run, saved)
    return saved


def _domains(run: Run, member: str) -> tuple[str, ...]:
    """An outlet that has published nothing yet is kept as it would be stored."""
    stated = outlet_of(None, member) or member.strip().casefold()
    return (stated,) if "." in stated else outlet_lookup.resolve(run, member) or (stated,)


def delete(graph: Graph, name: str) -> list[str]:
    """Delete a group, or all those of one kind, and give their names."""
    with correcting(graph) as run:
        if not (found := list(outlet_groups.named(run, name))):
            raise NotFoundError(f'There is no group "{name}"; `storyline group list` lists them.')
        outlet_groups.delete(run, found)
    return found
