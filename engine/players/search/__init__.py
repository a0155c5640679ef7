"""What a hand is worth, by following the draws and calls that lead to a win."""
