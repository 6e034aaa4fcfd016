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

    -- One row for each person in a finished game, in the order in which the games ended.
    CREATE TABLE results (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        guild INTEGER NOT NULL,
        title TEXT NOT NULL,
        user INTEGER,
        name TEXT NOT NULL,
        side TEXT NOT NULL,
        outcome TEXT NOT NULL,
        place INTEGER,
        mu_before REAL,
        sigma_before REAL,
        mu REAL,
        sigma REAL
    );
    CREATE INDEX results_by_game ON results (game);
    CREATE INDEX results_by_user ON results (user, guild) WHERE user IS NOT NULL;
    CREATE INDEX results_to_rate ON results (guild) WHERE place IS NOT NULL AND mu IS NULL;

    WITH seated AS (
        SELECT games.id AS game, guild, json_extract(games.record, '$.title') AS title,
            json_extract(steps.record, '$.at') AS ended,
            json_extract(steps.record, '$.result.condition') AS condition,
            json_array_length(steps.record, '$.result.winners') AS winners,
            json_array_length(games.record, '$.chairs') AS sides,
            json_extract(chair.value, '$.user') AS user,
            json_extract(chair.value, '$.name') AS side,
            json_extract(chair.value, '$.seat') IN (
                SELECT value FROM json_each(steps.record, '$.result.winners')
            ) AS won,
            coalesce((
                SELECT json_extract(value, '$.name') FROM json_each(games.record, '$.members')
                WHERE json_extract(value, '$.user') = json_extract(chair.value, '$.user')
            ), iif(
                json_extract(chair.value, '$.computer') IS NULL, 'a former member', 'the computer'
            )) AS name
        FROM games CROSS JOIN steps ON game = games.id
            AND number = json_extract(games.record, '$.head'),
            json_each(games.record, '$.chairs') AS chair
        WHERE status = 'over'
    )
    INSERT INTO results (game, guild, title, user, name, side, outcome)
    SELECT game, guild, title, user, name, group_concat(side, ' and '), CASE
        WHEN count(*) = sides OR (NOT winners AND condition = 'ended-by-gm') THEN 'none'
        WHEN max(won) THEN 'won'
        WHEN winners OR condition IN ('resignation', 'forfeit') THEN 'lost'
        ELSE 'drew' END
    FROM seated GROUP BY game, user, name ORDER BY ended, game;

    CREATE TABLE leagues (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        guild INTEGER NOT NULL,
        channel INTEGER NOT NULL,
        due INTEGER NOT NULL,
        record TEXT NOT NULL,
        scenario TEXT NOT NULL
    );
    CREATE INDEX leagues_by_channel ON leagues (channel);
    CREATE INDEX leagues_due ON leagues (id) WHERE due;

    CREATE TABLE league_members (
        user INTEGER NOT NULL,
        league INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
        PRIMARY KEY (user, league)
    ) WITHOUT ROWID;
    CREATE INDEX league_members_by_league ON league_members (league);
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
