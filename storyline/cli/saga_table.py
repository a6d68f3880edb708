"""How commands print sagas, and the GraphQL fields that they need."""

from typing import Any

from storyline.cli.terminal import counted, lasting, local, print_table, say

SAGA_SUMMARY = "id collection title salience hotness began ended alive chainCount articleCount"


def print_sagas(sagas: list[dict[str, Any]], timezone: str) -> None:
    def row(saga: dict[str, Any]) -> tuple[object, ...]:
        began, ended = local(saga["began"], timezone), local(saga["ended"], timezone)
        return (
            saga["id"],
            saga.get("salienceDuring", saga["salience"]),
            saga["chainCount"],
            saga["articleCount"],
            f"{began:%Y-%m-%d}",
            lasting((ended - began).total_seconds() / 3600),
            saga["title"],
        )

    columns = "id", "salience", "chains", "articles", "began", "lasted", "title"
    print_table(columns, map(row, sagas), wrap="title")


def describe_saga(saga: dict[str, Any], timezone: str) -> None:
    began, ended = (f"{local(saga[end], timezone):%Y-%m-%d}" for end in ("began", "ended"))
    running = ", and still running" if saga["alive"] else ""
    say(saga["title"], "bold")
    say(
        f"Saga {saga['id']} in {saga['collection']}: {counted(saga['chainCount'], 'chain')} and "
        f"{counted(saga['articleCount'], 'article')}, {began} to {ended}{running}"
    )
