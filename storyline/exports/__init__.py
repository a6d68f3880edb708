"""Tables for spreadsheets and scripts, and graphs for graph tools."""

from storyline.api.exports.making import drafted, export, make, save, tabled, writer
from storyline.api.exports.request import Wanted, wanted
from storyline.api.exports.tables import Table, table

__all__ = [
    "Table",
    "Wanted",
    "drafted",
    "export",
    "make",
    "save",
    "table",
    "tabled",
    "wanted",
    "writer",
]
