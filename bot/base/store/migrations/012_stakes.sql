-- A table now keeps how many people its server asked of a ranked game when it started.
UPDATE open_tables SET sitting = json_set(sitting, '$.ranked_people', coalesce((
    SELECT json_extract(choices, '$.ranked_people') FROM games JOIN servers USING (guild_id) WHERE games.id = game_id
), 2)) WHERE json_valid(sitting);

-- A report's sender becomes a keyed hash. The rows only limit a day's reports, and that day starts afresh.
DROP TABLE reports;
CREATE TABLE reports (
    guild_id INTEGER NOT NULL,
    sender TEXT NOT NULL,
    sent_at REAL NOT NULL
);
CREATE INDEX reports_of_people ON reports (guild_id, sender);
