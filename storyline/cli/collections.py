"""`storyline collections`: list the collections and their sizes."""

from storyline.cli.options import AsJson
from storyline.cli.session import ask_once
from storyline.cli.terminal import print_json, print_table


def collections(as_json: AsJson = False) -> None:
    """List the collections."""
    found = ask_once(
        "{ collections { name tracked timezone articleCount editionCount chainCount } }"
    )
    if as_json:
        print_json(found)
        return
    print_table(
        ("name", "editions by", "time zone", "articles", "editions", "chains"),
        (
            list((c | {"tracked": "tracker" if c["tracked"] else "aggregator"}).values())
            for c in found
        ),
    )
