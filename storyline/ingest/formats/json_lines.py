"""JSON Lines: one object on each line."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from storyline.ingest.document import Document
from storyline.ingest.formats import clusters, json_document
from storyline.ingest.nesting import check_json
from storyline.ingest.reading import Reading, ReadOptions, Skip, place
from storyline.ingest.tables import read_table
from storyline.ingest.tables.records import rows_of

_decode = json_document.decoder().decode


def read(document: Document, options: ReadOptions) -> Reading:
    skipped: list[Skip] = []
    records = _records(document, skipped)
    first = list(islice(records, 1))
    if first and json_document.holds_records(first[0][1]):
        return json_document.read(document, options)
    if first and clusters.is_cluster(first[0][1]):
        return clusters.read_records(document, chain(first, records), skipped)
    return read_table(document, options, rows_of(document, options, chain(first, records)), skipped)


def _records(document: Document, skipped: list[Skip]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in document.lines():
        if not line.strip() or line.startswith(("#", "//", "```")):
            continue
        check_json(place(document.source, number), line)
        try:
            record = _decode(json_document.with_valid_escapes(line.rstrip().removesuffix(",")))
        except ValueError:
            record = None
        if isinstance(record, dict):
            yield number, record
        else:
            skipped.append(Skip(document.source, number, "not a JSON object", line.strip()))
