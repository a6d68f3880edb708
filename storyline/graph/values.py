"""Values on their way to and from Neo4j.

Times are stored as native `DateTime`s in UTC, to the second. In bulk they travel as seconds since
1970, which the driver handles many times faster.
"""

from dataclasses import fields
from datetime import UTC, datetime
from functools import cache, lru_cache
from types import NoneType
from typing import Any

from neo4j.time import Date, DateTime
from pydantic.alias_generators import to_camel

from storyline.graph.connection import Row

_CAPTION = 48
_PLAIN = frozenset({str, int, float, bool, NoneType})


def seconds(at: datetime) -> int:
    return int(at.timestamp())


@lru_cache(maxsize=4096)
def moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def timed(map: str, *keys: str) -> str:
    """Cypher for a map with the seconds under these keys turned into times."""
    times = (f"{key}: datetime({{epochSeconds: {map}.{key}}})" for key in keys)
    return f"{map} {{.*, {', '.join(times)}}}"


def sent(node: str, *keys: str) -> str:
    """Entries for a map projection, which send these times as seconds that `native` turns back."""
    return ", ".join(f"{key}: {{epochSeconds: {node}.{key}.epochSeconds}}" for key in keys)


def caption(text: str) -> str:
    """A label short enough for a node in a drawing."""
    return text if len(text) <= _CAPTION else text[: _CAPTION - 1].rstrip() + "…"


def caption_of(text: str) -> str:
    """Cypher for the `caption` of an expression."""
    cut = f"rtrim(left({text}, {_CAPTION - 1})) + '…'"
    return f"CASE WHEN size({text}) <= {_CAPTION} THEN {text} ELSE {cut} END"


def properties(value: Any) -> Row:
    """A dataclass's fields under their names in the graph."""
    row = {key: getattr(value, name) for name, key in _keys(value.__class__)}
    return {key: seconds(v) if isinstance(v, datetime) else v for key, v in row.items()}


def native(value: Any) -> Any:
    """A result with Python's own dates and times in place of the driver's."""
    if isinstance(value, dict):
        if len(value) == 1 and "epochSeconds" in value:
            return None if (at := value["epochSeconds"]) is None else moment(at)
        return {key: v if v.__class__ in _PLAIN else native(v) for key, v in value.items()}
    if isinstance(value, list):
        return [v if v.__class__ in _PLAIN else native(v) for v in value]
    return value.to_native() if isinstance(value, DateTime | Date) else value


@cache
def _keys(cls: Any) -> list[tuple[str, str]]:
    return [(field.name, to_camel(field.name)) for field in fields(cls)]
