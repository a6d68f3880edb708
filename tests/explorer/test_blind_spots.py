import csv
import json

from tests.explorer.html import Page
from tests.newsroom import hour


def test_a_saga_that_one_outlet_left_out_is_its_blind_spot_and_its_groups(news, cli, http):
    def cluster(position, title, outlets, each):
        at, links = hour(0).isoformat(), [f"https://{o}.example/{position}" for o in outlets]
        return [
            (at, position, f"{title} {n}", f"{link}/{n}", title)
            for link in links
            for n in range(each)
        ]

    rows = cluster(0, "Floods hit Kenya", ["post", "star", "mail"], 6)
    rows += cluster(1, "Senate passes budget", ["post", "star", "mail", "sun"], 4)
    rows += cluster(2, "Tenor quits opera", ["sun"], 8) + cluster(3, "Okapi born", ["sun"], 8)
    news.ingest(news.table(("timestamp", "position", "title", "link", "cluster"), rows), "pages")
    cli("group", "save", "tabloids", "https://www.sun.example/", "unknown.example")

    [spot] = json.loads(cli("blindspots", "--json")[1])
    [row] = csv.DictReader(cli("export", "blindspots", "Tabloids")[1].splitlines())

    assert spot["saga"]["title"].startswith("Floods hit Kenya")
    assert (spot["missedBy"], spot["count"], spot["covered"]) == ("sun.example", 0, 18)
    assert round(spot["expected"], 6) == 12  # 18 of the others' 30, so as much of its 20
    assert (row["missedBy"], row["saga"]) == ("tabloids", spot["saga"]["id"])
    page = Page(http, "/blindspots", missed="tabloids")
    assert page.text(".spots h3") == spot["saga"]["title"]
    assert page.rows() == [row]
    assert cli("blindspots", "post.example", "--covered-by", "tabloids")[1].count("post.ex") == 2
    assert "same outlets" in cli("blindspots", "sun.example", "--covered-by", "tabloids")[2]
    assert cli("group", "delete", "tabloids")[1] == "Deleted tabloids.\n"
    assert news.ask("{ outletGroups { name } }") == {"outletGroups": []}
