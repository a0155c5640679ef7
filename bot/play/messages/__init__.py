"""All the messages of one table, kept true together."""
