"""The club's arithmetic: what a game is worth, the ladder, and tournaments."""
