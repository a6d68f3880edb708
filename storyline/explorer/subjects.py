"""What a page is about, and how each page takes it in its address."""

from dataclasses import dataclass
from typing import Any, Literal

Kind = Literal[
    "terms", "search", "entity", "topic", "dossier", "theme", "saga", "development", "chain"
]

# These are named by ids, which say nothing to a reader.
KINDS_WITH_IDS = "entity", "theme", "saga", "development", "chain"
# These mean the same in every collection.
PORTABLE_KINDS = "terms", "search", "entity"
# The subjects for which the search page has a field.
SEARCH_FIELDS = {"search": "q", "entity": "entity", "theme": "theme"}


@dataclass(frozen=True)
class Subject:
    kind: str
    value: str
    name: str

    @property
    def variable(self) -> dict[str, Any]:
        """As the schema's `Subject`."""
        terms = [term.strip() for term in self.value.split(",") if term.strip()]
        return {self.kind: terms if self.kind == "terms" else self.value}

    def parameters(self, path: str) -> dict[str, str]:
        if path == "/search" and self.kind in SEARCH_FIELDS:
            return {SEARCH_FIELDS[self.kind]: self.value}
        return {"kind": self.kind, "subject": self.value}
