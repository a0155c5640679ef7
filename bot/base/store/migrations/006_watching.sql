ALTER TABLE games ADD COLUMN broadcast INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN broadcast INTEGER NOT NULL DEFAULT 0;

-- A broadcast outlives its table, since the last hand is played back after the standings.
CREATE TABLE broadcasts (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    airing TEXT NOT NULL DEFAULT '{}', -- JSON
    done INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX unfinished_broadcasts ON broadcasts (game_id) WHERE NOT done;

-- A row lives from a game's end until its recap is posted.
CREATE TABLE recaps_due (
    game_id INTEGER PRIMARY KEY REFERENCES games
);

-- Whom each spectator expects to win.
CREATE TABLE picks (
    game_id INTEGER NOT NULL REFERENCES games,
    user_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
