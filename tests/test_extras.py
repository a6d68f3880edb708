"""A feature whose extra is not installed names it, and nothing else needs one."""

import subprocess
import sys

import pytest

from storyline.analytics.entities.pipelines import load_pipeline
from storyline.errors import InputError
from storyline.ingest import Document, ReadOptions, read_document


def test_parquet_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "storyline.ingest.formats.parquet", raising=False)
    with pytest.raises(InputError, match="extra `pyarrow`"):
        read_document(Document("news.parquet", b"PAR1"), ReadOptions())


def test_a_spacy_pipeline_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(InputError, match="extra `spacy`"):
        load_pipeline("de_core_news_sm")


def test_every_other_module_loads_with_no_extra():
    script = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["distributed", "jgo", "pyarrow", "spacy"]))
import storyline
for module in pkgutil.walk_packages(storyline.__path__, "storyline."):
    if not module.name.endswith((".parquet", ".__main__")):
        importlib.import_module(module.name)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
