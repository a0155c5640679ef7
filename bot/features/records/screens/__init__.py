"""What its messages show."""
