-- A member's page must not count their games, so their tally of scored ones is kept beside them.
ALTER TABLE players ADD COLUMN wins   INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN draws  INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN losses INTEGER NOT NULL DEFAULT 0;
UPDATE players SET wins = won, draws = drawn, losses = played - won - drawn FROM (
    SELECT player, count(*) AS played, sum(result = win) AS won, sum(result = '1/2-1/2') AS drawn
    FROM (
        SELECT white AS player, result, '1-0' AS win FROM games WHERE white_change IS NOT NULL
        UNION ALL SELECT black, result, '0-1' FROM games WHERE black_change IS NOT NULL
    ) GROUP BY player
) WHERE id = player;

-- What each name could be taken for. SQL cannot work that out, so the server fills it as it starts.
CREATE TABLE looks (
    look   TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (look, player)
) STRICT, WITHOUT ROWID;

-- Sessions that a new password has ended, until the server has closed their sockets.
CREATE TABLE revoked_sessions (token_hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_player ON sessions (player);

CREATE INDEX challenges_by_game ON challenges (game) WHERE game IS NOT NULL;

-- `review` is the JSON that the route sends. One of another `version` is worked out again.
CREATE TABLE reviews (
    game    INTEGER PRIMARY KEY REFERENCES games,
    version INTEGER NOT NULL,
    review  TEXT NOT NULL
) STRICT;
