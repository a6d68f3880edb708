"""`storyline show`: print one chain's profile and lineage."""

from typing import Annotated, Any

import typer

from storyline.cli.chain_table import SUMMARY
from storyline.cli.options import AsJson
from storyline.cli.session import asking, chosen_collection
from storyline.cli.show_saga import show_development, show_saga
from storyline.cli.terminal import counted, lasting, local, number, print_json, print_table, say
from storyline.cli.text_charts import lineage_lines, sparkline
from storyline.errors import NotFoundError

_LIFE = "score terms sharedArticles gapHours chain { id headline began }"
_NODE = """query ($id: ID!) {
    node(id: $id) { __typename ... on Article { id url at outlet title chain { id } } }
}"""
_LIVES = 5  # shown on either side
_FOLLOWERS = 6  # outlets named after the first


def show(
    id: Annotated[str, typer.Argument(help="The id of a chain, saga or development.")],
    articles: Annotated[bool, typer.Option("--articles", help="List its articles too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show one story's life: who broke it, and how it grew, split, merged and died."""
    with asking() as ask:
        node = ask(_NODE, id=id)["node"] or {}
        kind = node.pop("__typename", None)
        if kind == "Article":
            _show_article(node, as_json)
            return
        if kind in ("Saga", "Development"):
            (show_saga if kind == "Saga" else show_development)(ask, id, as_json)
            return
        chain = ask(
            f"""query ($id: ID!, $articles: Boolean!) {{ chain(id: $id) {{
                {SUMMARY} formerIds topics feedGaps timeline {{ at salience }}
                breakdown {{ hours weight size cohesion prominence }}
                theme {{ id label }} saga {{ id title chainCount }}
                entities(first: 8) {{ relevance sentiment entity {{ id name type }} }}
                earlierLives {{ {_LIFE} }} laterLives {{ {_LIFE} }}
                arrivals {{ outlet first tied lagHours articleCount }}
                lineage {{
                    snapshots {{ id at headline position articleCount events }}
                    links {{ source {{ id }} target {{ id }} jaccard kind }}
                    condensed(byHeadline: true) {{
                        segments {{ id began snapshotCount position articleCount events headline }}
                        links {{ source {{ id }} target {{ id }} kind }}
                    }}
                }}
                articles(first: 10000) @include(if: $articles) {{
                    nodes {{ id url at outlet title kind copyOf {{ id }} }}
                }}
            }} }}""",
            id=id,
            articles=articles,
        )["chain"]
        if chain is None:
            raise NotFoundError(f'There is no chain "{id}"; `storyline top` lists some.')
        timezone = chosen_collection(ask, chain["collection"])["timezone"]
    if as_json:
        print_json(chain)
        return
    say(chain["headline"], "bold")
    for line in _facts(chain, timezone):
        say(line)
    say()
    print_table(
        ("", timezone, "rank", "articles", "events", "headline"),
        lineage_lines(chain["lineage"]["condensed"], timezone),
        wrap="headline",
    )
    lives = [("earlier", life) for life in chain["earlierLives"][-_LIVES:]]
    lives += [("later", life) for life in chain["laterLives"][:_LIVES]]
    if lives:
        say()
        _print_lives(lives, timezone)
    if articles:
        say()
        _print_articles(chain["articles"]["nodes"], timezone)


def _show_article(article: dict[str, Any], as_json: bool) -> None:
    """What an id leads to when its chain has dissolved."""
    if as_json:
        print_json({"article": article})
        return
    say(article["title"], "bold")
    say(" · ".join(filter(None, (article[key] for key in ("id", "outlet", "at", "url")))))
    where = f"chain {article['chain']['id']}" if article["chain"] else "no chain at present"
    say(f"This id leads to an article, which is in {where}.", "dim")


def _facts(chain: dict[str, Any], timezone: str) -> list[str]:
    formerly = f" (formerly {', '.join(chain['formerIds'])})" if chain["formerIds"] else ""
    began, ended = (f"{local(chain[end], timezone):%Y-%m-%d %H:%M}" for end in ("began", "ended"))
    facts = [
        f"Chain {chain['id']}{formerly} in {chain['collection']}, "
        f"salience {number(chain['salience'])}",
        "= {hours:,.0f} hours × weight {weight:,.1f} × size {size:,.2f} × cohesion {cohesion:.2f} "
        "× prominence {prominence:.2f}".format(**chain["breakdown"]),
        f"{sparkline([moment['salience'] for moment in chain['timeline']])} "
        f"{began} to {ended}{', and still running' if chain['alive'] else ''}",
        f"{counted(chain['articleCount'], 'article')}, "
        f"{counted(chain['reportCount'], 'distinct report')}, "
        f"{counted(chain['outletCount'], 'outlet')}",
    ]
    if chain["topics"]:
        facts.append(f"About {', '.join(chain['topics'])}")
    if chain["entities"]:
        facts.append(f"With {', '.join(each['entity']['name'] for each in chain['entities'])}")
    if (saga := chain["saga"])["chainCount"] > 1:
        facts.append(f"Saga {saga['id']}, of {saga['chainCount']:,} chains: {saga['title']}")
    if theme := chain["theme"]:
        facts.append(f"Theme {theme['id']}: {theme['label']}")
    if len(chain["arrivals"]) > 1:
        first = [a["outlet"] for a in chain["arrivals"] if a["first"]]
        later = [a for a in chain["arrivals"] if not a["first"] and a["lagHours"] is not None]
        if len(first) > _FOLLOWERS:
            first[_FOLLOWERS:] = [f"{len(first) - _FOLLOWERS} more"]
        if first:
            facts.append(f"{'Tied for first' if len(first) > 1 else 'First'}: {', '.join(first)}")
        if later:
            lags = (f"{a['outlet']} +{lasting(a['lagHours'])}" for a in later[:_FOLLOWERS])
            facts.append(f"Then: {', '.join(lags)}")
        if chain["feedGaps"]:
            facts.append(f"Feeds with a gap that day: {', '.join(chain['feedGaps'])}")
    return facts


def _print_lives(lives: list[tuple[str, dict[str, Any]]], timezone: str) -> None:
    def evidence(life: dict[str, Any]) -> str:
        shared = life["sharedArticles"]
        return counted(shared, "shared article") if shared else ", ".join(life["terms"][:3])

    print_table(
        ("life", "id", "began", "headline"),
        (
            (
                which,
                life["chain"]["id"],
                f"{local(life['chain']['began'], timezone):%Y-%m-%d}",
                f"{life['chain']['headline']} ({life['score']:.2f}: {evidence(life)})",
            )
            for which, life in lives
        ),
        wrap="headline",
    )


def _print_articles(articles: list[dict[str, Any]], timezone: str) -> None:
    print_table(
        ("id", timezone, "outlet", "kind", "title"),
        (
            (
                article["id"],
                f"{local(article['at'], timezone):%m-%d %H:%M}",
                article["outlet"],
                "copy" if article["copyOf"] else article["kind"].lower(),
                article["title"],
            )
            for article in articles
        ),
        wrap="title",
    )
