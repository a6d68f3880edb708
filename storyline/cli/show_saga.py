"""`storyline show` for a saga or a development."""

from typing import Any

from storyline.cli.saga_table import SAGA_SUMMARY, describe_saga
from storyline.cli.session import Ask, chosen_collection
from storyline.cli.terminal import counted, lasting, local, print_json, print_table, say
from storyline.cli.timeline import when

_SAGA = f"""query ($id: ID!) {{ saga(id: $id) {{
    {SAGA_SUMMARY} formerIds
    entities(first: 8) {{ relevance sentiment entity {{ id name type }} }}
    chains(first: 10000) {{ nodes {{
        id headline began ended salience articleCount
        related {{ direction kind score terms chain {{ id }} }}
    }} }}
}} }}"""
_DEVELOPMENT = """query ($id: ID!) { development(id: $id) {
    id collection at headline weight articleCount outletCount saga { id title } chain { id }
    firstReport { id url title outlet timing }
    arrivals { outlet first tied lagHours articleCount article { id url title } }
} }"""
_TERMS = 3


def show_saga(ask: Ask, id: str, as_json: bool) -> None:
    """Its chains in order, each with the one that led to it."""
    saga = ask(_SAGA, id=id)["saga"]
    if as_json:
        print_json(saga)
        return
    timezone, chains = (
        chosen_collection(ask, saga["collection"])["timezone"],
        saga["chains"]["nodes"],
    )
    numbers = {chain["id"]: number for number, chain in enumerate(chains, 1)}
    describe_saga(saga, timezone)
    if saga["entities"]:
        say(f"With {', '.join(each['entity']['name'] for each in saga['entities'])}")
    say()
    print_table(
        ("", "id", "began", "articles", "follows", "headline"),
        (
            (
                numbers[chain["id"]],
                chain["id"],
                f"{local(chain['began'], timezone):%Y-%m-%d}",
                chain["articleCount"],
                ", ".join(_edge(edge, numbers) for edge in _earlier(chain)),
                chain["headline"] + _evidence(chain),
            )
            for chain in chains
        ),
        wrap="headline",
    )
    say(f"\n`storyline timeline {saga['id']}` tells what happened.", "dim")


def _earlier(chain: dict[str, Any]) -> list[dict[str, Any]]:
    return [edge for edge in chain["related"] if edge["direction"] == "EARLIER"]


def _edge(edge: dict[str, Any], numbers: dict[str, int]) -> str:
    return f"{edge['kind'].lower()} of {numbers.get(edge['chain']['id'], edge['chain']['id'])}"


def _evidence(chain: dict[str, Any]) -> str:
    terms = list(dict.fromkeys(term for edge in _earlier(chain) for term in edge["terms"]))
    return f" ({', '.join(terms[:_TERMS])})" if terms else ""


def show_development(ask: Ask, id: str, as_json: bool) -> None:
    """Each outlet's first report of it, earliest first."""
    found = ask(_DEVELOPMENT, id=id)["development"]
    if as_json:
        print_json(found)
        return
    timezone = chosen_collection(ask, found["collection"])["timezone"]
    say(found["headline"], "bold")
    say(
        f"Development {found['id']} in {found['collection']}, {when(found, timezone)}: "
        f"{counted(found['articleCount'], 'article')}"
    )
    if saga := found["saga"]:
        say(f"Saga {saga['id']}: {saga['title']}")
    say(f"First report: {found['firstReport']['url'] or found['firstReport']['title']}\n")
    print_table(
        ("outlet", "behind by", "its first report"),
        ((each["outlet"], _lag(each), each["article"]["title"]) for each in found["arrivals"]),
        wrap="its first report",
    )


def _lag(arrival: dict[str, Any]) -> str:
    if arrival["first"]:
        return "tied first" if arrival["tied"] else "first"
    return "unknown" if arrival["lagHours"] is None else lasting(arrival["lagHours"])
