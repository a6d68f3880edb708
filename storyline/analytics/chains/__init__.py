"""From editions to chains: links, life-cycle events, ids and users' corrections."""
