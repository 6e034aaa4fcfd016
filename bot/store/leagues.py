"""Leagues. No score is kept here: a table is worked out from its games' results."""

from pydantic import Field

from bot.store.database import Database, write_rows
from bot.store.records import Record, Status


class Person(Record):
    user: int | None
    name: str
    withdrawn: bool = False


class Fixture(Record):
    players: tuple[int, int]
    """Their places in `League.players`, in the order of the scenario's sides."""
    thread: int | None = None
    game: int | None = None


class League(Record):
    id: int = 0
    key: str
    """Sets its message nonces apart from every other's."""
    server: int
    channel: int
    name: str
    title: str
    side: str
    """Its scenario's title, and first side."""
    opened: float
    status: Status = Status.LOBBY
    stopped: bool = False
    """It was ended early, and starts no more games."""
    organiser: Person
    gm: Person
    both_sides: bool = False
    settings: dict[str, str] = Field(default_factory=dict)
    players: list[Person] = Field(default_factory=list)
    fixtures: list[Fixture] = Field(default_factory=list)
    """In the order in which they are played."""
    may_pin: bool = False
    posts: int = 0
    message: int | None = None
    shown: str = ""
    """A digest of what that message says."""
    trouble: str = ""
    """Why its next game cannot begin, in Markdown."""
    champions: list[int] | None = None
    """The places of those last announced."""

    @property
    def people(self) -> list[Person]:
        return [self.organiser, self.gm, *self.players]

    def player(self, user: int) -> Person | None:
        return next((player for player in self.players if player.user == user), None)

    def is_playing(self, user: int) -> bool:
        player = self.player(user)
        return player is not None and not player.withdrawn and self.status != Status.OVER


class Leagues:
    """A league is `due` from any change to it or to a result, until all that follows is done."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, league: League, scenario: str) -> None:
        async with self._database.transaction() as db:
            [(league.id,)] = await db.execute_fetchall(
                "INSERT INTO leagues VALUES (NULL, ?, ?, 1, ?, ?) RETURNING id",
                (league.server, league.channel, league.model_dump_json(), scenario),
            )
        await self.save(league)

    async def save(self, league: League, due: bool = False) -> None:
        users = {person.user for person in league.people} - {None}
        async with self._database.transaction() as db:
            await db.execute(
                "UPDATE leagues SET record = ?, due = due + ? WHERE id = ?",
                (league.model_dump_json(exclude_defaults=True), due, league.id),
            )
            await db.execute("DELETE FROM league_members WHERE league = ?", (league.id,))
            sql = "INSERT INTO league_members VALUES (?, ?)"
            await write_rows(db, sql, [(user, league.id) for user in users])

    async def by_id(self, league: int) -> League | None:
        return next(iter(await self._leagues("id = ?", league)), None)

    async def in_channel(self, channel: int) -> League | None:
        """The latest."""
        return next(
            iter(await self._leagues("channel = ? ORDER BY id DESC LIMIT 1", channel)), None
        )

    async def of_user(self, user: int) -> list[League]:
        return await self._leagues("id IN (SELECT league FROM league_members WHERE user = ?)", user)

    async def scenario(self, league: int) -> str:
        [(text,)] = await self._database.read("SELECT scenario FROM leagues WHERE id = ?", league)
        return str(text)

    async def due(self) -> dict[int, int]:
        """Each with a count of its changes, for `settle`."""
        return dict(await self._database.read("SELECT id, due FROM leagues WHERE due"))

    async def settle(self, league: int, changes: int) -> None:
        """It stays due if it has changed again since they were counted."""
        async with self._database.transaction() as db:
            sql = "UPDATE leagues SET due = 0 WHERE id = ? AND due = ?"
            await db.execute(sql, (league, changes))

    async def clear(self, server: int) -> None:
        async with self._database.transaction() as db:
            await db.execute("DELETE FROM leagues WHERE guild = ?", (server,))

    async def _leagues(self, where: str, *values: object) -> list[League]:
        rows = await self._database.read(f"SELECT id, record FROM leagues WHERE {where}", *values)
        return [League.model_validate_json(r).model_copy(update={"id": id_}) for id_, r in rows]
