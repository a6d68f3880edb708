"""A served explorer, and real Chromium to look at it."""

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tests.newsroom import Newsroom
from tests.programs import needs

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def origin(shared_graph):
    with Newsroom(shared_graph, None).serving("serve") as address:
        yield address.removesuffix("/graphql")


@pytest.fixture(scope="package")
def http(origin):
    with httpx.Client(base_url=origin, timeout=60) as client:
        yield client


@pytest.fixture(scope="module")
def newsroom(shared_graph, tmp_path_factory):
    """Like `news`, but one for all the tests of a module, which only read."""
    newsroom = Newsroom(shared_graph, tmp_path_factory.mktemp("news"))
    newsroom.wipe()
    return newsroom


@pytest.fixture(scope="module")
def browser():
    """Playwright holds this thread's event loop, so put news in the graph before asking for it."""
    program = needs("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def open_tab(browser, origin):
    """Opens tabs, and fails the test on a console error, a dialog, or a request to elsewhere."""
    faults, tabs = [], []

    def route(asked):
        if asked.request.url.startswith(f"{origin}/"):
            return asked.continue_()
        faults.append(f"asked for {asked.request.url}")
        return asked.abort()

    def note(message):
        if message.type in ("error", "warning"):
            faults.append(message.text)

    def open_tab(**options):
        tab = browser.new_page(base_url=origin, **options)
        tab.route("**/*", route)
        tab.on("console", note)
        tab.on("pageerror", faults.append)
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        tabs.append(tab)
        return tab

    yield open_tab
    for tab in tabs:
        tab.close()
    assert faults == []


@pytest.fixture
def tab(open_tab):
    return open_tab()
