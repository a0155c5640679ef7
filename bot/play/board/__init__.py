"""What the channel sees of a table."""
