import pytest

from storyline.jobs.upkeep.backup import back_up, restore
from tests.graphs import furnish
from tests.newsroom import Newsroom


@pytest.fixture(scope="session")
def archive(shared_graph, tmp_path_factory):
    """A backup of a furnished graph, which is quicker to restore than that is to make."""
    newsroom = Newsroom(shared_graph, tmp_path_factory.mktemp("archive"))
    newsroom.wipe()
    furnish(newsroom)
    back_up(shared_graph, path := newsroom.folder / "news.gz")
    return path


@pytest.fixture
def furnished(archive, news):
    restore(news.graph.settings, archive)
    return news
