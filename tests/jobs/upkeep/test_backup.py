import gzip
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Event

import pytest

from storyline.errors import DatabaseError
from storyline.graph import alerts, dump, schema
from storyline.jobs.collect.sources import add_sources
from storyline.jobs.upkeep import backup_file as archives
from storyline.jobs.upkeep.backup import back_up, restore
from tests.graphs import PAGES, contents, differences, furnish
from tests.newsroom import sample_rows
from tests.website import feed

LATEST = len(schema.MIGRATIONS)


@pytest.fixture
def tidy(news):
    yield
    news.change("MATCH (m:Meta {name: 'schema'}) SET m.version = $n, m.restoring = null", n=LATEST)


def test_a_restored_graph_is_the_same_and_carries_on_in_the_same_way(news, cli, site, monkeypatch):
    monkeypatch.setattr(dump, "_PAGE", 300)
    furnish(news)
    site.pages["/feed"] = feed("Okapi")
    add_sources(news.graph, site.url + "/feed", trusted=True)
    raised = datetime(2024, 5, 6, 7, 8, 9, 123, UTC)
    with news.graph.transaction() as run:
        alerts.add(
            run, "news", [{"id": "x", "title": "Ça\n“va”", "raised": raised, "articleIds": []}]
        )

    def carry_on():
        news.pages({-1: ["z a"], 1: ["a b", "c d e"]})
        news.articles([("2024-05-09T10:00Z", *sample_rows()[60][1:3], "https://late.example/1")])
        return contents(news.graph)

    assert cli("backup", "-o", news.folder / "news.gz")[0] == 0
    before, after = contents(news.graph), carry_on()
    news.wipe()

    code, said, _ = cli("restore", news.folder / "news.gz")

    assert code == 0 and said.startswith("Restored 2 collections, ")
    assert differences(before, contents(news.graph)) == []
    assert differences(after, carry_on()) == []


def test_a_backup_waits_for_a_writer_and_holds_its_finished_work(news):
    news.pages(PAGES)
    waiting = Event()
    with ThreadPoolExecutor(1) as pool:
        with news.graph.writing():
            done = pool.submit(back_up, news.graph, news.folder / "b", lambda *_: waiting.set())
            waiting.wait()
            for _ in range(20):
                news.change("CREATE (:Note)")

        assert done.result().labels["Note"] == 20


def test_a_backup_holds_no_password_and_only_its_owner_reads_it(news, cli, site):
    site.pages["/feed"] = feed("Okapi")
    address = site.url.replace("//", "//reader:hunter2@") + "/feed"
    [source] = add_sources(news.graph, address, trusted=True)
    password = (news.graph.settings.home / "neo4j/password").read_text().strip()

    said = cli("backup", path := news.folder / "news.gz")[1]

    text = gzip.decompress(path.read_bytes()).decode()
    assert site.url.replace("//", "//***@") + "/feed" in text
    assert "hunter2" not in text and password not in text
    assert source.id in said
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_backup_replaces_only_a_backup_and_never_with_an_empty_graph(news, cli):
    news.pages(PAGES)
    (notes := news.folder / "notes.txt").write_text("mine")
    cli("backup", path := news.folder / "news.gz")

    assert "is not a backup" in cli("backup", notes)[2]
    assert "is not a backup" in cli("backup", news.folder)[2]
    assert "No such file" in cli("backup", news.folder / "nowhere/news.gz")[2]
    assert "in place of an earlier backup" in cli("backup", path)[1]
    kept = path.read_bytes()
    news.wipe()
    assert "nothing to back up" in cli("backup", path)[2]
    assert (notes.read_text(), path.read_bytes()) == ("mine", kept)
    assert list(news.folder.glob("*.partial")) == []


def reworded(change):
    return lambda packed: gzip.compress(change(gzip.decompress(packed)))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda packed: packed[: len(packed) // 2], "damaged or cut short"),
        (lambda packed: packed[:-1], "damaged or cut short"),
        (lambda packed: packed[:-900] + bytes(8) + packed[-892:], "damaged or cut short"),
        (reworded(lambda text: text.replace(b"Norvik", b"Narvik", 1)), "damaged or cut short"),
        (reworded(lambda text: text[: text.rindex(b'{"sha256"')]), "damaged or cut short"),
        (reworded(lambda text: text.replace(b'"format":', b'"form":', 1)), "damaged or cut short"),
        (reworded(lambda text: text.replace(b'"format":', b'"format":9', 1)), "newer Storyline"),
        (reworded(lambda text: text.replace(b'"schema":', b'"schema":9', 1)), "newer Storyline"),
        (lambda packed: b"", "not a Storyline backup"),
        (lambda packed: b"title,url\n", "not a Storyline backup"),
    ],
)
def test_an_unusable_archive_is_refused_before_anything_is_stored(
    archive, news, cli, spoil, complaint
):
    (path := news.folder / "spoilt.gz").write_bytes(spoil(archive.read_bytes()))

    code, _, problem = cli("restore", path)

    assert code == 1 and complaint in problem
    assert not contents(news.graph) and schema.version(news.graph) == LATEST


def test_a_graph_that_is_not_empty_is_left_alone(archive, news, cli):
    news.change("CREATE (:Recipe {name: 'soup'})")

    assert "is not empty" in cli("restore", archive)[2]
    assert list(contents(news.graph)) == ["['Recipe'] {'name': 'soup'}"]


@pytest.mark.parametrize("command", ["restore", "backup", "check", "remove"])
def test_a_graph_from_a_newer_version_is_left_alone(archive, news, cli, tidy, command):
    news.change("MATCH (m:Meta {name: 'schema'}) SET m.version = 99")
    arguments = {"restore": [archive], "backup": [news.folder / "b"], "remove": ["-c", "news"]}

    assert "upgrade Storyline" in cli(command, *arguments.get(command, []))[2]
    assert not contents(news.graph) and schema.version(news.graph) == 99


def test_a_later_version_migrates_what_it_restores(archive, news, monkeypatch, tidy):
    step = schema.Migration(data=[lambda run: run("MATCH (c:Collection) SET c.migrated = true")])
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, step))

    restore(news.graph.settings, archive)

    assert news.cypher("MATCH (c:Collection) RETURN c.migrated") == [(True,), (True,)]
    assert schema.version(news.graph) == LATEST + 1


def test_an_interrupted_restore_is_not_opened_and_can_be_run_again(furnished, archive, cli, tidy):
    whole = contents(furnished.graph)
    furnished.wipe()
    last = archives.verify(archive, LATEST).lines - 1

    def interrupt(step, done, total):
        if (step, done) == ("Restoring", last):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        restore(furnished.graph.settings, archive, interrupt)

    assert contents(furnished.graph)
    assert "only partly restored" in cli("top")[2]
    with pytest.raises(DatabaseError, match="only partly restored"):
        back_up(furnished.graph, furnished.folder / "half.gz")
    assert cli("restore", archive)[0] == 0
    assert differences(whole, contents(furnished.graph)) == []


def test_a_value_that_an_archive_cannot_carry_is_not_dropped_in_silence(news, cli):
    news.change("CREATE (:Recipe {takes: duration('PT1H')})")

    assert "holds a Duration" in cli("backup", news.folder / "b")[2]
    assert list(news.folder.iterdir()) == []
