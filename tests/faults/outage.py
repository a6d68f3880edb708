"""Killing the data folder's Neo4j, which its supervisor then starts again."""

import psutil

from storyline.graph import server
from storyline.graph.server.processes import end, wait_until
from storyline.settings import Settings
from tests.faults.stepping import PATIENCE


def kill_neo4j(*_):
    end(psutil.Process(server.status(Settings()).pid), patience=0)


def await_neo4j():
    settings = Settings()
    assert wait_until(lambda: (now := server.status(settings)) and now.ready, PATIENCE)
