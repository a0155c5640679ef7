CREATE TABLE leagues (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    length TEXT NOT NULL,
    saved_as TEXT NOT NULL, -- the server's own name for the rules
    scoring TEXT NOT NULL, -- total, mean, best or run
    count INTEGER NOT NULL, -- of the best games, or of a run
    least_games INTEGER NOT NULL, -- to be listed
    least_people INTEGER NOT NULL, -- at a table
    role_id INTEGER, -- NULL if anyone may play
    real_tables INTEGER NOT NULL,
    first_day TEXT, -- such as 2027-03-10, in the server's time zone
    last_day TEXT,
    is_open INTEGER NOT NULL,
    channel_id INTEGER, -- where its standings are kept current
    message_id INTEGER,
    language TEXT NOT NULL,
    revision INTEGER NOT NULL, -- rises whenever the standings may have changed
    told INTEGER NOT NULL -- the revision that the message shows
);

CREATE INDEX leagues_of_servers ON leagues (guild_id);

-- Whoever has a scorecard or a team in a server.
CREATE TABLE club_players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER, -- NULL for a guest, or someone who was forgotten
    name TEXT NOT NULL, -- empty for someone who was forgotten
    username TEXT NOT NULL,
    linked_to INTEGER, -- the member who was given this guest's games
    given TEXT, -- JSON: what they were given, so that it can be given back
    UNIQUE (user_id, guild_id)
);

CREATE INDEX club_players_of_servers ON club_players (guild_id);

-- The final scores of a league's game, or of any game at a real table. Rulings leave them as they are.
CREATE TABLE scorecards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    league_id INTEGER REFERENCES leagues,
    number INTEGER, -- in its league, once it counts
    state TEXT NOT NULL, -- pending, counted or withdrawn
    source TEXT NOT NULL, -- online, table or import
    origin INTEGER NOT NULL, -- by source: the game, the interaction that recorded it, or the ruling
    rules TEXT NOT NULL,
    played_at REAL NOT NULL,
    cut INTEGER NOT NULL, -- the ruling whose final it was played in, or 0
    players TEXT NOT NULL, -- JSON, by seat: club players, and 0 for a computer
    scores TEXT NOT NULL, -- JSON, by seat, as are the next two
    places TEXT NOT NULL,
    results TEXT NOT NULL,
    user_id INTEGER, -- who recorded it, until it is confirmed
    confirm_by REAL NOT NULL -- when it is dropped, if it is still pending
);

CREATE INDEX scorecards_of_leagues ON scorecards (league_id, played_at) WHERE state = 'counted';
CREATE UNIQUE INDEX scorecard_numbers ON scorecards (league_id, number);
CREATE INDEX scorecards_of_servers ON scorecards (guild_id, source, played_at);
CREATE INDEX scorecard_origins ON scorecards (source, origin);
CREATE INDEX pending_scorecards ON scorecards (confirm_by) WHERE state = 'pending';

CREATE TABLE league_teams (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES club_players,
    team TEXT NOT NULL,
    PRIMARY KEY (league_id, player_id)
) WITHOUT ROWID;

CREATE TABLE league_log (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    number INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL, -- adjust, void, correct, import, cut, close or undo
    made_at REAL NOT NULL,
    user_id INTEGER, -- the moderator, unless forgotten
    reason TEXT NOT NULL,
    players TEXT NOT NULL, -- JSON: the club player who is adjusted, or the finalists
    game INTEGER NOT NULL, -- a scorecard's number, or 0
    details TEXT NOT NULL, -- JSON
    PRIMARY KEY (league_id, number)
) WITHOUT ROWID;

-- History goes by when games ended.
DROP INDEX finished_games;
CREATE INDEX finished_games ON games (guild_id, ended_at) WHERE stage = 'finished';
