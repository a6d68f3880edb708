"""Running one GraphQL operation: its context, its limits and its errors."""
