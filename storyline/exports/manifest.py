"""What an export's numbers rest on, so that they can be cited and made again."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime

from storyline import __version__
from storyline.analytics.hotness import feed_gaps
from storyline.analytics.salience.regression import default_regression
from storyline.graph import collections, days, definitions, editions, outlet_groups
from storyline.graph.connection import Graph, Row
from storyline.graph.queries import collections as overviews
from storyline.model import Collection, Dossier, Rules, Topic, fingerprint
from storyline.redaction import redact


def manifest(
    graph: Graph, collection: str | None, command: Sequence[str] | None, query: Row | None
) -> Row:
    known = collections.all_collections(graph.read)
    return {
        "storyline": __version__,
        "made": datetime.now(UTC).isoformat(timespec="seconds"),
        "command": command and list(map(redact, command)),
        "query": query,
        "defaultCounting": asdict(Rules()),
        "outletGroups": outlet_groups.all_groups(graph.read),
        "entityPipeline": graph.settings.entity_pipeline or "built-in",
        "collections": [
            _describe(graph, c) for c in known.values() if collection in (None, c.name)
        ],
    }


def _describe(graph: Graph, collection: Collection) -> Row:
    run, name = graph.read, collection.name
    settings = next(c for c in overviews.overview(run) if c["name"] == name)
    day_counts = days.load(run, name)
    issued = editions.digests(run, name, editions.times(run, name))
    return {
        **{key: settings.get(key) for key in ("name", "timezone", "cadenceHours", "windowHours")},
        "granularity": settings.get("granularity"),
        "weighting": asdict(collection.weighting),
        "regression": asdict(collection.regression or default_regression()),
        "topics": [asdict(topic) for topic in definitions.all_of(run, Topic, name).values()],
        "dossiers": {n: asdict(d) for n, d in definitions.all_of(run, Dossier, name).items()},
        "data": {
            "articles": sum(sum(day.counts.values()) for day in day_counts),
            "firstDay": day_counts[0].day.isoformat() if day_counts else None,
            "lastDay": day_counts[-1].day.isoformat() if day_counts else None,
            "missingDays": list(map(str, feed_gaps.missing([day.day for day in day_counts]))),
            "editions": len(issued),
            "corrections": [x["id"] for x in overviews.corrections(run, name)],
            # The same for two graphs with the same editions and the same counts by day and outlet.
            "digest": fingerprint(repr(sorted(issued.items())), repr(day_counts)),
        },
    }
