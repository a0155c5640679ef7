"""Talking to Discord: answering interactions, building messages and keeping to its rates."""
