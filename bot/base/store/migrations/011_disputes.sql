-- A scorecard's state can also be 'disputed'. It then counts for nothing, and keeps its number if it had one.
ALTER TABLE scorecards ADD COLUMN disputers TEXT NOT NULL DEFAULT '[]'; -- JSON: seats, the latest last
ALTER TABLE scorecards ADD COLUMN channel_id INTEGER; -- where it was recorded, if at a real table

CREATE INDEX disputed_scorecards ON scorecards (guild_id) WHERE state = 'disputed';

-- A row for each person who is yet to be pinged about a game's scores.
CREATE TABLE score_notices (
    id INTEGER NOT NULL, -- of the interaction that it tells of
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    kind TEXT NOT NULL, -- recorded, corrected, linked, disputed, upheld or rejected
    card_id INTEGER REFERENCES scorecards ON DELETE CASCADE, -- NULL if it needs none
    channel_id INTEGER NOT NULL,
    asked_in INTEGER NOT NULL, -- the interaction's channel, for when the other cannot be reached
    language TEXT NOT NULL,
    PRIMARY KEY (id, user_id)
) WITHOUT ROWID;
