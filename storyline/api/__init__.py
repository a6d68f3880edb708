"""The GraphQL schema and the web app that serves it."""
