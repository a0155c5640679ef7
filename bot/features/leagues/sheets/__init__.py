"""A league's games to and from spreadsheets."""
