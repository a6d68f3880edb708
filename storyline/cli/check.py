"""`storyline check`: verify the graph's invariants."""

from dataclasses import asdict

import typer

from storyline.cli.options import AsJson
from storyline.cli.session import opened
from storyline.cli.terminal import counted_nodes, print_json, progress_bar, say
lazy from storyline.jobs.upkeep import check as job
lazy from storyline.jobs.upkeep.check import Findings
lazy from storyline.jobs.upkeep.remove import command


def check(as_json: AsJson = False) -> None:
    """Verify that the graph agrees with itself. Exits with 1 if it is damaged."""
    with opened() as graph, progress_bar() as progress:
        found = job.check(graph, progress)
    if as_json:
        print_json(
            {
                "sound": not found.damage,
                "checked": found.sizes,
                "damage": list(map(asdict, found.damage)),
                "unfinished": found.work_is_owed or bool(found.removing),
                "advice": _advice(found),
            }
        )
    else:
        say(f"Checked {', '.join(counted_nodes(n, label) for label, n in found.sizes.items())}.")
        for damage in found.damage:
            say(f"{counted_nodes(damage.count, damage.label)} {damage.problem}", "red")
            say(f"  {', '.join(damage.examples)}{', …' * (damage.count > len(damage.examples))}")
        say("The graph is damaged." if found.damage else "The graph is sound.")
        for advice in _advice(found):
            say(advice)
    if found.damage:
        raise typer.Exit(1)


def _advice(found: Findings) -> list[str]:
    advice = []
    if not all(damage.derived for damage in found.damage):
        advice.append("Part of the record is lost, which no rebuild brings back; restore a backup.")
    elif found.damage:
        advice.append("All of that is derived, so `storyline rebuild` makes it again.")
    if found.removing:
        advice.append(f"A removal was interrupted; `{command(found.removing)}` finishes it.")
    elif found.work_is_owed:
        advice.append("An interrupted job left work to do; the next ingest or rebuild does it.")
    return advice
