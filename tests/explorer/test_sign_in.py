import os

import pytest

from tests.newsroom import Newsroom


@pytest.fixture(scope="module")
def guarded(shared_graph):
    settings = {"STORYLINE_TOKEN": "open sésame", "STORYLINE_ALLOWED_HOSTS": "news.example"}
    with Newsroom(shared_graph, None).serving("serve", env=os.environ | settings) as address:
        yield address.removesuffix("/graphql")


@pytest.mark.parametrize(("password", "status"), [("open sésame", 200), ("guess", 401)])
def test_a_browser_asks_for_the_token_as_a_password(guarded, browser, password, status):
    """Playwright gives these credentials only when Chromium would ask its user for them."""
    credentials = {"username": "anyone", "password": password}
    with browser.new_context(http_credentials=credentials) as context:
        tab = context.new_page()

        assert tab.goto(f"{guarded}/sources").status == status
        assert tab.evaluate("fetch('/graphql?query={cursor}').then(r => r.status)") == status
