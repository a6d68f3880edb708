"""`storyline outlets`: how often each outlet reports a story first."""

from storyline.analytics.categories.choice import chosen_categories
from storyline.cli.options import AsJson, Categories, Limit, OneCollection, Since, Until, days
from storyline.cli.session import asking, chosen_collection
from storyline.cli.terminal import print_json, print_table


def outlets(
    collection: OneCollection = None,
    since: Since = None,
    until: Until = None,
    category: Categories = None,
    limit: Limit = 30,
    as_json: AsJson = False,
) -> None:
    """List how often each outlet is first to a story, and its usual lag."""
    with asking() as ask:
        chosen = chosen_collection(ask, collection)
        records = ask(
            """query ($collection: String, $began: Period, $categories: [Category!]) {
                outlets(collection: $collection, began: $began, categories: $categories) {
                    outlet chainCount firstCount tieCount medianLagHours
                }
            }""",
            collection=chosen["name"],
            categories=chosen_categories(category),
            began=days(since, until, chosen["timezone"]),
        )["outlets"][:limit]
    if as_json:
        print_json(records)
        return
    print_table(
        ("outlet", "shared chains", "first", "tied", "median lag, hours"),
        (list(record.values()) for record in records),
    )
