"""Store the changes that resolution, a removal or a user has made to entities in memory."""

from collections.abc import Collection, Iterable, Mapping

from storyline.analytics.days import day_of
from storyline.analytics.entities import Entity, Registry, Resolved, alias_keys
from storyline.analytics.entities.mention_totals import by_entity
from storyline.analytics.text.words import folded_words
from storyline.graph import day_mentions, entities, entity_totals, mentions
from storyline.graph.connection import Row, Run
from storyline.graph.values import caption
from storyline.model import Mention

_ALIASES = 50


def store_registry(
    run: Run,
    registry: Registry,
    named: Mapping[str, tuple[tuple[Mention, ...], list[Resolved]]] | None = None,
    had_edges: Collection[str] = (),
    chains: Iterable[str] = (),
) -> None:
    """Store a registry's changes, and the new meanings of the names in some articles."""
    named = dict(named or {})
    # Articles elsewhere that mention an entity which has been absorbed must follow it.
    following = mentions.named(run, set(mentions.articles_of(run, registry.merged)) - named.keys())
    named |= {
        id: (old.mentions, [Resolved(*m) for m in old.meanings]) for id, old in following.items()
    }
    edges = {
        id: by_entity(
            names, (m._replace(entity=registry.merged.get(m.entity or "", m.entity)) for m in meant)
        )
        for id, (names, meant) in named.items()
    }
    spent = {entity.id for entity in registry.changed if not (entity.forms or entity.edited)}

    mentions.clear(run, (id for id in named if id in had_edges or id in following))
    entities.save(run, (_row(entity) for entity in registry.changed if entity.id not in spent))
    mentions.create(run, edges)
    dated = day_mentions.times_of(run, edges)
    day_mentions.clear(run, ((collection, day_of(at, zone)) for collection, zone, at in dated))
    entity_totals.count_articles(run, (entity.id for entity in registry.changed))
    entities.retire(run, dict.fromkeys(spent) | registry.merged)
    mentions.roll_up(run, chains, edges)


def _row(entity: Entity) -> Row:
    name, aliases = entity.name, entity.aliases[:_ALIASES]
    keys, place = entity.keys | alias_keys(name), entity.place
    latitude, longitude = (place and place.coordinates) or (None, None)
    return {
        "id": entity.id,
        "name": name,
        "caption": caption(name),
        "type": entity.type.value,
        "aliases": aliases,
        "description": entity.description,
        "country": entity.country,
        "latitude": latitude,
        "longitude": longitude,
        "hidden": entity.hidden,
        "state": entity.to_json(),
        # Sorted, so that the index is left alone when nothing in them changes.
        "keys": " ".join(sorted(map(entities.token, keys))),
        "words": " ".join(
            sorted({word for text in (name, *aliases) for word in folded_words(text)})
        ),
    }
