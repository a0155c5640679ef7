-- Erasures

CREATE TABLE mark_key (key TEXT NOT NULL);
INSERT INTO mark_key VALUES (lower(hex(randomblob(16))));

-- The erasures that this file has had. Each is also kept outside it, for a backup that lacks the row.
CREATE TABLE erasures (
    id INTEGER PRIMARY KEY,
    entry TEXT NOT NULL UNIQUE
);

-- Contests that are still open

-- The anonymous row of someone who was forgotten, which is theirs again if they play on in that league.
CREATE TABLE held_places (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES club_players ON DELETE CASCADE,
    mark TEXT NOT NULL,
    returned_as INTEGER REFERENCES club_players ON DELETE SET NULL, -- their new row, once they have one
    is_claimed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (league_id, player_id)
) WITHOUT ROWID;

CREATE INDEX held_places_of_marks ON held_places (mark);

-- Who gets the result of a league game's seat, when its person was forgotten during the game.
CREATE TABLE held_seats (
    game_id INTEGER NOT NULL REFERENCES open_tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    league_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL REFERENCES club_players,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

-- Only what counts in the league is a return. Anyone can name a person in a game that is never confirmed.
CREATE TRIGGER held_place_claimed AFTER UPDATE OF revision ON leagues BEGIN
    UPDATE held_places SET is_claimed = 1 WHERE league_id = NEW.id AND returned_as IS NOT NULL AND returned_as IN (
        SELECT value FROM scorecards, json_each(players) WHERE league_id = NEW.id AND state = 'counted'
        UNION ALL SELECT value FROM league_log, json_each(players) WHERE league_id = NEW.id
        UNION ALL SELECT player_id FROM league_teams WHERE league_id = NEW.id
    );
END;

CREATE TRIGGER held_place_given_back AFTER UPDATE OF is_claimed ON held_places BEGIN
    UPDATE scorecards SET players = json_set(
        players, (SELECT fullkey FROM json_each(players) WHERE value = NEW.player_id), NEW.returned_as
    ) WHERE league_id = NEW.league_id AND NEW.player_id IN (SELECT value FROM json_each(players));
    UPDATE league_log SET players = json_set(
        players, (SELECT fullkey FROM json_each(players) WHERE value = NEW.player_id), NEW.returned_as
    ) WHERE league_id = NEW.league_id AND NEW.player_id IN (SELECT value FROM json_each(players));
    UPDATE held_seats SET player_id = NEW.returned_as WHERE league_id = NEW.league_id AND player_id = NEW.player_id;
    UPDATE OR IGNORE league_teams SET player_id = NEW.returned_as
        WHERE league_id = NEW.league_id AND player_id = NEW.player_id;
    DELETE FROM league_teams WHERE league_id = NEW.league_id AND player_id = NEW.player_id;
    DELETE FROM held_places WHERE league_id = NEW.league_id AND player_id = NEW.player_id;
END;

CREATE TRIGGER held_places_lapse AFTER UPDATE OF is_open ON leagues WHEN NOT NEW.is_open BEGIN
    DELETE FROM held_places WHERE league_id = NEW.id;
END;

-- Someone who was forgotten during a tournament, and so cannot enter it a second time.
CREATE TABLE former_entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    mark TEXT NOT NULL,
    PRIMARY KEY (tournament_id, mark)
) WITHOUT ROWID;

CREATE TRIGGER former_entrants_lapse AFTER UPDATE OF stage ON tournaments
WHEN NEW.stage IN ('finished', 'cancelled') BEGIN
    DELETE FROM former_entrants WHERE tournament_id = NEW.id;
END;

-- The totals of someone who was forgotten, which count again if they play on in that month.
CREATE TABLE held_tallies (
    guild_id INTEGER NOT NULL,
    period TEXT NOT NULL, -- a month
    seats INTEGER NOT NULL,
    mark TEXT NOT NULL,
    games INTEGER NOT NULL,
    result INTEGER NOT NULL,
    places INTEGER NOT NULL,
    chips INTEGER NOT NULL,
    comebacks INTEGER NOT NULL,
    yakuman INTEGER NOT NULL,
    is_given_back INTEGER NOT NULL -- the row stays, in case they are forgotten again
);

CREATE INDEX held_tallies_of_marks ON held_tallies (guild_id, period, seats, mark);

CREATE TRIGGER held_tallies_lapse AFTER UPDATE OF awarded ON contests WHEN NEW.awarded BEGIN
    DELETE FROM held_tallies WHERE guild_id = NEW.guild_id AND period = NEW.month;
END;

-- A forgotten person's seat used to be stored as a computer's. A closed league's standings stay as they were.
CREATE TEMP TABLE forgotten_seats AS
    SELECT card.id AS card_id, card.guild_id, seat,
        row_number() OVER () + coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'club_players'), 0) AS player_id
    FROM scorecards AS card JOIN leagues ON leagues.id = league_id JOIN seats ON game_id = origin
    WHERE is_open AND source = 'online' AND level IS NULL AND json_extract(players, '$[' || seat || ']') = 0;
INSERT INTO club_players (id, guild_id, name, username) SELECT player_id, guild_id, '', '' FROM forgotten_seats;
UPDATE scorecards SET players = (
    SELECT json_group_array(
        coalesce((SELECT player_id FROM forgotten_seats WHERE card_id = scorecards.id AND seat = key), value)
    ) FROM json_each(players)
) WHERE id IN (SELECT card_id FROM forgotten_seats);
UPDATE leagues SET revision = revision + 1 WHERE is_open AND guild_id IN (SELECT guild_id FROM forgotten_seats);
DROP TABLE forgotten_seats;

-- Servers that have removed Kawa

CREATE TABLE memberships (
    guild_id INTEGER PRIMARY KEY,
    application_id INTEGER, -- the last that was seen in the server; NULL if an earlier version stored it
    absent_for REAL NOT NULL DEFAULT 0, -- seconds for which that application is known to have been out of it
    absent_since REAL -- by Discord's clock: a moment at which it was already out
);

INSERT INTO memberships (guild_id)
    SELECT guild_id FROM games UNION SELECT guild_id FROM servers UNION SELECT guild_id FROM preferences
    UNION SELECT guild_id FROM tournaments UNION SELECT guild_id FROM reports UNION SELECT guild_id FROM saved_rules
    UNION SELECT guild_id FROM leagues UNION SELECT guild_id FROM club_players UNION SELECT guild_id FROM gatherings
    UNION SELECT guild_id FROM club_roles UNION SELECT guild_id FROM role_calls UNION SELECT guild_id FROM role_grants
    UNION SELECT guild_id FROM learners UNION SELECT guild_id FROM greetings UNION SELECT guild_id FROM puzzle_answers
    UNION SELECT guild_id FROM puzzle_posts;

-- The games of a deleted server, whose moves are too many to delete in one transaction.
CREATE INDEX discarded_games ON games (id) WHERE stage = 'discarded';
CREATE INDEX outings_of_games ON outings (game_id);
