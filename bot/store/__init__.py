"""SQLite: the schema, its migrations and all SQL."""

from pathlib import Path

from bot.store.connections import Connections
from bot.store.database import Database
from bot.store.games import Games
from bot.store.leagues import Leagues
from bot.store.libraries import Libraries
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.results import Results
from bot.store.servers import Servers
from bot.store.uptime import Uptime


class Store:
    """Everything that Keryx keeps, in one file."""

    def __init__(self, path: Path) -> None:
        self.database = Database(path)
        self.games = Games(self.database)
        self.results = Results(self.database)
        self.leagues = Leagues(self.database)
        self.libraries = Libraries(self.database)
        self.outbox = Outbox(self.database)
        self.people = People(self.database)
        self.servers = Servers(self.database)
        self.connections = Connections(self.database)
        self.uptime = Uptime(self.database)
