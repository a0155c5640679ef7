"""Its rows in the database."""
