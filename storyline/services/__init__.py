"""Questions that take several reads to answer. Nothing here is a job or a GraphQL type."""
