"""Storyline turns a stream of news into a graph of stories."""

from os import PathLike
from typing import Any

from storyline.errors import StorylineError
lazy from storyline.notebook import News

__all__ = ["StorylineError", "open"]
__version__ = "0.2.0.dev0"


def open(home: str | PathLike[str] | None = None, **settings: Any) -> News:
    """The news in a data folder: by default, the one that the command line uses.

    Other settings are named as in the environment, without `STORYLINE_` and in lower case.
    """
    return News(home, **settings)
