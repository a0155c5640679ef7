-- A person's ranked games in one server, with one number of seats, summed as each game ends.
CREATE TABLE careers (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    seats INTEGER NOT NULL,
    name TEXT NOT NULL, -- as at their latest game
    username TEXT NOT NULL,
    career TEXT NOT NULL, -- JSON
    PRIMARY KEY (user_id, guild_id, seats)
) WITHOUT ROWID;

-- What one ranked game did for one person.
CREATE TABLE results (
    game_id INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    seats INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    month TEXT NOT NULL, -- such as 2027-03, in the server's time zone
    place INTEGER NOT NULL,
    result INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    comeback INTEGER NOT NULL,
    yakuman INTEGER NOT NULL,
    flags_before INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    power_before INTEGER NOT NULL,
    power INTEGER NOT NULL,
    tallied INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

CREATE INDEX results_of_people ON results (user_id, guild_id);
CREATE INDEX untallied_results ON results (guild_id) WHERE NOT tallied;

-- What the rankings read. Results are added on the hour.
CREATE TABLE tallies (
    guild_id INTEGER NOT NULL,
    seats INTEGER NOT NULL,
    period TEXT NOT NULL, -- a month, or 'all'
    user_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    result INTEGER NOT NULL,
    places INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    comebacks INTEGER NOT NULL,
    yakuman INTEGER NOT NULL,
    PRIMARY KEY (guild_id, seats, period, user_id)
) WITHOUT ROWID;

CREATE INDEX tallies_of_people ON tallies (user_id);

CREATE TABLE honours (
    guild_id INTEGER NOT NULL,
    seats INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL, -- ranking (a belt), tournament (a belt) or trophy
    period TEXT NOT NULL, -- a month, or 'all'
    category TEXT NOT NULL -- empty for a tournament
);

CREATE INDEX honours_of_people ON honours (user_id, guild_id, seats);
CREATE INDEX honours_of_servers ON honours (guild_id, kind, period);

-- A month in which a server played a ranked game.
CREATE TABLE contests (
    guild_id INTEGER NOT NULL,
    month TEXT NOT NULL,
    channel_id INTEGER NOT NULL, -- of its latest ranked game
    language TEXT NOT NULL,
    awarded INTEGER NOT NULL DEFAULT 0,
    announced INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, month)
) WITHOUT ROWID;

CREATE INDEX open_contests ON contests (guild_id) WHERE NOT announced;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    length TEXT NOT NULL,
    clock TEXT NOT NULL,
    language TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    round INTEGER NOT NULL, -- the latest to be seated
    stage TEXT NOT NULL, -- sign-up, round, break, finished or cancelled
    since REAL NOT NULL, -- when it last changed
    due_at REAL, -- when the break ends
    message_id INTEGER, -- of the sign-up
    revision INTEGER NOT NULL, -- rises whenever there is something to tell the channel
    told INTEGER NOT NULL -- the revision that the channel has seen
);

CREATE UNIQUE INDEX one_open_tournament ON tournaments (guild_id) WHERE stage NOT IN ('finished', 'cancelled');
CREATE INDEX untold_tournaments ON tournaments (guild_id) WHERE told < revision;

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    username TEXT NOT NULL,
    locale TEXT NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    UNIQUE (tournament_id, user_id)
);

CREATE INDEX entries_of_people ON entrants (user_id);

-- One entrant's round.
CREATE TABLE outings (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    game_id INTEGER REFERENCES games, -- NULL if they were at another table
    result INTEGER, -- NULL unless the game has finished
    away INTEGER NOT NULL DEFAULT 0, -- a substitute finished it
    PRIMARY KEY (tournament_id, user_id, round)
) WITHOUT ROWID;

CREATE INDEX outings_of_people ON outings (user_id);
