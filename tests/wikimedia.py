"""A stand-in on loopback for the MediaWiki and Wikibase APIs, in the shapes their docs give."""

import json
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from storyline.graph.connection import connect
from storyline.settings import Settings
from tests.website import website


def instance_of(id):
    value = {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": id}}
    return {"P31": [{"mainsnak": {"snaktype": "value", "property": "P31", "datavalue": value}}]}


def answer(query, titles, items):
    search = query.get("search", "")
    match query["action"]:
        case "opensearch":
            return [search, titles, [""] * len(titles), [""] * len(titles)]
        case "wbsearchentities":
            found = [
                {
                    "id": id,
                    "label": label,
                    "description": " ".join(description),
                    "match": {"type": "label", "language": "en", "text": label},
                }
                for id, (label, _, *description) in items.items()
                if label.startswith(search)
            ]
            return {"searchinfo": {"search": search}, "search": found, "success": 1}
    entities = {id: {"id": id, "claims": items[id][1]} for id in query["ids"].split("|")}
    return {"entities": entities, "success": 1}


@contextmanager
def with_wikimedia(titles=(), items=None):
    """The suite's graph, set to ask the stand-in, and the list of what it has been asked."""
    asked = []

    def page(request):
        asked.append(dict(parse_qsl(urlsplit(request.path).query)))
        return json.dumps(answer(asked[-1], titles, items))

    with website() as site:
        site.pages["/w/api.php"] = page
        api = f"{site.url}/w/api.php"
        settings = Settings(wikipedia_api=api, wikidata_api=api, contact="desk@post.example")
        with connect(settings) as graph:
            yield graph, asked
