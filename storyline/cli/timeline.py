"""`storyline timeline`: print what happened in a saga, or to any subject, in order."""

from typing import Annotated, Any

import typer

from storyline.api import timeline_queries
from storyline.cli.options import AsJson, OneCollection, Since, Until, days
from storyline.cli.saga_table import describe_saga
from storyline.cli.session import asking, chosen_collection
from storyline.cli.subjects import KINDS, parts
from storyline.cli.terminal import counted, lasting, local, print_json, print_table, say
from storyline.errors import InputError

_ABOUT = (
    "Words to find a saga by, or the id of a saga or of one of its chains; or entity:NAME, "
    "topic:NAME, dossier:NAME, search:WORDS, theme:ID or chain:ID. With none, all the news."
)


def timeline(
    about: Annotated[list[str] | None, typer.Argument(help=_ABOUT)] = None,
    collection: OneCollection = None,
    since: Since = None,
    until: Until = None,
    limit: Annotated[
        int, typer.Option("--limit", "-n", min=1, help="How many of those that matter most.")
    ] = 10,
    every: Annotated[bool, typer.Option("--all", help="Every development.")] = False,
    sources: Annotated[
        bool, typer.Option("--sources", help="Add each first report's address, and who followed.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Tell what happened, in order: the developments that matter most."""
    words, count = " ".join(about or ()), None if every else limit
    subject, sagas = _subject(about or []), []
    with asking() as ask:
        chosen = chosen_collection(ask, collection)
        during = days(since, until, chosen["timezone"])
        if words and not subject:
            sagas = timeline_queries.find_sagas(
                ask, words, chosen["name"], during, elsewhere=not collection
            )
            chosen = chosen_collection(ask, sagas[0]["collection"])
            during = days(since, until, chosen["timezone"])
            shown, total = timeline_queries.of_saga(ask, sagas[0]["id"], during, count)
        else:
            shown, total = timeline_queries.of_subject(ask, subject, chosen["name"], during, count)
    if as_json:
        print_json(shown)
        return
    if sagas:
        describe_saga(sagas[0], chosen["timezone"])
    else:
        say(f"{words or 'All the news'} in {chosen['name']}", "bold")
    say()
    if shown:
        (_print_sourced if sources else _print_brief)(shown, chosen["timezone"])
        say()
    say(_what_next(len(shown), total, sagas[0]["id"] if sagas else None), "dim")
    for other in sagas[1:]:
        size = counted(other["articleCount"], "article")
        say(f"Also matches: {other['id']}  {other['title']} ({size})", "dim")


def _subject(about: list[str]) -> dict[str, Any] | None:
    """The GraphQL `Subject` that `kind:value` names. Later words belong to the value."""
    named = [word for word in about if word.partition(":")[0].lower() in KINDS and ":" in word]
    if not named:
        return None
    if named != about[:1]:
        raise InputError("A timeline has one subject; `storyline dossier save` joins several.")
    return dict(parts([" ".join(about)]))


def _print_brief(developments: list[dict[str, Any]], timezone: str) -> None:
    columns = {timezone: [when(each, timezone) for each in developments]}
    if any(each["outletCount"] > 1 for each in developments):
        columns["articles"] = [each["articleCount"] for each in developments]
        columns["first"] = list(map(_first, developments))
    columns["what happened"] = [each["headline"] for each in developments]
    print_table(tuple(columns), zip(*columns.values(), strict=True), wrap="what happened")


def _print_sourced(developments: list[dict[str, Any]], timezone: str) -> None:
    for number, each in enumerate(developments):
        report = each["firstReport"]
        if number:
            say()
        say(f"{when(each, timezone)}  {each['headline']}", "bold")
        say(f"  {report['url'] or report['title']}")
        size = counted(each["articleCount"], "article")
        say(f"  {each['id']}, {size}: {', '.join(map(_arrival, each['arrivals']))}", "dim")


def when(development: dict[str, Any], timezone: str) -> str:
    """Its time, or only its day where the first report says no more."""
    at = local(development["at"], timezone)
    timed = development["firstReport"]["timing"] != "DAY"
    return f"{at:%Y-%m-%d %H:%M}" if timed else f"{at:%Y-%m-%d}"


def _first(development: dict[str, Any]) -> str:
    ties = sum(arrival["tied"] for arrival in development["arrivals"])
    return f"{ties} tied" if ties > 1 else development["firstReport"]["outlet"] or ""


def _arrival(arrival: dict[str, Any]) -> str:
    if arrival["first"]:
        return f"{arrival['outlet']} {'tied first' if arrival['tied'] else 'first'}"
    lag = "" if arrival["lagHours"] is None else f" +{lasting(arrival['lagHours'])}"
    return f"{arrival['outlet']}{lag}"


def _what_next(shown: int, total: int, saga: str | None) -> str:
    if not total:
        told = "No developments: each needs two outlets' reports, where there are two outlets."
    elif shown < total:
        told = f"{shown:,} of {counted(total, 'development')}; -n or --all gives more."
    else:
        told = f"{counted(total, 'development')}."
    return told + f" `storyline show {saga}` has its chains." * bool(saga)
