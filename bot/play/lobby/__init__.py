"""What a lobby and its pages show."""
