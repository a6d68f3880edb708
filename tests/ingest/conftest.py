from pathlib import Path

import pytest
from hypothesis import settings

from storyline.ingest import ReadOptions, read

settings.register_profile("long", max_examples=5000)


@pytest.fixture
def fixtures():
    return Path(__file__).parent / "fixtures"


@pytest.fixture
def read_saved(tmp_path):
    """Save text or bytes under a name that says nothing of the format, and read it."""

    def save_and_read(content, name="input", **options):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(str(path), ReadOptions(**options))

    return save_and_read
