"""Have follows and dossiers refer to entities by id, and drop the follows of deleted topics."""

import json

from storyline.graph.batches import for_each, keyed
from storyline.graph.connection import Run
from storyline.graph.definitions import id_of


def migrate(run: Run) -> None:
    follows = run("MATCH (f:Follow {kind: 'entity'}) RETURN f.id AS id, f.target AS name")
    rows = run("MATCH (d:Dossier) RETURN d.id AS id, d.definition AS definition")
    dossiers = {row["id"]: json.loads(row["definition"]) for row in rows}
    selections = [selection for dossier in dossiers.values() for selection in dossier.values()]
    ids = _entity_ids(run, {f["name"] for f in follows}.union(*(s["entities"] for s in selections)))
    for selection in selections:
        selection["entities"] = [ids.get(name, name) for name in selection["entities"]]
    for_each(
        run,
        ((f["id"], ids.get(f["name"], f["name"])) for f in follows),
        "MATCH (f:Follow {id: row[0]}) SET f.target = row[1]",
    )
    for_each(
        run,
        ((id, json.dumps(dossier, ensure_ascii=False)) for id, dossier in dossiers.items()),
        "MATCH (d:Dossier {id: row[0]}) SET d.definition = row[1]",
    )
    _drop_follows_of_nothing(run)


def _entity_ids(run: Run, names: set[str]) -> dict[str, str]:
    """The entity that has each name or, if it was renamed or merged since, is written that way.

    A name that matches none stays in place, where it is still looked up as a name.
    """
    return keyed(
        run,
        """
        MATCH (e:Entity) WHERE e.name = key OR key IN e.aliases
        WITH key, e ORDER BY e.name <> key, e.articleCount DESC, e.id
        RETURN key, collect(e.id)[0] AS row
        """,
        names,
    )


def _drop_follows_of_nothing(run: Run) -> None:
    for label in "Topic", "Dossier":
        follows = run(
            "MATCH (f:Follow {kind: $kind}) RETURN properties(f) AS f", kind=label.lower()
        )
        for_each(
            run,
            ((r["f"]["id"], id_of(r["f"]["collection"], r["f"]["target"])) for r in follows),
            f"MATCH (f:Follow {{id: row[0]}}) WHERE NOT EXISTS {{ (:{label} {{id: row[1]}}) }} "
            "DELETE f",
        )
