"""A game in progress: `questions` asks, `decide` turns answers into events, and `apply` writes them to the table."""
