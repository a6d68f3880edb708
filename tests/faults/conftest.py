"""These tests harm their Neo4j, so they have one of their own."""

import pytest

from storyline.graph import server
from storyline.jobs.upkeep.upgrade import open_graph
from storyline.settings import Settings
from tests.faults.trial import Trial
from tests.newsroom import Newsroom

# These servers die too young to repay Java's optimising compiler, or its checks of each class.
QUICK_START = (
    "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)


@pytest.fixture(scope="package")
def trial(_isolated_environment, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STORYLINE_HOME", str(tmp_path_factory.mktemp("faults")))
        patch.setenv("JDK_JAVA_OPTIONS", QUICK_START)
        patch.setenv("CJDK_INDEX_URL", "unset")  # fetch no Java, should ours reject those
        settings = Settings()
        try:
            with open_graph(settings) as graph:
                yield Trial(Newsroom(graph, tmp_path_factory.mktemp("news")))
        finally:
            server.stop(settings)
