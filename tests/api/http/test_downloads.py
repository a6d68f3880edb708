import csv
import io
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import networkx as nx
import pytest
import uvicorn

from storyline import exports
from storyline.api.http import downloads
from storyline.api.http.access import Access
from storyline.api.http.app import create_app
from storyline.errors import DatabaseError


@pytest.fixture(scope="module")
def get(shared_graph):
    """The server is in this process, so that a test can lower its limits."""
    app = create_app(shared_graph, Access.of(shared_graph.settings, "127.0.0.1", public=False))
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/export/"
        pool.submit(server.run, [listener])
        with httpx.Client(base_url=address, timeout=60) as client:
            yield client.get
        server.should_exit = True


def refusal(response):
    [error] = response.json()["errors"]
    return response.status_code, error["extensions"]["code"], error["message"]


def test_a_download_is_the_file_that_the_command_writes(news, cli, get):
    news.pages({0: ["a b", "c"], 1: ["a", "b"], 30: ["d"]})
    chain = news.chain_of("0:a")
    days = "collection=pages&since=2024-05-06&until=2024-05-06"
    commands = {
        f"lineage.{extension}?chain={chain}": ["lineage", chain]
        for extension in ("gexf", "graphml", "cyjs", "json", "dot", "csv")
    } | {
        f"lineage.tsv?chain={chain}&condensed=true&nodes=1": f"lineage {chain} --condensed --nodes",
        f"stories.gexf?{days}": "stories --since 2024-05-06 --until 2024-05-06",
        "network.json?entity=&collection=": "network",
        "articles.csv": "articles",
        "chains.jsonl?collection=pages": "chains",
        f"articles.json?chain={chain}": f"articles chain:{chain}",
        "hotness.csv?terms=story,tale&metric=ucl&window=3": "hotness story tale --metric ucl "
        "--window 3",
        "coverage.csv?terms=story&titlesOnly=true": "coverage story --titles-only",
    }

    for address, command in commands.items():
        path = news.folder / address.partition("?")[0]
        words = command.split() if isinstance(command, str) else command
        assert cli("export", *words, "-o", path)[0] == 0
        assert get(address).content == path.read_bytes(), address
    assert len(nx.read_gexf(io.BytesIO(get(f"stories.gexf?{days}").content))) == 2
    assert len(list(csv.DictReader(get("articles.csv").text.splitlines()))) == 4


def test_a_files_name_is_plain_whatever_it_is_about(news, get):
    news.pages({0: ["a"]}, name := 'Café "1"; ../x')

    response = get("stories.dot", params={"collection": name, "since": "2024-05-06"})

    assert response.headers["content-type"] == "text/vnd.graphviz; charset=utf-8"
    assert (
        response.headers["content-disposition"]
        == 'attachment; filename="stories-cafe-1-x-2024-05-06.dot"'
    )


def test_a_bad_request_has_a_status_a_code_and_a_reason(news, get, monkeypatch):
    news.pages({0: ["a", "b"]})
    monkeypatch.setattr(downloads, "MOST_ARTICLES", 1)
    reasons = {
        (404, "NOT_FOUND"): {
            "everything.csv": "there is articles, ",
            "lineage.gexf?chain=nope": 'no chain "nope"',
            "network.gexf?entity=Nobody": "No entity",
            "stories.gexf?collection=nope": "there is pages",
            "hotness.csv?topic=nope": "nope",
        },
        (400, "BAD_INPUT"): {
            "lineage.gexf": "Name the lineage's chain",
            "stories.png": "use .gexf",
            "stories": "use .gexf",
            "stories.gexf?since=May": "since: ",
            "stories.gexf?until=9999-12-31": "until: ",
            "stories.gexf?limit=501": "500",
            "stories.gexf?colour=red": "it takes collection, since",
            "hotness.csv?terms=a&threshold=nan": "finite",
        },
        (400, "BAD_QUERY"): {"hotness.csv?terms=a&metric=best": "BEST"},
        (400, "LIMIT"): {
            "hotness.csv?" + "&".join(f"terms=t{n}" for n in range(21)): "up to 20 subjects",
            "articles.csv": "up to 1 articles",
        },
    }

    for expected, cases in reasons.items():
        for address, reason in cases.items():
            *found, message = refusal(get(address))
            assert tuple(found) == expected and reason in message, address


@pytest.mark.parametrize(
    ("error", "status", "code"), [(KeyError, 500, "INTERNAL"), (DatabaseError, 503, "DATABASE")]
)
def test_the_servers_own_troubles_stay_in_its_log(get, monkeypatch, caplog, error, status, code):
    def fail(*arguments):
        raise error("an inner detail")

    monkeypatch.setattr(exports, "drafted", fail)

    response = get("stories.gexf")

    assert refusal(response)[:2] == (status, code)
    assert "inner detail" not in response.text and "inner detail" in caplog.text
