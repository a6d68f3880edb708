"""GraphQL types for attention: subjects, hotness, coverage, topics, dossiers and alerts."""
