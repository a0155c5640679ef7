"""Discord, SQLite, time and languages. No rule of mahjong lives here."""

__version__ = "0.1.0"
