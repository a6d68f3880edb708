"""The explorer in Chromium, on the sample news with markup worked into it."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.explorer.html import Page
from tests.newsroom import sample_rows

MARKUP = """"'></title></textarea></svg><img src=x onerror=alert(1)><script>alert(2)</script>"""
NAME = f"={MARKUP}"
LONG = "W" * 70
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True}


@pytest.fixture(scope="module", autouse=True)
def pages(newsroom):
    """Readers strip markup, so it is written straight into the graph."""
    newsroom.articles(sample_rows(), "sample")
    newsroom.ask(
        'mutation ($to: String) { renameEntity(name: "Norvik Bank", to: $to) { id } }', to=NAME
    )
    newsroom.ask(
        'mutation ($n: String!) { saveTopic(name: $n, terms: ["measles"]) { name } }', n=NAME
    )
    texts = "Chain.headline Snapshot.headline Article.title Article.summary Theme.label"
    texts += " Saga.title Development.headline"
    for label, key in (text.split(".") for text in texts.split()):
        newsroom.change(f"MATCH (n:{label}) SET n.{key} = $start + n.{key}", start=f"{NAME}{LONG} ")
    newsroom.change("MATCH (a:Article) SET a.url = 'javascript:alert(3)//https://' + a.id")
    found = newsroom.ask(
        """{ chains(event: SPLIT) { nodes { id } } themes { nodes { id } }
             sagas { nodes { id developments { nodes { id } } } }
             entity(name: "Norvik Bank") { id related { entity { id } } } }"""
    )
    entity, words = found["entity"], quote("measles OR " + re.sub('["()]', "", NAME))
    saga = found["sagas"]["nodes"][0]
    commented = quote(f"# {NAME}\n{{ themes {{ nodes {{ label }} }} }}")
    return {
        "front": "/",
        "story": f"/story/{found['chains']['nodes'][0]['id']}",
        "front by saga": "/?by=saga",
        "sagas": "/sagas",
        "saga": f"/saga/{saga['id']}",
        "development": f"/development/{saga['developments']['nodes'][0]['id']}",
        "entities": "/entities?since=2024-05-06",
        "entity": f"/entity?name={entity['id']}",
        "neighbour": f"/entity?name={entity['related'][0]['entity']['id']}&with={entity['id']}",
        "hot now": "/hot",
        "hot": f"/hot?kind=topic&subject={quote(NAME)}",
        "compare": f"/compare?kind=entity&subject={entity['id']}",
        "themes": "/themes",
        "theme": f"/theme/{found['themes']['nodes'][0]['id']}",
        "stories": f"/search?q={words}",
        "articles": f"/search?q={words}&show=articles",
        "console": f"/console?query={commented}",
    }


def test_markup_stays_text_on_every_page(pages, tab):
    for name, address in pages.items():
        assert tab.goto(address).ok, name
        assert MARKUP in tab.inner_text("main"), name
        assert tab.locator("main :is(img, script), a[href^='javascript' i]").count() == 0, name


def test_markup_stays_text_in_errors_and_formulas_stay_text_in_downloads(http):
    for parameter in ("name", "collection"):
        page = Page(http, "/entity", 404, **{"name": "x", parameter: f"nobody {MARKUP}"})
        assert MARKUP in page.text(".problem") and not page.texts("main img")
    assert all(row["headline"].startswith("'=") for row in Page(http, "/").rows())


def test_no_page_scrolls_sideways_on_a_phone_and_charts_keep_their_type_size(pages, open_tab):
    tab = open_tab(**PHONE)

    for address in (*pages.values(), "/compare", "/sources", "/reference"):
        tab.goto(address)
        assert tab.evaluate("document.documentElement.scrollWidth") == 360, address
        heights = tab.eval_on_selector_all(
            "svg text", "all => all.map(t => t.getBoundingClientRect().height)"
        )
        assert all(height >= 11 for height in heights if height), address


def test_the_slider_steps_through_editions_by_keyboard_and_keeps_the_focus(tab):
    tab.goto("/")
    slider, heading = tab.get_by_role("slider"), tab.locator("h1")

    slider.press("Home")
    expect(heading).to_have_text("Monday 6 May 2024")
    tab.keyboard.press("ArrowRight")
    expect(heading).to_have_text("Tuesday 7 May 2024")

    expect(slider).to_be_focused()
    expect(slider).to_have_attribute("aria-valuetext", "7 May 2024")
    tab.reload()
    tab.get_by_role("link", name="Later →").press("Enter")
    expect(heading).to_have_text("Wednesday 8 May 2024")
    slider.press("End")
    expect(tab.locator("#heading")).to_contain_text("the latest edition")


def test_a_move_of_the_slider_counts_before_the_script_has_loaded(tab):
    held = []
    tab.route("**/explorer.js*", lambda script: held.append(script))
    tab.goto("/", wait_until="commit")

    tab.get_by_role("slider").press("Home")
    while not held:
        tab.wait_for_timeout(10)
    held[0].continue_()

    expect(tab.locator("h1")).to_have_text("Monday 6 May 2024")


