-- Tournaments

ALTER TABLE tournaments ADD COLUMN saved_as TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN swiss INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN final TEXT NOT NULL DEFAULT ''; -- how totals are carried into it, if there is one
ALTER TABLE tournaments ADD COLUMN on_word INTEGER NOT NULL DEFAULT 0; -- a moderator starts each round
ALTER TABLE tournaments ADD COLUMN threads INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN hitch TEXT NOT NULL DEFAULT ''; -- what keeps a round from starting
ALTER TABLE entrants ADD COLUMN replaced INTEGER NOT NULL DEFAULT 0;
-- NULL for an entrant's own round. For one that came with the place of someone replaced, their seat, or -1 for none.
ALTER TABLE outings ADD COLUMN inherited_seat INTEGER;

CREATE TABLE round_threads (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    round INTEGER NOT NULL,
    thread_id INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, round, thread_id)
) WITHOUT ROWID;

-- Profiles

-- Ranked games that are yet to be added to `track_records` and `rivalries`.
CREATE TABLE unread_games (
    guild_id INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games,
    PRIMARY KEY (guild_id, ended_at, game_id)
) WITHOUT ROWID;

INSERT INTO unread_games SELECT guild_id, min(ended_at), game_id FROM results GROUP BY game_id;

CREATE TABLE track_records (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    seats INTEGER NOT NULL,
    rule_set TEXT NOT NULL, -- empty for all of them; a server's own name follows a colon
    games INTEGER NOT NULL,
    record TEXT NOT NULL, -- JSON
    PRIMARY KEY (user_id, guild_id, seats, rule_set)
) WITHOUT ROWID;

CREATE TABLE rivalries (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    seats INTEGER NOT NULL,
    rule_set TEXT NOT NULL,
    rival_id INTEGER NOT NULL,
    games INTEGER NOT NULL,
    above INTEGER NOT NULL, -- games finished above the rival
    lead INTEGER NOT NULL, -- their results less the rival's
    PRIMARY KEY (user_id, guild_id, seats, rule_set, rival_id)
) WITHOUT ROWID;

-- Each rivalry is kept from both sides, and someone who is forgotten leaves both.
CREATE TRIGGER forget_rival AFTER DELETE ON rivalries BEGIN
    DELETE FROM rivalries WHERE (user_id, guild_id, seats, rule_set, rival_id)
        = (OLD.rival_id, OLD.guild_id, OLD.seats, OLD.rule_set, OLD.user_id);
END;
