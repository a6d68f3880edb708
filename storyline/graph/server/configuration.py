"""Configure the private Neo4j: Java options, neo4j.conf, port and password."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

from storyline.errors import DatabaseError
from storyline.graph.server import jars, java, processes
from storyline.graph.server.folder import Folder, read_number, read_text, write_private
lazy from storyline.settings import Settings

USERNAME = "neo4j"

JAVA_OPTIONS = (
    "-XX:+UseParallelGC",
    # With its usual inlining, Java's compiler works harder than Neo4j does, for no faster code.
    "-XX:MaxInlineLevel=4",
    "-XX:FreqInlineSize=60",
    "-XX:InlineSmallCode=500",
    "--enable-native-access=ALL-UNNAMED",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
)

NEO4J_CONF = """\
# Storyline rewrites this file at every start. Put further settings in extra.conf.
{page_cache}

server.default_listen_address=127.0.0.1
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.http.enabled=false
dbms.security.auth_enabled=true
dbms.security.allow_csv_import_from_file_urls=false

# For a new graph. One made by Neo4j 5 keeps Cypher 5, and our statements run under both.
db.query.default_language=CYPHER_25

# Neo4j reports its usage over the network unless told not to.
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false

# It also announces itself on the local network, and reports to a fleet manager.
server.fleet_discovery.enabled=false
dbms.fleet_manager.enabled=false

# Frequent checkpoints keep the transaction logs small and recovery short.
db.checkpoint.interval.time=20s
db.tx_log.rotation.size=32m
db.tx_log.rotation.retention_policy=keep_none
db.tx_log.preallocate=false

# Plan each statement once, not again for every order of magnitude of its parameters.
internal.cypher.use_parameter_size=false

# Stop without first waiting for the network to fall quiet.
internal.dbms.bolt.netty_server_shutdown_quiet_period_duration=0s"""


def prepare(folder: Folder, settings: Settings) -> Path:
    """Install what is missing, write the Java options and the password, and return `java`."""
    cache = settings.cache.expanduser().resolve()
    launcher = java.find_or_fetch(cache)
    installed = jars.install(jars.pinned(), cache, settings.maven_repository)
    class_path = ["-cp", os.pathsep.join(map(str, installed))]
    options = [f"-Xmx{settings.neo4j_heap}", *JAVA_OPTIONS, *class_path]
    java.write_arguments(folder.arguments, options)
    if not (read_text(folder.password) and all(path.exists() for path in folder.accounts)):
        _delete_accounts(folder)
        _set_password(folder, launcher, class_path)
    return launcher


def server_command(folder: Folder, launcher: Path, options: list[str]) -> list[str]:
    return [
        str(launcher),
        f"@{folder.arguments}",
        *options,
        "org.neo4j.server.Neo4jCommunity",
        "--console-mode",
        processes.signature(folder),
        f"--config-dir={folder.conf}",
    ]


def write_conf(folder: Folder, page_cache: str) -> None:
    """Write Neo4j's settings, with the port that it had last time if that is still free."""
    port = read_number(folder.port) or 0
    # A server that has just been killed keeps its port for a moment.
    processes.wait_until(partial(_bind, port), seconds=1)
    port = _bind(port) or _bind(0)
    write_private(folder.port, str(port))
    # Left to itself, Neo4j takes up to half of the machine's memory beyond its heap.
    sized = page_cache and f"server.memory.pagecache.size={page_cache}"
    ours = NEO4J_CONF.format(port=port, page_cache=sized)
    write_private(folder.conf / "neo4j.conf", f"{ours}\n\n{read_text(folder.extra_conf)}")


def _bind(port: int) -> int:
    """The port if a server could listen on it, else 0. Port 0 asks the system for any."""
    with socket.socket() as trial:
        # Closed connections linger, and Neo4j ignores them. On Windows the option steals ports.
        if sys.platform != "win32":
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind(("127.0.0.1", port))
        except OSError, OverflowError:
            return 0
        return int(trial.getsockname()[1])


def _delete_accounts(folder: Folder) -> None:
    """Neo4j takes a password from outside only when it has no accounts yet."""
    if orphan := processes.find(folder, folder.neo4j_pid):
        processes.end(orphan)
    for path in folder.accounts:
        if path.exists():
            shutil.rmtree(path)


def _set_password(folder: Folder, launcher: Path, class_path: list[str]) -> None:
    """Choose the password that Neo4j will give its user at its next start."""
    password = secrets.token_hex(24)
    arguments = folder.conf / "admin.args"
    command = ["org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password]
    java.write_arguments(arguments, ["-XX:TieredStopAtLevel=1", *class_path, *command])
    # The tool needs a file of settings, and would reject any mistake left in an earlier one.
    write_private(folder.conf / "neo4j.conf", "")
    environment = os.environ | {"NEO4J_HOME": str(folder.root), "NEO4J_CONF": str(folder.conf)}
    try:
        tool = subprocess.run([launcher, f"@{arguments}"], env=environment, capture_output=True)
    finally:
        arguments.unlink()
    if tool.returncode:
        folder.log.write_bytes(tool.stdout + tool.stderr)
        raise DatabaseError(f"Neo4j's password could not be set; see {folder.log}.")
    write_private(folder.password, password)
