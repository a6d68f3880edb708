"""GraphQL types for articles, editions, snapshots, chains and themes."""
