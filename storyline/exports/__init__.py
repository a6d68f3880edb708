"""Tables for spreadsheets and scripts, and graphs for graph tools."""

from storyline.exports.request import Wanted, wanted
from storyline.exports.tables import table
from storyline.exports.writer import drafted, export, make, save, tabled, writer

__all__ = ["Wanted", "drafted", "export", "make", "save", "table", "tabled", "wanted", "writer"]
