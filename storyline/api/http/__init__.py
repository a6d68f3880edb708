"""The web server: routes, access control, the GraphQL endpoint and downloads."""
