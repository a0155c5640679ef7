-- Who sent a report and when, only to limit the rate. What it said is not kept.
CREATE TABLE reports (
    guild_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    sent_at REAL NOT NULL
);

CREATE INDEX reports_of_people ON reports (guild_id, user_id);
