"""A game's pictures: the table, a hand, a result and the standings."""
