-- Tokens beside a player's present one: for a panel that is about to be opened (message 0), or an old one to delete.
CREATE TABLE spare_panels (
    game_id INTEGER NOT NULL REFERENCES open_tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    token TEXT NOT NULL,
    issued_at REAL NOT NULL
);

CREATE INDEX spare_panels_of_games ON spare_panels (game_id, user_id);

-- A Discord id from just before the opening. Numbers are given out again after a backup is restored,
-- and a message older than this was about another game.
ALTER TABLE games ADD COLUMN opened_after INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN opened_after INTEGER NOT NULL DEFAULT 0;

-- The name under which the server had saved the rules, if it had.
ALTER TABLE games ADD COLUMN saved_as TEXT NOT NULL DEFAULT '';

CREATE TABLE saved_rules (
    guild_id INTEGER NOT NULL,
    folded TEXT NOT NULL, -- the name without letter case, width or spaces
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    PRIMARY KEY (guild_id, folded)
) WITHOUT ROWID;
