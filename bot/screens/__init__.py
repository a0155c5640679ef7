"""What the messages of a table look like."""
