"""Validating a query's shape gives the verdict of validating the query."""

import asyncio
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.api.execution.context import Context
from storyline.api.schema import answer

DATED = "{ chains(during: {from: %s}) @skip(if: true) { totalCount } }"
TWICE = '{ a: __type(name: %s) { name } # a "comment\n a: __type(name: %s) { name } }'


def codes(query):
    response = asyncio.run(answer(Context(None, may_write=False), query))
    return [error["extensions"]["code"] for error in response.get("errors", ())]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(*[st.text('a"\\# }', max_size=2)] * 2)
def test_one_field_twice_needs_the_same_strings(one, other):
    expected = [] if one == other else ["BAD_QUERY"]
    assert codes(TWICE % (json.dumps(one), json.dumps(other))) == expected


def test_a_bad_date_is_refused_after_a_good_one():
    assert codes(DATED % '"2024-05-06T00:00:00Z"') == []
    assert codes(DATED % '"soon"') == ["BAD_QUERY"]
