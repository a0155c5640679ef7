"""Discord, SQLite, time and languages. No rule of mahjong lives here."""
