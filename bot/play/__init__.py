"""The lobby, the panel and the public table, and the `App` that features add themselves to."""
