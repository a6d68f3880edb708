"""GraphQL types for people, organisations and places."""
