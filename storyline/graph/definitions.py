"""The record of what users define by name within a collection: topics and dossiers."""

from pydantic import TypeAdapter

from storyline.errors import NotFoundError
from storyline.graph import alerts
from storyline.graph.connection import Run
from storyline.graph.values import caption
from storyline.model import Dossier, Topic, fingerprint


def id_of(collection: str, name: str) -> str:
    return fingerprint(collection, name.casefold())


def save(run: Run, collection: str, name: str, definition: Topic | Dossier) -> None:
    kind = type(definition)
    run(
        f"""
        MERGE (n:{kind.__name__} {{id: $id}})
        SET n.collection = $collection, n.name = $name, n.caption = $caption, n.terms = $terms,
            n.definition = $definition, n.revision = null
        """,
        id=id_of(collection, name),
        collection=collection,
        name=name,
        caption=caption(name),
        terms=definition.terms if isinstance(definition, Topic) else None,
        definition=TypeAdapter(kind).dump_json(definition).decode(),
    )


def all_of[Defined: (Topic, Dossier)](
    run: Run, kind: type[Defined], collection: str
) -> dict[str, Defined]:
    rows = run(
        f"MATCH (n:{kind.__name__} {{collection: $collection}}) "
        "RETURN n.name AS name, n.definition AS definition ORDER BY name",
        collection=collection,
    )
    return {row["name"]: TypeAdapter(kind).validate_json(row["definition"]) for row in rows}


def named[Defined: (Topic, Dossier)](
    run: Run, kind: type[Defined], collection: str, name: str
) -> Defined:
    known = all_of(run, kind, collection)
    for stored_name, definition in known.items():
        if stored_name.casefold() == name.casefold():
            return definition
    noun = kind.__name__.lower()
    way_out = f"there is {', '.join(known)}" if known else f"`storyline {noun} save` makes one"
    raise NotFoundError(f'There is no {noun} "{name}" in {collection}; {way_out}.')


def delete[Defined: (Topic, Dossier)](
    run: Run, kind: type[Defined], collection: str, name: str
) -> None:
    """Delete a definition, with its measurements and any following of it."""
    named(run, kind, collection, name)
    alerts.unfollow(run, alerts.follow_id(collection, kind.__name__.lower(), name))
    run(
        f"""
        MATCH (n:{kind.__name__} {{id: $id}})
        OPTIONAL MATCH (n)-[:MEASURED]->(day)
        DETACH DELETE n, day
        """,
        id=id_of(collection, name),
    )
