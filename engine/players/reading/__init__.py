"""Reading the other players: whether they are ready, what they wait on, and what it would cost."""
