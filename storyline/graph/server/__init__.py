"""The private Neo4j server of a data folder.

Processes hold leases on the server. The first one installs what is missing and spawns a
supervisor, which runs Neo4j until no lease has been held for a while.
"""

from storyline.graph.server.control import (
    Address,
    Status,
    lease,
    require_room,
    restart,
    status,
    stop,
)

__all__ = ["Address", "Status", "lease", "require_room", "restart", "status", "stop"]
