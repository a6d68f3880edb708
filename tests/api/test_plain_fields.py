"""Plain fields that are answered from attributes come out as graphql-core would give them."""

from random import Random

import pytest
from graphql import get_named_type, is_leaf_type

from storyline.api.execution import executor
from storyline.api.schema import execute, schema
from tests.newsroom import sample_rows

LISTS = {
    "Chain": "{ chains { nodes { %s } } }",
    "Article": "{ articles { nodes { %s } } }",
    "Entity": "{ entities { nodes { %s } } }",
    "Involvement": "{ chains { nodes { entities { %s } } } }",
}


def selection(type, random):
    """Some fields that have no resolver, with aliases, fragments and directives."""
    parts = ["__typename"]
    for name, field in random.sample(sorted(type.fields.items()), min(len(type.fields), 8)):
        if field.extensions["strawberry-definition"].base_resolver:
            continue
        inner = get_named_type(field.type)
        below = "" if is_leaf_type(inner) else f"{{ {selection(inner, random)} }}"
        form = random.choice(
            ["{0} {1}", "x_{0}: {0} {1}", "{0} @skip(if: true) {1}", "... {{ {0} {1} }}"]
        )
        parts.append(form.format(name, below))
    return " ".join(random.sample(parts, len(parts)))


@pytest.fixture
def both_ways(news, monkeypatch):
    news.articles(sample_rows())

    def ask(query):
        with monkeypatch.context() as patch:
            patch.setattr(executor, "projection", lambda *_: None)
            patch.setattr(executor, "plain_fields", lambda _: {})
            general = execute(news.graph, query)
        assert repr(execute(news.graph, query)) == repr(general)
        return general

    return ask


def test_any_selection_gives_the_same_answer(both_ways):
    random = Random(0)
    for name, query in [*LISTS.items()] * 8:
        assert "errors" not in both_ways(query % selection(schema._schema.get_type(name), random))


def test_a_missing_value_gives_the_same_error(news, both_ways):
    news.change("MATCH (a:Article) REMOVE a.title")

    [error] = both_ways(LISTS["Article"] % "id title")["errors"]

    assert error["path"] == ["articles", "nodes", 0, "title"]
