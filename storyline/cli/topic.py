"""`storyline topic`: save, list and delete topics, and suggest terms for them."""

from typing import Annotated

import typer

from storyline.cli.options import AsJson, Categories, Limit, OneCollection
from storyline.cli.session import ask_once
from storyline.cli.subjects import (
    AnyMatch,
    FewestPerOutlet,
    MetricOption,
    Panel,
    Subjects,
    SummaryWeight,
    Threshold,
    TitlesOnly,
    TitleWeight,
    VanRatio,
    WindowOption,
    counting_of,
    parts,
    subjects,
)
from storyline.cli.terminal import counted, print_json, print_table, say

app = typer.Typer(no_args_is_help=True, help="Store term lists, to be measured at every ingest.")


@app.command("save")
def save_topic(
    context: typer.Context,
    name: str,
    terms: Annotated[list[str], typer.Argument(help="Words and phrases, or @FILE of them.")],
    collection: OneCollection = None,
    metric: MetricOption = None,
    window: WindowOption = None,
    titles_only: TitlesOnly = None,
    panel: Panel = None,
    category: Categories = None,
    any_match: AnyMatch = None,
    title_weight: TitleWeight = None,
    summary_weight: SummaryWeight = None,
    van_ratio: VanRatio = None,
    threshold: Threshold = None,
    fewest_per_outlet: FewestPerOutlet = None,
) -> None:
    """Store a topic, in place of any of that name."""
    counting = counting_of(context)
    settings = {"metric": metric and metric.name, "window": window}
    topic = ask_once(
        """mutation SmallEdit ($name: String!, $terms: [String!]!, $c: String,
                               $metric: HotnessMetric, $window: Int, $counting: Counting) {
            saveTopic(name: $name, terms: $terms, collection: $c, metric: $metric, window: $window,
                      counting: $counting) { collection terms days { hot } }
        }""",
        name=name,
        terms=parts(terms, kinds=())[0][1],
        c=collection,
        counting=counting,
        **{key: value for key, value in settings.items() if value is not None},
    )
    hot = counted(sum(day["hot"] for day in topic["days"]), "day")
    say(f"{name} in {topic['collection']}: {counted(len(topic['terms']), 'term')}, hot on {hot}.")


@app.command("list")
def list_topics(collection: OneCollection = None, as_json: AsJson = False) -> None:
    """List the topics, and when each was last hot."""
    found = ask_once(
        "query ($c: String) { topics(collection: $c) { name terms episodes { lastDay } } }",
        c=collection,
    )
    if as_json:
        print_json(found)
        return
    print_table(
        ("name", "last hot", "terms"),
        (
            (
                t["name"],
                t["episodes"][-1]["lastDay"] if t["episodes"] else "never",
                ", ".join(t["terms"]),
            )
            for t in found
        ),
        wrap="terms",
    )


@app.command()
def suggest(
    subject: Subjects, collection: OneCollection = None, limit: Limit = 20, as_json: AsJson = False
) -> None:
    """Suggest further terms, from the articles that some terms or topic:NAME find."""
    found = ask_once(
        """query ($s: Subject!, $c: String, $n: Int) {
            suggestedTerms(subject: $s, collection: $c, first: $n) { term articleCount lift }
        }""",
        s={kind: value for fields in subjects(subject).values() for kind, value in fields.items()},
        c=collection,
        n=limit,
    )
    if as_json:
        print_json(found)
    else:
        print_table(("term", "articles", "× elsewhere"), (list(each.values()) for each in found))


@app.command("delete")
def delete_topic(name: str, collection: OneCollection = None) -> None:
    """Delete a topic."""
    query = "mutation ($name: String!, $c: String) { deleteTopic(name: $name, collection: $c) }"
    say(f"Deleted {ask_once(query, name=name, c=collection)}.")
