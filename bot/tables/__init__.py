"""Open tables: a runner owns each, and one writer owns each of its messages."""
