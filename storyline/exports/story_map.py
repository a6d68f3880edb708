"""A period's top chains as a networkx graph."""

from math import log

import networkx as nx

from storyline.analytics.layout.backbone import strongest_ties
from storyline.api.client import asker
from storyline.exports.graph_queries import FAINT, period, read, related_ties, tidy, timezone
from storyline.exports.request import Wanted
from storyline.exports.styling import dress_network
from storyline.graph.connection import Graph, Row

_STORIES = """query ($collection: String, $during: Period!, $first: Int) {
    chains(collection: $collection, during: $during, orderBy: PERIOD_SALIENCE, first: $first) {
        nodes {
            id headline began ended articleCount outletCount
            salience: salienceDuring(period: $during) theme { id label } saga { id title }
            related { direction kind score terms chain { id } }
            earlierLives { score terms chain { id } }
            entities(first: 15) { relevance entity { id name chainCount } }
        }
    }
}"""


def story_graph(graph: Graph, asked: Wanted) -> nx.Graph:
    """Of an edge in a saga, shared entities and a shared theme, a tie is the first that applies."""
    stories = nx.Graph(name=f"Stories in {asked.collection}")
    chains = read(
        asker(graph),
        stories,
        _STORIES,
        collection=asked.collection,
        during=period(asked.span(timezone(graph, asked.collection))),
        first=asked.limit,
    )["chains"]["nodes"]
    themes, casts, lives, related = {}, {}, {}, {}
    for chain in chains:
        id, theme = chain.pop("id"), chain.pop("theme")
        casts[id], lives[id] = chain.pop("entities"), chain.pop("earlierLives")
        themes[id] = theme["id"] if theme else id
        related[id], saga = chain.pop("related"), chain.pop("saga")
        stories.add_node(id, label=chain["headline"], **tidy(chain))
        stories.nodes[id].update(saga=saga["id"], sagaTitle=saga["title"])
        stories.nodes[id].update(
            {"theme": theme["id"], "themeLabel": theme["label"]} if theme else {}
        )

    stories.add_edges_from(related_ties(related))
    for id, earlier in lives.items():
        if life := next((x for x in reversed(earlier) if x["chain"]["id"] in stories), None):
            weight, shared = round(life["score"], 4), "; ".join(life["terms"])
            stories.add_edge(
                life["chain"]["id"], id, weight=weight, kind="resurgence", shared=shared
            )
    _tie_by_entities(stories, casts)
    _tie_by_theme(stories, themes)
    dress_network(stories, themes, by="salience")
    return stories


def _tie_by_entities(stories: nx.Graph, casts: dict[str, list[Row]]) -> None:
    """An entity that is in many chains says less about any two of them."""
    names = {x["entity"]["id"]: x["entity"]["name"] for cast in casts.values() for x in cast}
    parts = {
        id: {x["entity"]["id"]: x["relevance"] / log(2 + x["entity"]["chainCount"]) for x in cast}
        for id, cast in casts.items()
    }
    for one, other, weight in strongest_ties(parts):
        if not stories.has_edge(one, other):
            shared = "; ".join(names[id] for id in parts[one] if id in parts[other])
            stories.add_edge(one, other, weight=weight, kind="entities", shared=shared)


def _tie_by_theme(stories: nx.Graph, themes: dict[str, str]) -> None:
    """Join to a theme's top chain those of its others that have no way there within the theme."""
    members: dict[str, list[str]] = {}
    for id, theme in themes.items():
        members.setdefault(theme, []).append(id)
    for top, *others in members.values():
        within = stories.subgraph([top, *others])
        for id in others:
            if not nx.has_path(within, top, id):
                shared = stories.nodes[id]["themeLabel"]
                stories.add_edge(top, id, weight=FAINT, kind="theme", shared=shared)
