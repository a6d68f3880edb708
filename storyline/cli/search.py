"""`search`."""

from enum import StrEnum
from typing import Annotated, Any

import typer
lazy from rich.text import Text

from storyline.analytics.categories.choice import chosen_categories
from storyline.cli.chain_table import SUMMARY
from storyline.cli.options import (
    AsJson,
    Categories,
    Country,
    Language,
    Limit,
    OneCollection,
    Since,
    Until,
    days,
)
from storyline.cli.session import asking, chosen_collection
from storyline.cli.terminal import complain, counted, local, print_json, print_table, say

_ARTICLE = """
    id url at outlet language title summary relevance
    highlights { title { text matched } summary { text matched } }
"""
_OUTLET = """query ($name: String!, $collection: String) {
    outlet(name: $name, collection: $collection) { name }
    outletsLike(text: $name, collection: $collection, first: 5) { name }
}"""
_CONTEXT = 50  # characters of a summary before its first match


class Order(StrEnum):
    RELEVANCE = "relevance"
    SALIENCE = "salience"
    REGRESSION_SALIENCE = "regression"
    NEWEST = "newest"
    OLDEST = "oldest"


class Expansion(StrEnum):
    NONE = "none"
    CORPUS = "corpus"
    WIKIPEDIA = "wikipedia"


def search(
    words: Annotated[
        list[str], typer.Argument(help='Words, "phrases", AND, OR, NOT and brackets.')
    ],
    articles: Annotated[
        bool, typer.Option("--articles", help="Find articles, not chains.")
    ] = False,
    collection: OneCollection = None,
    entity: Annotated[str | None, typer.Option(help="Only with this entity.")] = None,
    outlet: Annotated[str | None, typer.Option(help="Only from this outlet.")] = None,
    language: Language = None,
    country: Country = None,
    theme: Annotated[str | None, typer.Option(help="Only in the theme with this id.")] = None,
    since: Since = None,
    until: Until = None,
    order: Annotated[Order, typer.Option(case_sensitive=False)] = Order.RELEVANCE,
    every_word: Annotated[
        bool | None, typer.Option("--all/--any", help="A match needs every word, or just one.")
    ] = None,
    expand: Annotated[
        Expansion, typer.Option(case_sensitive=False, help="Where to find other words.")
    ] = Expansion.NONE,
    category: Categories = None,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """Search the stories, or all articles."""
    field, ordering, node = (
        ("articles", "ArticleOrder", f"{_ARTICLE} chain {{ id }}")
        if articles
        else ("chains", "ChainOrder", f"{SUMMARY} relevance matches {{ {_ARTICLE} }}")
    )
    with asking() as ask:
        chosen = chosen_collection(ask, collection)
        outlets = outlet and ask(_OUTLET, name=outlet, collection=chosen["name"])
        found = ask(
            f"""query ($search: String, $collection: String, $entity: String, $outlet: String,
                       $theme: ID, $during: Period, $order: {ordering}, $words: Words,
                       $language: String, $country: String, $expansion: Expansion!, $first: Int,
                       $categories: [Category!]) {{
                {field}(search: $search, collection: $collection, entity: $entity, outlet: $outlet,
                        theme: $theme, during: $during, orderBy: $order, words: $words,
                        language: $language, country: $country, expansion: $expansion,
                        first: $first, categories: $categories) {{
                    totalCount nodes {{ {node} }}
                }}
            }}""",
            search=" ".join(words),
            collection=chosen["name"],
            entity=entity,
            outlet=outlet,
            language=language,
            country=country,
            categories=chosen_categories(category),
            theme=theme,
            during=days(since, until, chosen["timezone"]),
            order=order.name,
            words=None if every_word is None else "ALL" if every_word else "ANY",
            expansion=expand.name,
            first=limit,
        )[field]
    if outlets and not outlets["outlet"]:
        like = ", ".join(each["name"] for each in outlets["outletsLike"])
        complain(f'{chosen["name"]} has no outlet "{outlet}"{f"; try {like}" if like else ""}.')
    if as_json:
        print_json(found["nodes"])
        return
    if found["nodes"]:
        (_print_articles if articles else _print_chains)(found["nodes"], chosen["timezone"])
    others = f" Also here: {', '.join(chosen['others'])}." if chosen["others"] else ""
    hint = "" if articles else " --articles finds those in no chain too."
    if every_word is None and order is not Order.RELEVANCE and " " in " ".join(words):
        hint += " In this order a match needs every word; --any asks for just one."
    total = counted(found["totalCount"], field[:-1])
    say(f"{len(found['nodes']):,} of {total} in {chosen['name']}.{others}{hint}", "dim")


def _print_chains(chains: list[dict[str, Any]], timezone: str) -> None:
    print_table(
        ("id", "salience", "articles", "began", "story, and its best match"),
        (
            (
                chain["id"],
                chain["salience"],
                chain["articleCount"],
                f"{local(chain['began'], timezone):%Y-%m-%d}",
                _story(chain),
            )
            for chain in chains
        ),
        wrap="story, and its best match",
    )


def _print_articles(articles: list[dict[str, Any]], timezone: str) -> None:
    print_table(
        ("day", "outlet", "chain", "title"),
        (
            (
                f"{local(article['at'], timezone):%Y-%m-%d}",
                article["outlet"],
                article["chain"] and article["chain"]["id"],
                _marked(article),
            )
            for article in articles
        ),
        wrap="title",
    )


def _story(chain: dict[str, Any]) -> Text:
    best = [_marked(article) for article in chain["matches"][:1]]
    if best and chain["matches"][0]["title"] == chain["headline"]:
        return best[0]
    return Text("\n↳ ").join([Text(chain["headline"]), *best])


def _marked(article: dict[str, Any]) -> Text:
    """Its title with the matches in bold and, if there are none, the first in its summary."""
    title, summary = (
        Text.assemble(*((f["text"], "bold yellow" * f["matched"]) for f in fragments))
        for fragments in article["highlights"].values()
    )
    if title.spans or not summary.spans:
        return title
    start = max(summary.spans[0].start - _CONTEXT, 0)
    return Text.assemble(title, " … ", summary[start : start + 3 * _CONTEXT])
