"""Parquet files. A row's number stands in for its line."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from storyline.errors import InputError
from storyline.ingest import limits
from storyline.ingest.document import Document
from storyline.ingest.reading import Reading, ReadOptions
from storyline.ingest.tables import read_table
from storyline.ingest.tables.columns import Row, find_columns, has_needed_columns, missing_columns
from storyline.ingest.tables.records import rows_of

try:
    import pyarrow
    from pyarrow import parquet
except ImportError:
    raise InputError("Parquet needs pyarrow; install Storyline's extra `pyarrow`.") from None

_BATCH = 64  # rows


def read(document: Document, options: ReadOptions) -> Reading:
    return read_table(document, options, _rows(document, options), [])


def _rows(document: Document, options: ReadOptions) -> Iterator[Row]:
    try:
        yield from rows_of(document, options, enumerate(_records(document, options), 1))
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError, KeyError) as error:
        raise InputError(f"{document.source} is a damaged Parquet file; get it again.") from error


def _records(document: Document, options: ReadOptions) -> Iterator[dict[str, Any]]:
    file = parquet.ParquetFile(pyarrow.BufferReader(document.data))
    names, about = file.schema_arrow.names, file.metadata
    if not has_needed_columns(names, options):
        raise missing_columns(document.source, names, options)
    too_large = limits.too_large(document.source, limits.FILE_BYTES, " once unpacked")
    stated = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
    if max(stated, about.num_rows * limits.LEAST_ROW_BYTES) > limits.FILE_BYTES:
        raise too_large
    wanted = [names[i] for i in find_columns(names, options) if i is not None]
    # One stored value can stand for every row's, so the rows are measured before any is kept.
    sizes = accumulate(batch.nbytes for batch in _batches(file, wanted))
    if any(size > limits.FILE_BYTES for size in sizes):
        raise too_large
    for batch in _batches(file, wanted):
        yield from batch.to_pylist()


def _batches(file: Any, names: list[str]) -> Iterator[Any]:
    for batch in file.iter_batches(_BATCH, columns=list(dict.fromkeys(names)), use_threads=False):
        yield pyarrow.RecordBatch.from_arrays(list(map(_plain, batch.columns)), batch.schema.names)


def _plain(column: Any) -> Any:
    if pyarrow.types.is_timestamp(column.type):  # Python's times stop at microseconds
        return column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    return column.dictionary_decode() if pyarrow.types.is_dictionary(column.type) else column
