"""The club's pictures: profiles, rankings and leagues."""
