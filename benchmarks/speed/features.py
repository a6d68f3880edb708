"""Every way of reading the graph: GraphQL over HTTP, the explorer's pages, downloads, commands."""

import random
import shlex
import time
from collections.abc import Callable
from statistics import median, quantiles
from typing import Any
from urllib.parse import quote

import httpx

from benchmarks.harness import Install

RUNS = 20
WARM_UP = 5  # Neo4j plans each statement once, and the JVM compiles what runs often
COMMAND_RUNS = 3

# $name and $other are drawn from the 500 most mentioned entities, and $hub is the first of them.
# $chain is the largest chain, $saga its saga, and $theme the largest theme.
_IDS = "chain", "saga"
_CHAINS = "totalCount nodes { id headline salience }"
QUERIES = {
    "20 chains, with entities and top articles": "chains { nodes { headline "
    "entities(first: 5) { entity { name } } topArticles(first: 3) { title url } } }",
    "the largest chain's condensed lineage": "chain(id: $chain) { lineage { condensed { segments "
    "{ id headline began ended articleCount } links { source { id } target { id } } } } }",
    "a search of chains": "chains(search: $name) { nodes { id headline salience } }",
    "a search that counts all its matches too": f"chains(search: $name) {{ {_CHAINS} }}",
    "the same for the most mentioned name": f"chains(search: $hub) {{ {_CHAINS} }}",
    "a search with highlights": "chains(search: $name) { nodes { headline "
    "matches { highlights { title { text matched } } } } }",
    "a search with an entity": "chains(search: $name, entity: $other) { nodes { id } }",
    "a search of articles": "articles(search: $name) { nodes { title } }",
    "an entity's chains": f"entity(name: $name) {{ chains {{ {_CHAINS} }} }}",
    "its coverage by day and outlet": "entity(name: $name) { coverage { start count share "
    "sentiment } outlets { outlet count share sentiment } }",
    "its related entities, with evidence": "entity(name: $name) { related(first: 10) "
    "{ entity { name } lift chains(first: 3) { nodes { headline } } } }",
    "a connection between two": "connection(one: $name, other: $other) { chain { headline } }",
    "rising entities": "rising { entity { name } score }",
    "20 themes": "themes { nodes { label chainCount } }",
    "20 sagas": "sagas { nodes { title articleCount entities(first: 5) { entity { name } } } }",
    "a search of sagas": "sagas(search: $name) { nodes { id title } }",
    "a large saga's timeline": "saga(id: $saga) { keyDevelopments { at headline } }",
    "a term's hotness": "hotness(terms: [$name]) { day share limit hot }",
    "its share of each outlet": "coverage(subject: {terms: [$name]}, byDay: false) { share }",
}
PAGES = (
    "/",
    "/story/$chain",
    "/sagas",
    "/saga/$saga",
    "/entities",
    "/entity?name=$name",
    "/entity?name=$hub",
    "/hot",
    "/hot?subject=$name",
    "/compare",
    "/compare?subject=$name",
    "/blindspots",
    "/wording?subject=$name",
    "/themes",
    "/theme/$theme",
    "/search?q=$name",
)
COMMANDS = (
    "--help",
    "top",
    "show $chain",
    "timeline $saga",
    "search $name",
    "entity $name",
    "hot $name",
    "compare $name",
    "wording $name",
    "blindspots",
    "themes",
    "export stories -o $home/x.gexf",
)
WHOLE_GRAPH = ("export articles -o $home/x.csv", "check", "backup -o $home/x.gz")


def posted(field: str, values: dict[str, str]) -> dict[str, Any]:
    used = {name: value for name, value in values.items() if f"${name}" in field}
    types = ", ".join(f"${name}: {'ID' if name in _IDS else 'String'}!" for name in used)
    return {"query": f"query {f'({types})' * bool(used)} {{ {field} }}", "variables": used}


def _ask(http: httpx.Client, field: str, values: dict[str, str]) -> Any:
    response = http.post("/graphql", json=posted(field, values)).json()
    if "errors" in response:
        raise SystemExit(response["errors"])
    return response["data"]


def subjects(http: httpx.Client) -> dict[str, Any]:
    found = _ask(
        http,
        """entities(orderBy: ARTICLES, first: 500) { nodes { name } }
           chains(orderBy: ARTICLES, first: 1) { nodes { id saga { id } } }
           themes { nodes { id } }""",
        {},
    )
    hub, *names = (node["name"] for node in found["entities"]["nodes"])
    chain, theme = (found[key]["nodes"][0] for key in ("chains", "themes"))
    ids = {"chain": chain["id"], "saga": chain["saga"]["id"], "theme": theme["id"]}
    return {"hub": hub, "names": names, **ids}


def _filled(template: str, values: dict[str, str], escape: Callable[[str], str]) -> str:
    for name, value in values.items():
        template = template.replace(f"${name}", escape(value))
    return template


def measure(install: Install) -> dict[str, str]:
    chance, rows = random.Random(0), {}

    def drawn() -> dict[str, str]:
        name, other = chance.sample(names, 2)
        return fixed | {"name": name, "other": other, "home": str(install.home)}

    def p95(request: Callable[[str, dict[str, str]], object], what: str) -> str:
        times = []
        for _ in range(WARM_UP + RUNS):
            values, start = drawn(), time.perf_counter()
            request(what, values)
            times.append(1000 * (time.perf_counter() - start))
        return f"{quantiles(times[WARM_UP:], n=20, method='inclusive')[-1]:.0f} ms"

    def get(page: str, values: dict[str, str]) -> None:
        http.get(_filled(page, values, quote)).raise_for_status()

    with install.serving() as http:
        names = (fixed := subjects(http)).pop("names")
        for label, field in QUERIES.items():
            rows[label] = p95(lambda field, values: _ask(http, field, values), field)
        rows |= {f"`{page}`": p95(get, page) for page in PAGES}
    install.run("collections")  # leaves the resident process behind
    for line in (*COMMANDS, *WHOLE_GRAPH):
        runs = range(1 if line in WHOLE_GRAPH else COMMAND_RUNS)
        lines = (shlex.split(_filled(line, drawn(), shlex.quote)) for _ in runs)
        seconds = median(install.run(*arguments).seconds for arguments in lines)
        rows[f"`storyline {line.partition(' -o')[0]}`"] = f"{seconds:.2f} s"
    return rows
