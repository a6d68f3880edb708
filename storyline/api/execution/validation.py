"""Validate each shape of query once, which is nearly half of the work of a small query."""

from collections.abc import Iterator
from functools import lru_cache

from graphql import DocumentNode, TokenKind, parse
from strawberry.extensions import ValidationCache

_parse = lru_cache(maxsize=128)(parse)


class ValidationByShape(ValidationCache):
    """If a query is valid with placeholders for its strings, it is valid with any strings.

    No placeholder is a valid date, so a query with a date in it is validated in full.
    """

    def on_validate(self) -> Iterator[None]:
        context = self.execution_context
        if document := context.graphql_document:
            context.graphql_document = _parse(_shape(document))
            next(super().on_validate())
            context.graphql_document = document
        if context.pre_execution_errors or not document:
            next(super().on_validate())  # so that the errors quote the query as it was sent
        yield


@lru_cache(maxsize=128)
def _shape(document: DocumentNode) -> str:
    """A query's text with one placeholder for each distinct string."""
    words, strings = [], dict[str, int]()
    token = document.loc.start_token.next if document.loc else None
    while token and token.kind is not TokenKind.EOF:
        if token.kind in (TokenKind.STRING, TokenKind.BLOCK_STRING):
            quotes = '"' if token.kind is TokenKind.STRING else '"""'
            words.append(f"{quotes}x{strings.setdefault(token.value or '', len(strings))}{quotes}")
        elif token.kind is not TokenKind.COMMENT:
            words.append(token.value or token.kind.value)
        token = token.next
    return " ".join(words)
