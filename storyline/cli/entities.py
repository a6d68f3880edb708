"""`entity` and `entities`."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from storyline.analytics.categories.choice import chosen_categories
from storyline.cli.chain_table import SUMMARY, print_chains
from storyline.cli.namesakes import meanings, print_namesakes
from storyline.cli.options import AnyCollection, AsJson, Categories, Limit
from storyline.cli.session import Ask, ask_once, asking, common_timezone
from storyline.cli.terminal import counted, number, print_json, print_table, say
from storyline.cli.text_charts import daily_shares
from storyline.errors import NotFoundError

_ENTITY = """
    id name type description country latitude longitude aliases wikidata
    articleCount chainCount salience
"""
_ALIASES = 8


class Type(StrEnum):
    PERSON = "person"
    ORGANIZATION = "organization"
    PLACE = "place"
    OTHER = "other"


def entity(
    name: Annotated[str, typer.Argument(help="A name, an alias or an id.")],
    other: Annotated[
        str | None,
        typer.Argument(help="Another, for the stories they share or what connects them."),
    ] = None,
    collection: AnyCollection = None,
    limit: Limit = 10,
    as_json: AsJson = False,
) -> None:
    """Investigate a person, organisation or place."""
    fields = f"""
        chains(collection: $c, sharedWith: $other, orderBy: INVOLVEMENT, first: $n) {{
            totalCount nodes {{ {SUMMARY} }}
        }}
    """
    if not other:
        fields += """
            figures(collection: $c) { articleCount chainCount salience sentiment }
            coverage(collection: $c) { start count total share sentiment }
            outlets(collection: $c) { outlet count total share sentiment }
            related(collection: $c, first: $n) {
                entity { id name } chainCount lift chains(first: 1) { nodes { id headline } }
            }
        """
    with asking() as ask:
        found = ask(
            f"""query ($name: String!, $other: String, $c: String, $n: Int) {{
                entity(name: $name) {{ {_ENTITY} {fields} }}
            }}""",
            name=name,
            other=other,
            c=collection,
            n=limit,
        )
        profile = found["entity"]
        if profile is None:
            raise NotFoundError(_unknown(ask, name))
        if other and not profile["chains"]["nodes"]:
            profile["connection"] = _connection(ask, profile["id"], other, collection)
        namesakes = {each: meanings(ask, each) for each in (name, other) if each}
        timezone = common_timezone(ask, collection)
    if as_json:
        print_json(profile | {"namesakes": namesakes[name][1:]})
        return
    for each, entities in namesakes.items():
        print_namesakes(each, entities)
    if other:
        _print_shared(profile, other, timezone)
    else:
        _print_profile(profile, limit, timezone)


def _unknown(ask: Ask, name: str) -> str:
    like = ask("query ($t: String!) { entitiesLike(text: $t, first: 3) { name } }", t=name)
    names = " or ".join(f'"{each["name"]}"' for each in like["entitiesLike"])
    return f'No entity is called "{name}"; try {names or "`storyline search`"}.'


def _connection(ask: Ask, one: str, other: str, collection: str | None) -> Any:
    return ask(
        """query ($one: String!, $other: String!, $c: String) {
            connection(one: $one, other: $other, collection: $c) {
                source { id name } chain { id headline } target { id name }
            }
        }""",
        one=one,
        other=other,
        c=collection,
    )["connection"]


def _print_shared(profile: dict[str, Any], other: str, timezone: str) -> None:
    say(
        f"{profile['name']} and {other} share {counted(profile['chains']['totalCount'], 'chain')}.",
        "bold",
    )
    if profile["chains"]["nodes"]:
        print_chains(profile["chains"]["nodes"], timezone)
    elif profile["connection"]:
        say(f"The shortest connection:\n\n{profile['name']}")
        for step in profile["connection"]:
            say(f"  │ {step['chain']['id']}  {step['chain']['headline']}")
            say(step["target"]["name"])
    else:
        say("Nothing connects them but entities that are in a great many stories.")


def _print_profile(profile: dict[str, Any], limit: int, timezone: str) -> None:
    figures, series = profile["figures"], profile["coverage"]
    labels = filter(None, (profile["type"].lower(), profile["wikidata"]))
    say(f"{profile['name']} ({', '.join(labels)})", "bold")
    if profile["description"]:
        located = profile["latitude"] is not None
        at = f", at {profile['latitude']:.2f}, {profile['longitude']:.2f}" if located else ""
        say(f"{profile['description']}{at}")
    if aliases := [alias for alias in profile["aliases"] if alias != profile["name"]][:_ALIASES]:
        say(f"Also written {'; '.join(aliases)}")
    say(
        f"{counted(figures['articleCount'], 'article')}, "
        f"{counted(figures['chainCount'], 'chain')}, "
        f"salience {number(figures['salience'])}, sentiment {_signed(figures['sentiment'])}"
    )
    if not figures["articleCount"]:
        return
    peak = max(series, key=lambda day: day["count"])
    say(
        f"{series[0]['start']} {daily_shares(series)} {series[-1]['start']}"
        f", most on {peak['start']} ({peak['share']:.1%} of the news)"
    )
    say()
    print_table(
        ("outlet", "articles", "% of its news", "sentiment"),
        (
            (o["outlet"], o["count"], 100 * o["share"], _signed(o["sentiment"]))
            for o in profile["outlets"][:limit]
        ),
    )
    if profile["chains"]["nodes"]:
        say()
        print_chains(profile["chains"]["nodes"], timezone)
        say()
        print_table(
            ("appears with", "chains", "× chance", "as in"),
            (
                (
                    r["entity"]["name"],
                    r["chainCount"],
                    r["lift"],
                    r["chains"]["nodes"][0]["headline"],
                )
                for r in profile["related"]
            ),
            wrap="as in",
        )


def _signed(sentiment: float | None) -> str:
    return "unknown" if sentiment is None else f"{sentiment:+.2f}"


def entities(
    like: Annotated[str | None, typer.Option(help="Complete a name.")] = None,
    rising: Annotated[bool, typer.Option("--rising", help="Those rising in the last day.")] = False,
    hidden: Annotated[bool, typer.Option("--hidden", help="Those that were hidden.")] = False,
    type: Annotated[Type | None, typer.Option(case_sensitive=False)] = None,
    collection: AnyCollection = None,
    category: Categories = None,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """List the people, organisations and places that mattered most."""
    declared, given = (
        "$c: String, $type: EntityType, $n: Int, $categories: [Category!]",
        "collection: $c, type: $type, first: $n, categories: $categories",
    )
    values = {
        "c": collection,
        "type": type and type.name,
        "n": limit,
        "categories": chosen_categories(category),
    }
    if like:
        query = (
            f"query ($t: String!, $n: Int) {{ entitiesLike(text: $t, first: $n) {{ {_ENTITY} }} }}"
        )
        found = ask_once(query, t=like, n=limit)
    elif rising:
        query = (
            f"query ({declared}) {{ rising({given}) {{ count expected entity {{ {_ENTITY} }} }} }}"
        )
        found = [rise.pop("entity") | rise for rise in ask_once(query, **values)]
    else:
        query = f"""query ({declared}, $hidden: Boolean!) {{
            entities({given}, hidden: $hidden) {{
                nodes {{ {_ENTITY} figures(collection: $c) {{ articleCount chainCount salience }} }}
            }}
        }}"""
        nodes = ask_once(query, hidden=hidden, **values)["nodes"]
        found = [node | figures for node in nodes if (figures := node.pop("figures"))]
    if as_json:
        print_json(found)
        return
    columns = (
        {"count": "articles", "expected": "expected"}
        if rising and not like
        else {"articleCount": "articles", "chainCount": "chains", "salience": "salience"}
    )
    print_table(
        ("name", "type", *columns.values(), "description"),
        (
            (e["name"], e["type"].lower(), *(e[key] for key in columns), e["description"] or "")
            for e in found
        ),
        wrap="description",
    )
