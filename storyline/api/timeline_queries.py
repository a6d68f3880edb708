"""The queries behind `storyline timeline` and `News.timeline`."""

from typing import Any

from storyline.api.client import Ask
from storyline.errors import InputError, NotFoundError

type Data = dict[str, Any]

_RUNNERS_UP = 3
_ALL = 10_000  # the largest page

_SAGA = "id collection title began ended alive chainCount articleCount"
_DEVELOPMENT = """
    id at headline weight articleCount outletCount saga { id title } chain { id }
    firstReport { id url title outlet timing } arrivals { outlet first tied lagHours }
"""
_BY_ID = f"query ($id: ID!) {{ saga(id: $id) {{ {_SAGA} }} }}"
_BY_WORDS = f"""query ($words: String, $collection: String, $during: Period, $first: Int) {{
    sagas(search: $words, words: ALL, collection: $collection, during: $during, first: $first) {{
        nodes {{ {_SAGA} }}
    }}
}}"""


def find_sagas(
    ask: Ask, words: str, collection: str, during: Data, *, elsewhere: bool
) -> list[Data]:
    """The saga of an id, or else the few that best match some words, the best first.

    With `elsewhere`, the other collections are searched if this one has no match.
    """
    if saga := ask(_BY_ID, id=words)["saga"]:
        return [saga]
    if not words.strip():
        raise InputError("Give some words to find a saga by, or its id.")
    for scope in (collection, None) if elsewhere else (collection,):
        found = ask(_BY_WORDS, words=words, collection=scope, during=during, first=1 + _RUNNERS_UP)
        if found["sagas"]["nodes"]:
            return list(found["sagas"]["nodes"])
    where = f" in {collection}" * (not elsewhere) + " on those days" * bool(during)
    raise NotFoundError(
        f'No saga{where} has the id or all the words "{words}"; try fewer words, or pick one '
        "from `storyline top --by saga`."
    )


def of_saga(ask: Ask, id: str, during: Data, count: int | None) -> tuple[list[Data], int]:
    """The `count` developments that matter most, or all, in order; and how many there are."""
    query = f"""query ($id: ID!, $during: Period) {{
        saga(id: $id) {{ {_fields("during: $during", count)} }}
    }}"""
    return _unpacked(ask(query, id=id, during=during)["saga"])


def of_subject(
    ask: Ask, subject: Data | None, collection: str, during: Data, count: int | None
) -> tuple[list[Data], int]:
    """The same for a GraphQL `Subject` or, with none, for all of a collection's news."""
    fields = _fields("subject: $subject, collection: $collection, during: $during", count)
    query = f"query ($subject: Subject, $collection: String, $during: Period) {{ {fields} }}"
    return _unpacked(ask(query, subject=subject, collection=collection, during=during))


def _fields(arguments: str, count: int | None) -> str:
    if count is None:
        page = f"{{ totalCount nodes {{ {_DEVELOPMENT} }} }}"
        return f"developments({arguments}, orderBy: OLDEST, first: {_ALL}) {page}"
    return f"""
        developments({arguments}, first: 0) {{ totalCount }}
        keyDevelopments({arguments}, first: {count:d}) {{ {_DEVELOPMENT} }}
    """


def _unpacked(found: Data) -> tuple[list[Data], int]:
    every = found["developments"]
    return found.get("keyDevelopments", every.get("nodes")), every["totalCount"]
