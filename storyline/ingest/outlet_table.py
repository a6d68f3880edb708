"""A user's table of outlets, with a column for each way to group them, such as by country."""

from collections import defaultdict
from collections.abc import Sequence
from unicodedata import normalize

from storyline.errors import InputError
from storyline.ingest.document import load
from storyline.ingest.formats.delimited import table_with
from storyline.ingest.reading import place
from storyline.ingest.text import plain

_OUTLET_COLUMNS = "domain", "outlet", "site", "url", "source", "publisher", "name"


def read_groups(source: str, columns: Sequence[str] = ()) -> dict[str, list[str]]:
    """The outlets that have each value of these columns, or of all, as "column:value".

    A column headed "group" gives the whole name. Case and full stops make no difference to a value.
    """
    document = load(source)
    for key in _OUTLET_COLUMNS:
        if table := table_with(document, [key]):
            break
    else:
        raise InputError(f'{source} has no column headed "outlet" or "domain"; add that heading.')
    header, records = table
    others = [name for name in header if name and name not in _OUTLET_COLUMNS]
    wanted = [name.strip().lower() for name in columns] or others
    if unknown := [name for name in wanted if name not in header]:
        raise InputError(f'{source} has no column "{unknown[0]}"; it has {", ".join(header)}.')

    groups, spellings = defaultdict(list), dict[str, str]()
    for line, cells in records:
        if cells is None:
            raise InputError(f"{place(source, line)} has unbalanced quotes; save it again as CSV.")
        row = dict(zip(header, (normalize("NFKC", plain(cell)) for cell in cells), strict=False))
        for column in wanted if row.get(key, key).lower() not in ("", key) else ():
            if value := row.get(column):
                name = (value if column == "group" else f"{column}:{value}").replace(",", "")
                groups[spellings.setdefault(name.casefold().replace(".", ""), name)].append(
                    row[key]
                )
    if not groups:
        raise InputError(
            f'{source} puts no outlet in a group; add a column such as "country" beside "{key}".'
        )
    return dict(groups)
