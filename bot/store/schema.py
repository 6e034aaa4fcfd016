"""The schema, as the migrations that build it. Add to the list; never change a released one."""

APPLICATION_ID = 0x4B525958  # "KRYX"

MIGRATIONS = [
    """
    CREATE TABLE scenarios (digest TEXT PRIMARY KEY, text TEXT NOT NULL);

    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        guild INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        scenario TEXT NOT NULL REFERENCES scenarios,
        status TEXT NOT NULL,
        blocked INTEGER NOT NULL,
        clocked INTEGER NOT NULL,
        wake_at REAL,
        record TEXT NOT NULL
    );
    CREATE INDEX games_by_channel ON games (channel);
    CREATE INDEX games_by_guild ON games (guild);
    CREATE INDEX games_by_scenario ON games (scenario);
    CREATE INDEX games_by_wake ON games (wake_at) WHERE wake_at IS NOT NULL;
    CREATE INDEX games_clocked ON games (id) WHERE clocked;
    CREATE UNIQUE INDEX one_game_a_channel ON games (channel) WHERE status != 'over';

    CREATE TABLE members (
        user INTEGER NOT NULL,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (user, game)
    ) WITHOUT ROWID;
    CREATE INDEX members_by_game ON members (game);

    CREATE TABLE steps (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        record TEXT NOT NULL,
        events BLOB NOT NULL,
        state BLOB NOT NULL,
        UNIQUE (game, number)
    );

    CREATE TABLE overrides (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        number INTEGER NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (game, number)
    );

    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        parts_sent INTEGER NOT NULL DEFAULT 0,
        record TEXT NOT NULL
    );
    CREATE INDEX outbox_by_game ON outbox (game);

    CREATE TABLE told (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        first_step INTEGER NOT NULL,
        last_step INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        message INTEGER NOT NULL,
        UNIQUE (game, first_step, message)
    );

    CREATE TABLE profiles (user INTEGER PRIMARY KEY, record TEXT NOT NULL);

    CREATE TABLE heartbeat (id INTEGER PRIMARY KEY CHECK (id = 1), at REAL NOT NULL);
    CREATE TABLE outages (since REAL PRIMARY KEY, until REAL NOT NULL);
    """,
]
