-- Dates are seconds since 1970. `initial` and `increment` are seconds, and clocks milliseconds.

-- A guest has no name and no password.
CREATE TABLE players (
    id            INTEGER PRIMARY KEY,
    name          TEXT,
    name_key      TEXT UNIQUE,
    password_hash TEXT,
    score         INTEGER NOT NULL
) STRICT;
CREATE INDEX leaders ON players (score DESC, id) WHERE name IS NOT NULL;

CREATE TABLE sessions (
    token_hash BLOB PRIMARY KEY,
    player     INTEGER NOT NULL REFERENCES players,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

-- The engine's side has no player. The two scores are those at the start. `pauses` counts the
-- storage failures that stopped the clock. The columns from `result` on are set at the end.
CREATE TABLE games (
    id           INTEGER PRIMARY KEY,
    variant      TEXT NOT NULL,
    initial      INTEGER,
    increment    INTEGER,
    start_fen    TEXT NOT NULL,
    white        INTEGER REFERENCES players,
    black        INTEGER REFERENCES players,
    white_score  INTEGER,
    black_score  INTEGER,
    engine_level INTEGER,
    engine_depth INTEGER,
    started_at   INTEGER NOT NULL,
    pauses       INTEGER NOT NULL DEFAULT 0,
    result       TEXT,
    reason       TEXT,
    white_clock  INTEGER,
    black_clock  INTEGER,
    white_change INTEGER,
    black_change INTEGER,
    rematch      INTEGER REFERENCES games,
    CHECK (white IS NOT black)
) STRICT;
CREATE INDEX games_by_white ON games (white);
CREATE INDEX games_by_black ON games (black);
CREATE INDEX unfinished_games ON games (id) WHERE result IS NULL;
CREATE INDEX unfinished_by_white ON games (white) WHERE result IS NULL;
CREATE INDEX unfinished_by_black ON games (black) WHERE result IS NULL;

-- `ply` counts from 1, and `clock` is what the mover had left, increment included.
CREATE TABLE moves (
    game  INTEGER NOT NULL REFERENCES games,
    ply   INTEGER NOT NULL,
    uci   TEXT NOT NULL,
    clock INTEGER,
    PRIMARY KEY (game, ply)
) STRICT, WITHOUT ROWID;

-- The sender chooses `nonce`, so that a line that is sent again is stored once.
CREATE TABLE chat (
    id    INTEGER PRIMARY KEY,
    game  INTEGER NOT NULL REFERENCES games,
    side  TEXT NOT NULL,
    nonce INTEGER NOT NULL,
    text  TEXT NOT NULL,
    UNIQUE (game, side, nonce)
) STRICT;

CREATE TABLE mutes (
    player INTEGER NOT NULL REFERENCES players,
    muted  INTEGER NOT NULL REFERENCES players,
    PRIMARY KEY (player, muted)
) STRICT, WITHOUT ROWID;

CREATE TABLE challenges (
    token      TEXT PRIMARY KEY,
    player     INTEGER NOT NULL REFERENCES players,
    variant    TEXT NOT NULL,
    initial    INTEGER,
    increment  INTEGER,
    expires_at INTEGER NOT NULL,
    game       INTEGER REFERENCES games
) STRICT, WITHOUT ROWID;
CREATE INDEX challenges_by_player ON challenges (player);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);
