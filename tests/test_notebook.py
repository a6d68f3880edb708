import asyncio
import gc
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import networkx as nx
import pytest

import storyline
from storyline.graph.server import leases
from storyline.graph.server.folder import Folder
from tests.newsroom import hour, sample_rows, url

PAGE = Path(__file__).parent.parent / "docs/guides/python.md"


@pytest.fixture
def opened(news):
    with storyline.open() as opened:
        yield opened


def test_the_docs_examples_run_as_a_plain_script(news):
    Path(news.article_file(sample_rows())).rename(news.folder / "articles.csv")
    script = news.folder / "study.py"
    script.write_text("\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)))

    result = subprocess.run(
        [sys.executable, script], cwd=news.folder, capture_output=True, text=True, timeout=120
    )

    assert (result.returncode, result.stderr) == (0, "")
    assert re.search(rf"\n[1-9]\d* of {len(sample_rows())} articles name the bank", result.stdout)
    assert 'NOT_FOUND There is no chain "c0000000000000"' in result.stdout
    assert nx.read_gexf(news.folder / "stories.gexf").edges


def test_it_works_where_an_event_loop_is_running(news, opened):
    async def cell():
        opened.ingest(Path(news.page_file({0: ["a b"], 1: ["a", "b"]})), collection="pages")
        [chain] = opened.query("{ chains { nodes { id } } }")["chains"]["nodes"]
        return opened.lineage(chain["id"]), opened.stories(since=date(2024, 5, 6))

    lineage, stories = asyncio.run(cell())

    assert (len(lineage), lineage.size(), len(stories)) == (3, 2, 1)
    assert nx.parse_graphml("".join(nx.generate_graphml(lineage))).edges == lineage.edges


def test_ingest_takes_the_commands_options_and_rows_are_not_escaped(news, opened):
    rows = [("03/04/2024 12:00", "=1+1 shocks markets", url("a")), ("03/04/2024", "", url("b"))]
    path = news.table(("date", "Kopf", "url"), rows)

    done = opened.ingest(path, columns={"title": "Kopf"}, day_first=True, timezone="Asia/Tokyo")

    assert (done.tallies[0].new_articles, len(done.skipped)) == (1, 1)
    [row] = opened.rows("articles")
    assert (row["title"], row["published"]) == ("=1+1 shocks markets", "2024-04-03T03:00:00Z")


def test_a_bad_source_is_an_error_after_the_others_are_stored(news, opened):
    bad = news.table(("nothing", "useful"), [(1, 2)])

    with pytest.raises(storyline.StorylineError, match="other sources were stored"):
        opened.ingest(bad, news.page_file({0: ["a"]}))

    assert opened.cypher("MATCH (s:Snapshot) RETURN s.at AS at") == [{"at": hour(0)}]


def test_mistakes_are_storyline_errors_with_codes(opened):
    mistakes = [
        (lambda: opened.query("{ nope }"), "BAD_QUERY"),
        (lambda: opened.query('{ chains(collection: "nope") { totalCount } }'), "NOT_FOUND"),
        (lambda: opened.rows("nope"), "NOT_FOUND"),
        (lambda: opened.rows("chains", limit=3), "BAD_INPUT"),
        (lambda: opened.network(since="May"), "BAD_INPUT"),
        (lambda: opened.ingest(["a.csv"]), "BAD_INPUT"),
        (lambda: opened.cypher("CREATE (:Article)"), "DATABASE"),
        (lambda: storyline.open(nope=1), "BAD_INPUT"),
    ]

    for mistake, code in mistakes:
        with pytest.raises(storyline.StorylineError) as raised:
            mistake()
        assert raised.value.code == code


def test_the_server_is_let_go_on_closing_or_when_the_news_is_dropped(news):
    folder = Folder.inside(news.graph.settings.home)
    before = leases.sweep(folder)
    closed, dropped = storyline.open(news.graph.settings.home), storyline.open()
    assert leases.sweep(folder) == before + 2

    closed.close()
    del dropped
    gc.collect()

    assert leases.sweep(folder) == before
    with pytest.raises(storyline.StorylineError, match="closed"):
        closed.rows("articles")


def test_importing_the_package_loads_no_library():
    script = (
        "import sys; before = set(sys.modules); import storyline; "
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )

    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "storyline\n"