def test_back_undoes_a_move_of_the_slider_and_a_date_can_be_typed(tab):
    tab.goto("/?at=2024-05-08")
    heading = tab.locator("h1")
    for day in ("Thursday 9", "Friday 10"):
        tab.get_by_role("slider").press("ArrowRight")
        expect(heading).to_have_text(f"{day} May 2024")

    tab.go_back()
    expect(heading).to_have_text("Thursday 9 May 2024")
    expect(tab.get_by_role("slider")).to_have_value("3")

    tab.get_by_label("Date").fill("2024-05-15")
    tab.keyboard.press("Enter")
    expect(heading).to_have_text("Wednesday 15 May 2024")


def test_a_chart_gives_its_figures_to_the_keyboard_and_to_a_finger(pages, open_tab):
    tab = open_tab(has_touch=True, **PHONE)
    tab.goto(pages["theme"])
    titles = tab.locator(".series title").all_text_contents()

    tab_to(tab, ".series > svg")
    tab.keyboard.press("ArrowRight")
    expect(tab.locator(".readout")).to_have_text(titles[1])

    tab.locator(".series rect").first.tap()
    expect(tab.locator(".readout")).to_have_text(f"{titles[0]} Open")
    tab.locator(".readout a").tap()
    tab.wait_for_url(lambda url: "/search" in url)


def test_the_console_keeps_its_query_on_the_way_to_the_reference(tab):
    for way in ("button:text('Schema reference')", ".starts a >> nth=0"):
        tab.goto("/console")
        tab.fill("[name=query]", "{ unfinished")
        tab.click(way)
        tab.locator(".heading").get_by_text("the console", exact=True).click()

        expect(tab.locator("[name=query]")).to_have_value("{ unfinished")


def test_typing_a_word_over_a_theme_s_name_measures_the_word(pages, tab):
    tab.goto(pages["theme"])
    tab.get_by_role("link", name="Hot days").click()

    tab.get_by_label("Subject", exact=True).fill("measles")
    tab.keyboard.press("Enter")

    expect(tab.locator(".views")).to_have_attribute("aria-label", "Views of measles")


def test_the_slider_and_the_console_work_without_scripts(open_tab):
    tab = open_tab(java_script_enabled=False)

    tab.goto("/")
    tab.get_by_role("slider").press("Home")
    tab.get_by_role("button", name="Go").click()
    expect(tab.locator("h1")).to_have_text("Monday 6 May 2024")

    tab.goto("/console")
    tab.fill("[name=query]", "{ collections { name } }")
    tab.get_by_role("button", name="Run").click()
    expect(tab.locator("#result")).to_contain_text('"name": "sample"')


def tab_to(tab, selector):
    for _ in range(60):
        tab.keyboard.press("Tab")
        if tab.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"The Tab key does not reach {selector}")


@pytest.mark.parametrize(
    ("page", "selector", "destination"),
    [
        ("front", ".skip", "#main"),
        ("front", ".river a", "/story/"),
        ("story", ".flow a", "#part-1"),
        ("saga", ".saga-map a", "/story/"),
        ("hot", ".series a", "#peak-"),
        ("entity", ".network a", "/entity?collection=sample&name="),
    ],
)
def test_the_keyboard_reaches_into_each_chart(pages, tab, page, selector, destination):
    tab.goto(pages[page])

    tab_to(tab, selector)
    tab.keyboard.press("Enter")

    tab.wait_for_url(lambda url: destination in url)
    assert tab.locator(":target").count() == destination.startswith("#")


def test_names_are_completed_as_they_are_typed(tab):
    tab.goto("/entities")

    tab.get_by_label("Look up a name").fill("corv")
    expect(tab.locator("#names-name option").first).to_have_attribute("value", "Corvina Star")
    tab.get_by_label("Look up a name").fill("Corvina Star")
    tab.keyboard.press("Enter")

    expect(tab.locator("h1")).to_have_text("Corvina Star")


def test_the_query_behind_a_page_opens_in_the_console_and_can_be_changed(pages, tab):
    tab.goto(pages["entity"])

    tab.locator(".tools").get_by_text("Query").click()
    tab.get_by_text("Open in the console").click()
    expect(tab.locator("#result")).to_contain_text('"Norvik Bank"')
    tab.wait_for_load_state()  # the shortcut needs the script

    tab.fill("[name=query]", "{ nothing }")
    tab.keyboard.press("Control+Enter")
    expect(tab.get_by_role("alert")).to_contain_text("Cannot query field 'nothing'")
    expect(tab.locator("[name=query]")).to_be_focused()
    assert "/graphql?q=%7B%20nothing%20%7D&variables=" in tab.get_attribute("#graphiql", "href")


def test_the_page_follows_the_reader_s_colour_scheme(open_tab):
    for scheme, light in (("light", True), ("dark", False)):
        tab = open_tab(color_scheme=scheme)
        tab.goto("/")
        colour = tab.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (int(re.findall(r"\d+", colour)[0]) > 128) == light
