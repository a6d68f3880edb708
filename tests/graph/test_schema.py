import pytest

from storyline.errors import DatabaseError
from storyline.graph.schema import MIGRATIONS, Migration, migrate, version


@pytest.fixture
def graph(news):
    yield news.graph
    news.change("MATCH (m:Meta {name: 'schema'}) SET m.version = $n", n=len(MIGRATIONS))
    news.change("DROP INDEX trial IF EXISTS")


def test_a_migration_runs_once(graph, news):
    step = Migration(
        ["CREATE INDEX trial IF NOT EXISTS FOR (n:Trial) ON (n.x)"],
        [lambda run: run("CREATE (:Trial)")],
    )

    migrate(graph, [*MIGRATIONS, step])
    migrate(graph, [*MIGRATIONS, step])

    assert version(graph) == len(MIGRATIONS) + 1
    assert news.cypher("MATCH (n:Trial) RETURN count(n)") == [(1,)]
    assert news.cypher("SHOW INDEXES YIELD name, state WHERE name = 'trial'") == [
        ("trial", "ONLINE")
    ]


def test_a_migration_that_fails_leaves_data_and_version_alone(graph, news):
    with pytest.raises(DatabaseError, match="by zero"):
        migrate(
            graph,
            [
                *MIGRATIONS,
                Migration(
                    data=[lambda run: run("CREATE (:Trial)"), lambda run: run("RETURN 1 / 0")]
                ),
            ],
        )

    assert version(graph) == len(MIGRATIONS)
    assert news.cypher("MATCH (n:Trial) RETURN n") == []


def test_a_graph_from_a_later_version_is_refused(graph):
    migrate(graph, [*MIGRATIONS, Migration()])

    with pytest.raises(DatabaseError, match="upgrade Storyline"):
        migrate(graph)


def test_every_node_has_a_caption(news):
    news.pages({0: ["a b"], 1: ["a"]})

    assert news.cypher("MATCH (n) WHERE n.caption IS NULL RETURN DISTINCT labels(n)") == []
