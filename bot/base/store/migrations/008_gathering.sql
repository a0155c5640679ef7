-- A game that people are waiting for: as soon as there are enough of them, or at a set time.
CREATE TABLE gatherings (
    id INTEGER PRIMARY KEY, -- of the interaction that asked for it, so that no other ever has it
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    rules TEXT NOT NULL,
    length TEXT NOT NULL,
    saved_as TEXT NOT NULL,
    clock TEXT NOT NULL,
    language TEXT NOT NULL,
    league_id INTEGER REFERENCES leagues ON DELETE SET NULL,
    starts_at REAL, -- NULL for a queue
    stage TEXT NOT NULL, -- open, started, cancelled, missed or emptied
    message_id INTEGER,
    revision INTEGER NOT NULL, -- rises whenever its message must change
    told INTEGER NOT NULL
);

CREATE INDEX gatherings_of_servers ON gatherings (guild_id);

CREATE TRIGGER gathering_league_renamed AFTER UPDATE OF name ON leagues WHEN NEW.name != OLD.name BEGIN
    UPDATE gatherings SET revision = revision + 1 WHERE league_id = NEW.id;
END;

CREATE TRIGGER gathering_league_deleted BEFORE DELETE ON leagues BEGIN
    UPDATE gatherings SET revision = revision + 1 WHERE league_id = OLD.id;
END;

-- In the order that people came.
CREATE TABLE sign_ups (
    gathering_id INTEGER NOT NULL REFERENCES gatherings ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    until REAL, -- when they leave a queue
    heard TEXT NOT NULL, -- the last that they were told: waiting, seated or reminded
    game_id INTEGER REFERENCES games, -- the lobby to which they are about to be called
    UNIQUE (gathering_id, user_id)
);

CREATE INDEX sign_ups_of_people ON sign_ups (user_id);

CREATE TRIGGER sign_up_added AFTER INSERT ON sign_ups BEGIN
    UPDATE gatherings SET revision = revision + 1 WHERE id = NEW.gathering_id;
END;

CREATE TRIGGER sign_up_extended AFTER UPDATE OF until ON sign_ups BEGIN
    UPDATE gatherings SET revision = revision + 1 WHERE id = NEW.gathering_id;
END;

CREATE TRIGGER sign_up_removed AFTER DELETE ON sign_ups BEGIN
    UPDATE gatherings SET revision = revision + 1 WHERE id = OLD.gathering_id;
END;

-- A seat that a computer player began, and a person took over.
CREATE TABLE takeovers (
    game_id INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    hand INTEGER NOT NULL, -- the person's first, from 0
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

CREATE TABLE club_roles (
    guild_id INTEGER NOT NULL,
    purpose TEXT NOT NULL, -- call, belt, or the least rank as a number
    role_id INTEGER NOT NULL,
    PRIMARY KEY (guild_id, purpose)
) WITHOUT ROWID;

-- When a server's role was last called to a lobby.
CREATE TABLE role_calls (
    guild_id INTEGER PRIMARY KEY,
    called_at REAL NOT NULL
);

CREATE TABLE role_grants (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    state TEXT NOT NULL, -- giving, given, theirs (they had it already) or absent (from the server)
    PRIMARY KEY (guild_id, user_id, role_id)
) WITHOUT ROWID;

CREATE INDEX careers_of_servers ON careers (guild_id);
