import csv
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import httpx

from storyline.cli.serve import SAMPLE
from storyline.graph import server
from storyline.settings import Settings
from tests.jobs.pipeline.test_linking import FIGURE_4_2
from tests.newsroom import COMMAND, sample_rows, url


def test_help_loads_no_heavy_library():
    script = "import sys, storyline.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert not {"numpy", "neo4j", "strawberry", "pydantic", "httpx"}.intersection(loaded)


def test_the_demo_serves_the_sample(news):
    with news.serving("demo") as address:
        query = '{ articles(collection: "sample") { totalCount } }'
        response = httpx.post(address, json={"query": query}, timeout=60).json()

    assert response["data"]["articles"]["totalCount"] == len(sample_rows())


def test_show_draws_splits_and_merges(news, cli):
    news.pages(FIGURE_4_2)

    _, out, _ = cli("show", news.chain_of("0:a"))

    assert out.splitlines()[-7:] == [
        "       UTC             rank  articles  events          headline",
        "●─╮    05-06 00:00 ×2     1         6  genesis, split  Story a",
        "● │    05-06 02:00        1         3                  Story a",
        "│ ●─╮  05-06 02:00        2         3  split           Story d",
        "●─╯ │  05-06 03:00        1         4  merge           Story a",
        "│   ●  05-06 03:00        2         2                  Story d",
        "●───╯  05-06 04:00        1         6  merge, death    Story a",
    ]


def test_show_folds_a_run_under_one_headline(news, cli):
    news.pages({n: ["a"] for n in range(40)})

    assert "05-06 00:00 ×40" in cli("show", news.chain_of("0:a"))[1]


def test_top_lists_the_collection_changed_last_and_keeps_headlines_as_text(news, cli):
    news.pages({0: ["a"]})
    news.articles([("2024-05-06", "[bold]Okapi[/bold] :smile: is born", "", url("z"))])

    assert "[bold]Okapi[/bold] :smile: is born" in cli("top")[1]
    assert [c["headline"] for c in json.loads(cli("top", "-c", "pages", "--json")[1])] == [
        "Story a"
    ]
    assert json.loads(cli("top", "--since", "2024-05-07", "--json")[1]) == []


def test_a_bad_row_is_reported_by_file_and_line_and_the_rest_is_stored(news, cli):
    path = news.article_file(
        [("2024-05-06", "Okapi born", "", url("a")), ("soon", "B", "", url("b"))]
    )

    code, out, _ = cli("ingest", path)

    assert code == 0
    assert f'{path}, line 3: unreadable date ("soon")' in out
    assert news.shapes() == ["0:Okapi born"]


def test_an_unreadable_file_fails_the_command_but_not_the_other_files(news, cli):
    broken = news.folder / "broken.csv.gz"
    broken.write_bytes(b"\x1f\x8b\x08 and then nonsense")

    code, _, err = cli("ingest", broken, news.page_file({0: ["a"]}))

    assert (code, err.count("\n")) == (1, 1)
    assert str(broken) in err
    assert news.shapes() == ["0:a"]


def test_any_neo4j_can_be_used_and_its_failures_take_one_sentence(news, cli, monkeypatch):
    news.pages({0: ["a"]})
    address = server.status(Settings()).address
    monkeypatch.setenv("STORYLINE_HOME", str(news.folder / "unused"))

    def top(uri=address.uri, password=address.password, database="neo4j"):
        for name, value in {"URI": uri, "PASSWORD": password, "DATABASE": database}.items():
            monkeypatch.setenv(f"STORYLINE_NEO4J_{name}", value)
        return cli("top")

    assert "Story a" in top()[1]
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        failures = {
            "refused the user name or password": top(password="wrong"),
            "no database of that name": top(database="other"),
            "cannot be reached": top(uri=f"bolt://127.0.0.1:{unanswered.getsockname()[1]}"),
            "must be an address like": top(uri="localhost:7687"),
        }
    for cause, (code, _, err) in failures.items():
        assert (code, err.count("\n")) == (1, 1)
        assert cause in err
    assert not (news.folder / "unused").exists()


def test_two_ingests_at_once_give_the_same_graph_as_one(news):
    rows = sample_rows()[:150]
    news.articles(rows)
    expected = news.state()
    news.wipe()

    halves = [news.article_file(rows[:100]), news.article_file(rows[::-1][:100])]
    ingests = [subprocess.Popen([*COMMAND, "ingest", h], stdout=subprocess.DEVNULL) for h in halves]

    assert [process.wait(120) for process in ingests] == [0, 0]
    assert news.state() == expected


