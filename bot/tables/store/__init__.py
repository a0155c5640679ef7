"""The rows of games and of open tables."""
