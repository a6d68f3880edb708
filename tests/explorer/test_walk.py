"""A reader who follows every sort of link never loses the question, nor any rows."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from starlette.routing import Route

from storyline import explorer
from storyline.cli.serve import SAMPLE
from tests.explorer.html import Page

QUESTION = {"collection": "sample", "since": "2024-05-07", "until": "2024-05-17"}
STARTS = "/", "/search?q=bridge", "/search?event=split", "/hot?subject=measles"
SECTIONS = {route.path.split("/")[1] for route in explorer.routes if isinstance(route, Route)}
# Parameters whose values make another sort of page.
MODES = "kind", "show", "by"


def parameters(address):
    return dict(parse_qsl(urlsplit(address).query))


def section(address):
    return urlsplit(address).path.split("/")[1]


def sort_of(address):
    given = parameters(address)
    names = given.keys() & {"with", "part", "theme", "entity", "event"}
    return section(address), *sorted(names), *(given[name] for name in MODES if name in given)


def page_links(page, selector="a"):
    links = page.links(f'{selector}[href^="/"]:not([download])')
    return [link for link in links if section(link) in SECTIONS]


def keeps_period(address):
    return QUESTION.items() <= parameters(address).items()


@pytest.fixture(scope="module")
def pages(newsroom, http):
    """One page of each sort. Another collection is newer, so a link that names none goes astray."""
    newsroom.ingest(str(SAMPLE), "sample")
    newsroom.pages({0: ["a"]}, "other")
    found = {}
    waiting = [
        str(http.build_request("GET", start).url.copy_merge_params(QUESTION)) for start in STARTS
    ]
    while waiting:
        if (sort := sort_of(address := waiting.pop(0))) not in found:
            found[sort] = page = Page(http, address)
            waiting += filter(keeps_period, page_links(page))
    return found


def test_the_walk_reaches_every_page(pages):
    assert {sort[0] for sort in pages} == SECTIONS


def test_each_download_has_as_many_rows_as_its_page_says(pages):
    tables = {sort: page for sort, page in pages.items() if "CSV" in page.texts("a")}
    counted = {sort: (page.texts(".total") or ["0"]) for sort, page in tables.items()}

    assert len(tables) > 12 and all(page.texts("a").count("CSV") == 1 for page in tables.values())
    assert {
        sort: [int(total.split()[0].replace(",", "")) for total in totals]
        for sort, totals in counted.items()
    } == {sort: [len(page.rows())] for sort, page in tables.items()}


def test_every_link_keeps_the_collection_and_the_period(pages):
    """A link may narrow the period, as a day's column does, or say that it lifts it."""
    astray = set()
    for sort, page in pages.items():
        lifting = {*page.links(".menu a, a.period"), *page.links("a.lifts")}
        for link in set(page_links(page)) - lifting:
            given = parameters(link)
            if given.get("collection") != "sample" or not given.keys() >= QUESTION.keys():
                astray.add((sort[0], link[:80]))

    assert astray == set()


def test_every_form_keeps_the_collection_and_the_period(pages):
    for sort, page in pages.items():
        for form in page.tree.css("form"):
            fields = {
                x.attributes.get("name"): x.attributes.get("value") for x in form.css("input")
            }
            assert QUESTION.items() <= fields.items(), sort


def test_every_view_of_a_subject_is_of_that_subject_by_name(pages, http):
    subjects = {}
    for page in pages.values():
        for views in page.tree.css('.views[aria-label^="Views of"]'):
            subjects[views.attributes["aria-label"]] = page

    assert len(subjects) >= 4
    for label, page in subjects.items():
        for link in page_links(page, '.views[aria-label^="Views of"] a'):
            views = Page(http, link).tree.css_first('.views[aria-label^="Views of"]')
            assert views.attributes["aria-label"] == label, link


def test_switching_collection_keeps_the_search_and_the_period(pages, http):
    other = Page(http, "/search", q="story", show="articles", **QUESTION).follow("other")

    assert parameters(other.link("Permalink")) == QUESTION | {
        "collection": "other",
        "q": "story",
        "show": "articles",
    }
