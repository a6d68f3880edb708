"""A query console and the schema's reference, which work where GraphiQL cannot be loaded."""

import json

from storyline.api.schema import answer
from storyline.errors import InputError, QueryError, RefusedError
from storyline.explorer.page_request import Data, PageRequest, View, query_text


async def console(visit: PageRequest) -> View:
    if "query" in visit.blank:
        raise InputError("Type a query, such as `{ collections { name } }`.")
    query = visit.given.setdefault("query", query_text("example"))
    variables = _variables(visit.given.get("variables", "{}"))
    try:
        response = await answer(visit.context, query, variables)
    except QueryError as error:
        raise QueryError(
            "The console runs one query at a time. To watch a subscription, choose Open in "
            "GraphiQL, or connect a WebSocket client to `/graphql`."
        ) from error
    if "errors" in response and visit.format == "json":
        raise RefusedError(response)
    visit.data = response["data"]
    fields = (await visit.look_up("fields"))["__type"]["fields"]
    return View({"response": response, "fields": fields})


async def reference(visit: PageRequest) -> View:
    types = (await visit.ask("reference"))["__schema"]["types"]
    public = (each for each in types if not each["name"].startswith("__"))
    return View({"types": sorted(public, key=lambda each: (each["name"] != "Query", each["name"]))})


def _variables(text: str) -> Data:
    try:
        variables = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The variables are not JSON: {error}.") from error
    if not isinstance(variables, dict):
        raise InputError('The variables must be a JSON object, such as {"first": 5}.')
    return variables
