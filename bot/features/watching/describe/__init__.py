"""Its pictures in words."""
