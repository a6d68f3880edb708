"""The pages. Each reads its parameters, asks its query, and lays out its charts."""
