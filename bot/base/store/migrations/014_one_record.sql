-- Scorecards

-- A scorecard's source can also be 'log': another site's. Its moves are a row of `games` whose stage is 'logged'.
-- In `scores`, null stands for a score that is not known.
ALTER TABLE scorecards ADD COLUMN game_id INTEGER REFERENCES games;
ALTER TABLE scorecards ADD COLUMN log_digest TEXT; -- by which the same log is known again

CREATE INDEX scorecards_of_logs ON scorecards (game_id) WHERE game_id IS NOT NULL;

CREATE TRIGGER logged_game_discarded AFTER DELETE ON scorecards WHEN OLD.game_id IS NOT NULL BEGIN
    UPDATE games SET stage = 'discarded', guild_id = 0, channel_id = 0 WHERE id = OLD.game_id;
END;

-- Who goes by a name on other sites.
CREATE TABLE site_names (
    guild_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES club_players ON DELETE CASCADE,
    card_id INTEGER NOT NULL REFERENCES scorecards ON DELETE CASCADE, -- the answer goes if its game is withdrawn
    PRIMARY KEY (card_id, name)
) WITHOUT ROWID;

CREATE INDEX site_names_of_servers ON site_names (guild_id, name);
CREATE INDEX site_names_of_players ON site_names (player_id);

-- The messages that show a scorecard in a channel.
CREATE TABLE card_messages (
    message_id INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    card_id INTEGER REFERENCES scorecards ON DELETE SET NULL,
    language TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0, -- rises whenever it must change
    told INTEGER NOT NULL DEFAULT 0
);

CREATE INDEX card_messages_of_cards ON card_messages (card_id);
CREATE INDEX untold_card_messages ON card_messages (guild_id) WHERE told < revision;

CREATE TRIGGER card_changed AFTER UPDATE OF state, disputers ON scorecards BEGIN
    UPDATE card_messages SET revision = revision + 1 WHERE card_id = NEW.id;
END;

CREATE TRIGGER card_deleted BEFORE DELETE ON scorecards BEGIN
    UPDATE card_messages SET revision = revision + 1 WHERE card_id = OLD.id;
END;

CREATE TRIGGER card_ruled_on AFTER INSERT ON league_log WHEN NEW.kind IN ('void', 'correct', 'undo') BEGIN
    UPDATE card_messages SET revision = revision + 1 WHERE card_id IN (
        SELECT id FROM scorecards WHERE league_id = NEW.league_id AND number IN (
            SELECT game FROM league_log
            WHERE league_id = NEW.league_id AND number IN (NEW.number, json_extract(NEW.details, '$.undoes'))
        )
    );
END;

-- A league's trophy was not given to a member whose games were a guest's when it closed.
INSERT INTO honours
    SELECT DISTINCT log.guild_id,
        coalesce((SELECT json_array_length(results) FROM scorecards WHERE league_id = leagues.id), 4),
        player.user_id, 'league', strftime('%Y-%m', log.made_at, 'unixepoch'), leagues.name
    FROM leagues JOIN league_log AS log ON log.league_id = leagues.id, json_each(log.players) AS champion
    JOIN club_players AS player ON player.id = champion.value
    WHERE NOT leagues.is_open AND player.user_id IS NOT NULL
        AND log.number = (SELECT max(number) FROM league_log WHERE league_id = leagues.id AND kind = 'close')
        AND NOT EXISTS (
            SELECT * FROM honours WHERE honours.user_id = player.user_id AND honours.guild_id = log.guild_id
                AND honours.kind = 'league' AND category = leagues.name
        );

-- Profiles

-- How each seat finished a game in Discord, ranked or not.
CREATE TABLE finishes (
    game_id INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    place INTEGER NOT NULL,
    result INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;

INSERT OR IGNORE INTO finishes
    SELECT games.id, json_extract(value, '$.seat'), json_extract(value, '$.place'), json_extract(value, '$.result')
    FROM games
    CROSS JOIN steps ON game_id = games.id AND number = (SELECT max(number) FROM steps WHERE game_id = games.id)
    CROSS JOIN json_each(CASE WHEN json_valid(events) THEN events ELSE '[]' END, '$[#-1].standings')
    WHERE stage = 'finished' AND json_each.type = 'object';

INSERT OR IGNORE INTO finishes SELECT game_id, seat, place, result FROM results; -- where the moves are damaged

DROP TABLE rivalries; -- they are now worked out from every game

-- Tournaments and set times

ALTER TABLE tournaments ADD COLUMN league_id INTEGER REFERENCES leagues ON DELETE SET NULL;

ALTER TABLE gatherings ADD COLUMN weekly_in TEXT NOT NULL DEFAULT ''; -- a time zone, if it repeats
ALTER TABLE gatherings ADD COLUMN idle_weeks INTEGER NOT NULL DEFAULT 0; -- in a row, with nobody signed up

-- Who set a time that repeats.
CREATE TABLE organisers (
    gathering_id INTEGER PRIMARY KEY REFERENCES gatherings ON DELETE CASCADE,
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL
);

CREATE INDEX organisers_of_people ON organisers (user_id);
