-- Where a person is in the tutorial.
CREATE TABLE learners (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    chapter TEXT NOT NULL,
    path TEXT NOT NULL, -- a digit for each step taken in that chapter
    finished TEXT NOT NULL, -- chapters, apart by spaces
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

-- The servers that have been told how to start.
CREATE TABLE greetings (guild_id INTEGER PRIMARY KEY);

-- A day's discard problem, kept so that it stays the same whatever becomes of the computer players.
CREATE TABLE puzzles (
    day TEXT PRIMARY KEY, -- such as 2027-03-10; each server has it on that date in its own time zone
    hand TEXT NOT NULL,
    indicator TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE puzzle_answers (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    day TEXT NOT NULL REFERENCES puzzles,
    kind INTEGER NOT NULL, -- of the tile that they would discard
    for_streak INTEGER NOT NULL, -- it was right, and given on the day
    PRIMARY KEY (user_id, guild_id, day)
) WITHOUT ROWID;

CREATE INDEX puzzle_answers_of_days ON puzzle_answers (guild_id, day);

-- The latest day whose puzzle a server's channel was sent.
CREATE TABLE puzzle_posts (guild_id INTEGER PRIMARY KEY, day TEXT NOT NULL);
