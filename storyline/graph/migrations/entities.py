"""Have every article's names found again, now that names are whole and namesakes are kept apart."""

from storyline.analytics.entities import Entity
from storyline.analytics.entities.names import sense
from storyline.analytics.entities.namesakes import is_prominent_place
from storyline.graph.batches import for_each
from storyline.graph.connection import Run
from storyline.model import EntityType


def migrate(run: Run) -> None:
    run("MATCH (a:Article) SET a:Unread")
    # A town's name now means the town, so a team or a company keeps its id under another key.
    states = run("MATCH (e:Entity {type: 'organization'}) RETURN e.state AS state")
    moved = []
    for entity in (Entity.from_json(row["state"]) for row in states):
        towns = filter(is_prominent_place, entity.names)
        if keys := {key: sense(key, EntityType.ORGANIZATION) for key in towns}:
            entity.names = [keys.get(key, key) for key in entity.names]
            entity.pinned = {keys.get(key, key) for key in entity.pinned}
            moved.append((entity.id, entity.to_json()))
    for_each(run, moved, "MATCH (e:Entity {id: row[0]}) SET e.state = row[1]")
