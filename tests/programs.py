"""Other makers' programs that some tests drive. Those tests skip without them, except in CI."""

import os
import shutil
from pathlib import Path

import pytest

CLIENTS = Path(__file__).parent / "clients"


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def needs(program):
    return shutil.which(program) or missing(f"{program} on the PATH")
