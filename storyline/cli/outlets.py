"""`storyline outlets`: how often each outlet reports a story first."""

from storyline.analytics.categories.choice import chosen_categories
from storyline.cli.options import AsJson, Categories, Limit, OneCollection, Since, Until, days
from storyline.cli.session import asking, chosen_collection
from storyline.cli.subjects import SomeSubjects, subjects
from storyline.cli.terminal import print_json, print_table
from storyline.errors import InputError


def outlets(
    subject: SomeSubjects = None,
    collection: OneCollection = None,
    since: Since = None,
    until: Until = None,
    category: Categories = None,
    limit: Limit = 30,
    as_json: AsJson = False,
) -> None:
    """List how often each outlet is first to a development, and its usual lag."""
    about, *others = subjects(subject or ()).values() or [None]
    if others:
        raise InputError("Name one subject; `storyline dossier save` makes one of several.")
    with asking() as ask:
        chosen = chosen_collection(ask, collection)
        records = ask(
            """query (
                $collection: String, $began: Period, $categories: [Category!], $subject: Subject
            ) {
                outlets(
                    collection: $collection, began: $began, categories: $categories,
                    subject: $subject
                ) { outlet developmentCount chainCount firstCount tieCount medianLagHours }
            }""",
            subject=about,
            collection=chosen["name"],
            categories=chosen_categories(category),
            began=days(since, until, chosen["timezone"]),
        )["outlets"][:limit]
    if as_json:
        print_json(records)
        return
    print_table(
        ("outlet", "developments", "chains", "first", "tied", "median lag, hours"),
        (list(record.values()) for record in records),
    )
