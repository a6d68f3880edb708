"""Imported once by the process that commands are forked from, to spare each the slow start."""

import pkgutil
from importlib import import_module

import sklearn.decomposition  # noqa: F401

import storyline.api.schema  # noqa: F401
from storyline.analytics.entities import recognise
from storyline.analytics.text.embeddings import sum_tokens
from storyline.analytics.text.languages import language_of
from storyline.cli.serve import SAMPLE
from storyline.ingest import ReadOptions, read, sources

for package in "analytics", "jobs":
    path = import_module(f"storyline.{package}").__path__
    for module in pkgutil.walk_packages(path, f"storyline.{package}."):
        import_module(module.name)

articles = read(sources([str(SAMPLE)])[0], ReadOptions()).articles[:1]
recognise(articles, None)
language_of(articles[0])
sum_tokens(["news"])
