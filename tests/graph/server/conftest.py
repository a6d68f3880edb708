import pytest

from tests.mirror import mirroring


@pytest.fixture
def mirror():
    with mirroring() as server:
        yield server