def test_export_gives_each_articles_latest_chain_and_no_formulas(news, cli):
    news.pages({0: ["a"], 1: ["b"], 2: ["a"]})
    news.articles([("2024-05-07T09:30+02:00", "=1+1 shocks markets", "", url("z"))])
    path = news.folder / "out.csv"

    assert cli("export", "articles", "-o", path)[0] == 0

    first, _, last = csv.DictReader(path.read_text("utf-8").splitlines())
    assert list(first) == [
        *("url", "title", "published", "outlet", "chain", "theme"),
        *("language", "saga", "development", "category"),
    ]
    assert (first["url"], first["published"], first["chain"]) == (
        url("a"),
        "",
        news.chain_of("2:a"),
    )
    assert (last["title"], last["published"]) == ("'=1+1 shocks markets", "2024-05-07T07:30:00Z")
    cli("export", "articles", "-c", "news", "-o", path.with_suffix(".jsonl"))
    assert json.loads(path.with_suffix(".jsonl").read_text())["title"] == "=1+1 shocks markets"


def test_query_prints_the_response_and_fails_on_errors(news, cli):
    code, out, _ = cli("query", "{ collections { name } }")
    assert (code, json.loads(out)) == (0, {"data": {"collections": []}})

    code, out, _ = cli("query", "{ nope }")
    assert code == 1
    assert "nope" in json.loads(out)["errors"][0]["message"]


def test_a_correction_can_be_made_listed_and_undone(news, cli):
    news.pages({0: ["a c", "b"]})

    assert 'Moved "Story c" to chain' in cli("move", url("c"), news.chain_of("0:b"))[1]
    [made] = json.loads(cli("corrections", "--json")[1])
    assert cli("undo", made["id"])[0] == 0

    assert json.loads(cli("corrections", "--json")[1]) == []


def test_db_status_gives_the_address_but_not_the_password(cli):
    address = server.status(Settings()).address

    _, out, _ = cli("db", "status")

    assert address.uri in out
    assert address.password not in out
    assert Path(os.environ["STORYLINE_HOME"]).name in out


def test_a_port_in_use_takes_one_sentence(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = cli("serve", "--port", taken.getsockname()[1])

    assert code == 1
    assert "address already in use" in err


def test_the_reading_commands_answer_on_the_sample(news, cli):
    news.ingest(str(SAMPLE), "sample")
    theme = json.loads(cli("themes", "--json")[1])[0]
    chain = json.loads(cli("search", "herring", "girl", "--json")[1])[0]

    for arguments, expected in {
        ("search", "ransomware", "--order", "salience"): "ansomware",
        ("search", "measles", "--articles"): "easles",
        ("show", chain["id"], "--articles"): "Herring Girl",
        ("themes", theme["id"]): theme["label"],
        ("entity", "Norvik Bank"): "appears with",
        ("entity", "Norvik Bank", "Corvina Star"): "Norvik Bank and Corvina Star share",
        ("entities", "--like", "norv"): "Norvik Bank",
        ("entities", "--rising"): "expected",
        ("entities", "--type", "person"): "person",
        ("outlets",): "harbourpost.example",
        ("collections",): "tracker",
        ("hot",): "hot",
        ("hot", "measles"): "driven by",
        ("topic", "save", "Measles", "measles,vaccine"): "2 terms, hot on",
        ("topic", "list"): "measles, vaccine",
        ("topic", "suggest", "topic:measles"): "outbreak",
        ("sweep", "topic:measles"): "UCL_W",
        ("sweep", "measles", "-o", news.folder / "sweep.html"): "224 rows",
        ("dossier", "save", "Ship", "entity:Corvina Star", "--exclude", "search:oil"): "articles",
        ("dossier", "show", "Ship"): "not search:oil",
        ("dossier", "list"): "entity:Corvina Star",
        ("compare", "dossier:Ship", f"chain:{chain['id']}", "--titles-only"): "95% interval",
        ("export", "coverage", f"theme:{theme['id']}"): "low,high,gap",
        ("export", "articles", "dossier:Ship"): "Corvina Star",
        ("export", "chains"): "regressionSalience",
        ("export", "hotness", "measles", "-o", news.folder / "hot.html"): "14 rows",
        ("follow", "dossier:Ship"): "Following Ship",
        ("alerts", "--atom"): "Storyline alerts",
        ("top", "--since", "2024-05-15", "--order", "regression"): "headline",
        ("curate", "hide", "Norvik Bank"): "hidden",
    }.items():
        code, out, err = cli(*arguments)
        assert (code, err) == (0, ""), arguments
        assert expected in out, arguments
