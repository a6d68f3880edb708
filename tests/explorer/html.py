"""Reads a served page without a browser."""

import csv
from io import StringIO

from selectolax.lexbor import LexborHTMLParser


class Page:
    def __init__(self, http, address, status=200, **parameters):
        self.http = http
        self.response = http.get(
            address, params=parameters or None, headers={"Accept": "text/html"}
        )
        assert self.response.status_code == status, self.response.text[-1500:]
        self.tree = LexborHTMLParser(self.response.text)

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.tree.css(selector)]

    def text(self, selector):
        [found] = self.texts(selector)
        return found

    def links(self, selector):
        return [node.attributes["href"] for node in self.tree.css(selector)]

    def link(self, words):
        return next(a.attributes["href"] for a in self.tree.css("a[href]") if a.text() == words)

    def follow(self, words):
        return Page(self.http, self.link(words))

    def json(self):
        return self.http.get(self.link("JSON")).json()["data"]

    def rows(self):
        return list(csv.DictReader(StringIO(self.http.get(self.link("CSV")).text)))
