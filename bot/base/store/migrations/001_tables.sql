CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    length TEXT NOT NULL,
    cards TEXT NOT NULL, -- separated by spaces
    clock TEXT NOT NULL,
    hints INTEGER NOT NULL,
    language TEXT NOT NULL, -- of its public messages
    tournament_id INTEGER,
    stage TEXT NOT NULL, -- lobby, playing, finished or closed
    opened_at REAL NOT NULL,
    ended_at REAL
);

CREATE INDEX finished_games ON games (guild_id, id) WHERE stage = 'finished';

-- Written when the game starts.
CREATE TABLE seats (
    game_id INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    user_id INTEGER, -- NULL for a computer player, or someone who asked to be forgotten
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    level TEXT, -- of a computer player
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

CREATE INDEX seats_of_people ON seats (user_id, game_id) WHERE user_id IS NOT NULL;

-- One deal, or one question's answers, with the events that followed.
CREATE TABLE steps (
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL, -- how many events came before
    answers TEXT NOT NULL, -- JSON: moves as text by seat; empty for a deal
    events TEXT NOT NULL, -- JSON
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;

-- A row lives until its table's last message is posted, so starting up never reads finished games.
CREATE TABLE open_tables (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    sitting TEXT NOT NULL, -- JSON
    postings TEXT NOT NULL DEFAULT '{}', -- JSON
    alive_at REAL NOT NULL -- when its clocks were last known to be running
);

CREATE TABLE panels (
    game_id INTEGER NOT NULL REFERENCES open_tables ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    token TEXT NOT NULL,
    issued_at REAL NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;

CREATE TABLE preferences (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    choices TEXT NOT NULL, -- JSON
    PRIMARY KEY (guild_id, user_id)
) WITHOUT ROWID;

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    choices TEXT NOT NULL -- JSON
);
