"""A `neo4j://` address has the driver route each transaction, as it does for a cluster."""

import pytest

from storyline.errors import DatabaseError
from storyline.graph import server
from tests.graphs import contents, differences
from tests.newsroom import sample_rows


@pytest.fixture
def routed(news, set_up):
    address = server.status(news.graph.settings).address
    uri = address.uri.replace("bolt://", "neo4j://")
    return set_up(neo4j_uri=uri, neo4j_password=address.password)


def test_an_ingest_through_a_router_gives_the_same_graph(news, routed):
    news.articles(sample_rows()[:80])
    expected = contents(news.graph)
    news.wipe()

    routed.articles(sample_rows()[:80])

    assert routed.graph.uri.startswith("neo4j://")
    assert differences(expected, contents(routed.graph)) == []


def test_reads_go_as_reads_which_a_cluster_s_followers_can_answer(routed):
    with pytest.raises(DatabaseError, match="read access mode"):
        routed.graph.read("CREATE (:Article)")
