-- Saved games

-- Set while a saved game sleeps here alone: when its people are to be warned, or it lapses.
ALTER TABLE open_tables ADD COLUMN due_at REAL;
CREATE INDEX open_tables_by_due ON open_tables (due_at);
CREATE INDEX games_in_play ON games (guild_id) WHERE stage = 'playing';

-- JSON: the set hands of a private game. Its stage is 'private' throughout, so no search for games finds it.
ALTER TABLE games ADD COLUMN script TEXT;

-- A backup has a higher number than its source, so a row that keeps the number can tell that it was restored.
CREATE TABLE generation (number INTEGER NOT NULL);
INSERT INTO generation VALUES (0);

-- The day's deal

CREATE TABLE deals (
    id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    day TEXT NOT NULL, -- such as 2027-03-10, in the server's time zone
    generation INTEGER NOT NULL, -- after a restore, the day is dealt again
    rules TEXT NOT NULL,
    cards TEXT NOT NULL, -- separated by spaces
    is_begun INTEGER NOT NULL DEFAULT 0,
    par INTEGER, -- NULL until someone plays
    script TEXT NOT NULL, -- JSON
    UNIQUE (guild_id, day, generation)
);

CREATE TABLE par_plays (
    deal_id INTEGER PRIMARY KEY REFERENCES deals,
    steps TEXT NOT NULL -- JSON
);

CREATE TABLE deal_tries (
    deal_id INTEGER NOT NULL REFERENCES deals,
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL UNIQUE REFERENCES games,
    points INTEGER, -- NULL until it is finished
    PRIMARY KEY (deal_id, user_id)
) WITHOUT ROWID;

CREATE INDEX deal_tries_of_people ON deal_tries (user_id, guild_id);

-- Someone who was forgotten after beginning a deal that is still open, and so cannot try it a second time.
CREATE TABLE spent_tries (
    deal_id INTEGER NOT NULL REFERENCES deals,
    mark TEXT NOT NULL,
    PRIMARY KEY (deal_id, mark)
) WITHOUT ROWID;

-- A private game that plays one hand of a finished game again.
CREATE TABLE hand_tries (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    original_id INTEGER NOT NULL,
    hand INTEGER NOT NULL, -- from 0
    is_finished INTEGER NOT NULL
);
