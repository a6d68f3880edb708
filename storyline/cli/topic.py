"""`topic` and `dossier`."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer

from storyline.cli.options import AsJson, Limit, OneCollection, chosen_collection
from storyline.cli.session import ask_once, asking
from storyline.cli.show import SUMMARY, print_chains
from storyline.cli.subjects import (
    Metric,
    MetricOption,
    Subjects,
    WindowOption,
    parts,
    subjects,
    with_counting,
)
from storyline.cli.terminal import counted, print_json, print_table, say
from storyline.model import WINDOW

topics = typer.Typer(no_args_is_help=True, help="Store term lists, to be measured at every ingest.")
dossiers = typer.Typer(no_args_is_help=True, help="Save sets of chains, entities and searches.")

_PLURALS = {
    "chain": "chains",
    "theme": "themes",
    "entity": "entities",
    "search": "searches",
    "article": "articles",
}
_SELECTION = f"{{ {' '.join(_PLURALS.values())} terms }}"
_PARTS = "chain:ID, theme:ID, entity:NAME, search:WORDS, article:URL, or terms."


@topics.command("save")
@with_counting
def save_topic(
    name: str,
    terms: Annotated[list[str], typer.Argument(help="Words and phrases, or @FILE of them.")],
    collection: OneCollection = None,
    metric: MetricOption = None,
    window: WindowOption = None,
    *,
    counting: dict[str, Any],
) -> None:
    """Store a topic, in place of any of that name."""
    topic = ask_once(
        """mutation ($name: String!, $terms: [String!]!, $c: String, $metric: HotnessMetric!,
                     $window: Int!, $counting: Counting) {
            saveTopic(name: $name, terms: $terms, collection: $c, metric: $metric, window: $window,
                      counting: $counting) { collection terms days { hot } }
        }""",
        name=name,
        terms=parts(terms, kinds=())[0][1],
        c=collection,
        metric=(metric or Metric.CALIBRATED).name,
        window=WINDOW if window is None else window,
        counting=counting,
    )
    hot = counted(sum(day["hot"] for day in topic["days"]), "day")
    say(f"{name} in {topic['collection']}: {counted(len(topic['terms']), 'term')}, hot on {hot}.")


@topics.command("list")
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


@topics.command()
def suggest(
    subject: Subjects, collection: OneCollection = None, limit: Limit = 20, as_json: AsJson = False
) -> None:
    """Suggest further terms, from the articles that some terms or topic:NAME find."""
    found = ask_once(
        """query ($s: Subject!, $c: String, $n: Int) {
            suggestedTerms(subject: $s, collection: $c, first: $n) { term articleCount lift }
        }""",
        s={kind: value for own in subjects(subject).values() for kind, value in own.items()},
        c=collection,
        n=limit,
    )
    if as_json:
        print_json(found)
    else:
        print_table(("term", "articles", "× elsewhere"), (list(each.values()) for each in found))


@topics.command("delete")
def delete_topic(name: str, collection: OneCollection = None) -> None:
    """Delete a topic."""
    _delete("deleteTopic", name, collection)


@dossiers.command("save")
def save_dossier(
    name: str,
    included: Annotated[list[str], typer.Argument(help=_PARTS)],
    exclude: Annotated[list[str] | None, typer.Option(help="The same; may be repeated.")] = None,
    collection: OneCollection = None,
) -> None:
    """Store a dossier, in place of any of that name."""
    saved = ask_once(
        """mutation ($name: String!, $in: SelectionInput!, $out: SelectionInput, $c: String) {
            saveDossier(name: $name, included: $in, excluded: $out, collection: $c) {
                collection articles { totalCount } chains { totalCount }
            }
        }""",
        **{
            "name": name,
            "in": _selection(included),
            "out": _selection(exclude or ()),
            "c": collection,
        },
    )
    sizes = (counted(saved[f"{noun}s"]["totalCount"], noun) for noun in ("article", "chain"))
    say(f"{name} in {saved['collection']}: {', '.join(sizes)}.")


@dossiers.command("list")
def list_dossiers(collection: OneCollection = None, as_json: AsJson = False) -> None:
    """List the dossiers."""
    found = ask_once(
        f"""query ($c: String) {{
            dossiers(collection: $c) {{ name included {_SELECTION} excluded {_SELECTION} }}
        }}""",
        c=collection,
    )
    if as_json:
        print_json(found)
    else:
        print_table(("name", "holds"), ((d["name"], _describe(d)) for d in found), wrap="holds")


@dossiers.command()
def show(
    name: str, collection: OneCollection = None, limit: Limit = 20, as_json: AsJson = False
) -> None:
    """List a dossier's chains."""
    with asking() as ask:
        chosen = chosen_collection(ask, collection)
        found = ask(
            f"""query ($id: String!, $c: String, $n: Int) {{ dossier(name: $id, collection: $c) {{
                name included {_SELECTION} excluded {_SELECTION}
                articles {{ totalCount }} chains(first: $n) {{ nodes {{ {SUMMARY} }} }}
            }} }}""",
            id=name,
            c=chosen["name"],
            n=limit,
        )["dossier"]
    if as_json:
        print_json(found)
        return
    say(f"{name}: {counted(found['articles']['totalCount'], 'article')}", "bold")
    say(f"{_describe(found)}\n")
    print_chains(found["chains"]["nodes"], chosen["timezone"])


@dossiers.command("delete")
def delete_dossier(name: str, collection: OneCollection = None) -> None:
    """Delete a dossier."""
    _delete("deleteDossier", name, collection)


def _selection(words: Sequence[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for kind, value in parts(words, list(_PLURALS)):
        found.setdefault(_PLURALS.get(kind, kind), []).extend(value if kind == "terms" else [value])
    return found


def _describe(dossier: dict[str, Any]) -> str:
    included, excluded = (
        ", ".join(
            [f"{kind}:{v}" for kind, key in _PLURALS.items() for v in own[key]] + own["terms"]
        )
        for own in (dossier["included"], dossier["excluded"])
    )
    return included + f"; not {excluded}" * bool(excluded)


def _delete(mutation: str, name: str, collection: str | None) -> None:
    query = f"mutation ($name: String!, $c: String) {{ {mutation}(name: $name, collection: $c) }}"
    say(f"Deleted {ask_once(query, name=name, c=collection)}.")
