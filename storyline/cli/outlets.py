"""`storyline outlets`: how often each outlet reports a story first."""

from storyline.cli.options import AsJson, Limit, OneCollection, Since, Until, days
from storyline.cli.session import asking, chosen_collection
from storyline.cli.terminal import print_json, print_table


def outlets(
    collection: OneCollection = None,
    since: Since = None,
    until: Until = None,
    limit: Limit = 30,
    as_json: AsJson = False,
) -> None:
    """List how often each outlet is first to a story, and its usual lag."""
    with asking() as ask:
        chosen = chosen_collection(ask, collection)
        records = ask(
            """query ($collection: String, $began: Period) {
                outlets(collection: $collection, began: $began) {
                    outlet chainCount firstCount tieCount medianLagHours
                }
            }""",
            collection=chosen["name"],
            began=days(since, until, chosen["timezone"]),
        )["outlets"][:limit]
    if as_json:
        print_json(records)
        return
    print_table(
        ("outlet", "shared chains", "first", "tied", "median lag, hours"),
        (list(record.values()) for record in records),
    )
