"""The schema, as the migrations that build it. Add to the list; never change a released one."""

from pathlib import Path

from bot.store.errors import StorageError

APPLICATION_ID = 0x4B525958  # "KRYX"

IDENTITY = """
    SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)
    FROM pragma_user_version, pragma_application_id
"""

COPIED = "CREATE TABLE IF NOT EXISTS copied (game INTEGER PRIMARY KEY)"
"""Every backup lists its games here, whatever its format. In a database in use it is empty."""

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
    f"""
    {COPIED};

    CREATE TABLE servers (guild INTEGER PRIMARY KEY, bot INTEGER NOT NULL, gone_since REAL);
    CREATE INDEX games_orphaned ON games (id) WHERE json_extract(record, '$.orphaned') IS NOT NULL;

    CREATE TABLE connections (id INTEGER PRIMARY KEY CHECK (id = 1), spent_until REAL NOT NULL);

    -- The first release sent one message for a step's story, and any second one was its afterword.
    ALTER TABLE told ADD COLUMN afterword INTEGER NOT NULL DEFAULT 0;
    UPDATE told SET afterword = EXISTS (
        SELECT 1 FROM told AS story
        WHERE story.game = told.game AND story.last_step = told.last_step
        AND story.message < told.message
    ) OR EXISTS (
        SELECT 1 FROM steps WHERE steps.game = told.game AND number = told.last_step
        AND (json_extract(record, '$.origin') IN ('ending', 'rewind')
            OR json_extract(record, '$.told_as') IS NOT NULL)
    );
    -- A story is now cut in other places, so one that was half sent starts again.
    UPDATE outbox SET parts_sent = 0 WHERE json_extract(record, '$.kind') = 'story';

    CREATE INDEX games_unfinished ON games (guild, status, id DESC) WHERE status != 'over';
    DROP INDEX games_by_channel;
    CREATE INDEX games_by_channel
    ON games (channel, status = 'over', json_extract(record, '$.ended') DESC, id DESC);
    CREATE INDEX games_following ON games (json_extract(record, '$.follows'))
    WHERE json_extract(record, '$.follows') IS NOT NULL;
    UPDATE games SET record = json_set(record, '$.stirred', strftime('%s') + 0)
    WHERE status = 'lobby';
    -- The first release stopped looking at a game after its last reminder.
    UPDATE games SET wake_at = 0 WHERE status = 'playing' AND wake_at IS NULL;

    CREATE TABLE libraries (
        guild INTEGER NOT NULL,
        id TEXT NOT NULL,
        record TEXT NOT NULL,
        text TEXT NOT NULL,
        UNIQUE (guild, id)
    );
    """,
]


def require_ours(database: Path, owner: int, tables: int) -> None:
    if tables and owner != APPLICATION_ID:
        raise StorageError(f"{database} is another program's database. Choose another path.")


def require_readable(database: Path, version: int) -> None:
    if version > len(MIGRATIONS):
        raise StorageError(
            f"{database} was written by a newer version of Keryx (format {version}; this one"
            f" reads up to {len(MIGRATIONS)}). Upgrade Keryx, or restore an older backup."
        )
