import os

import pytest

from tests.newsroom import Newsroom


@pytest.fixture(scope="module")
def address(shared_graph):
    """The GraphQL address of a server whose token is "open sesame"."""
    settings = {"STORYLINE_TOKEN": "open sesame", "STORYLINE_CORS_ORIGINS": "https://app.example"}
    with Newsroom(shared_graph, None).serving("serve", env=os.environ | settings) as address:
        yield address
