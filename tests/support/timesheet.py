"""An account of each player's time, kept from outside the bot: from the channel and the world.

It shares no code with the turn clock, and works by the minute. Where the rule leaves room, as when
an outage is dated in the player's favour, it keeps both the least and the most that he may owe.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from zoneinfo import ZoneInfo

MINUTE = 60


@dataclass
class Hours:
    zone: str = "UTC"
    quiet: tuple | None = None
    """From and until, in whole hours."""
    away_until: float = 0

    def awake(self, moment):
        hour = datetime.fromtimestamp(moment, ZoneInfo(self.zone)).hour
        dusk, dawn = self.quiet or (0, 0)
        return moment >= self.away_until and (hour - dusk) % 24 >= (dawn - dusk) % 24


@dataclass
class Move:
    """One person's account for one move."""

    hours: Hours = field(default_factory=Hours)
    allowed: int = 0
    least: int = 0
    most: int = 0
    deadlines: list = field(default_factory=list)
    was_warned: bool = False
    changed_hours: bool = False
    ran_out: bool = False


class Timesheet:
    def __init__(self):
        self.hours = defaultdict(Hours)
        self.moves = defaultdict(Move)
        self.earned = set()
        """Those for whom play has gone on since they last had the move."""
        self.mover = self.setting = None
        self.may_know = self.surely_knows = False
        self.seen = Counter()

    @property
    def move(self):
        return self.moves[self.mover]

    def follow(self, mover, setting, played_on_for, went_back):
        """Take in a change to the game."""
        self.earned = set() if went_back else self.earned | played_on_for
        if mover != self.mover or mover in self.earned or setting is None:
            self.may_know = self.surely_knows = False
        if mover in self.earned:
            self.earned.remove(mover)
            self.moves[mover] = Move()
        elif went_back and self.moves[mover].most:
            self.seen["went back to a used clock"] += 1
        self.mover, self.setting = mover, setting
        if mover and setting:
            move, his = self.move, self.hours[mover]
            move.allowed = max(move.allowed, setting)
            kept = move.hours if move.hours.quiet else his
            move.hours = Hours(kept.zone, kept.quiet, max(move.hours.away_until, his.away_until))

    def tell(self):
        self.may_know = self.surely_knows = True

    def read(self, user, text):
        """Take in a call that was shown to a player."""
        move = self.moves[user]
        for shown in map(int, re.findall(r"time runs out <(?:date|relative):(\d+)", text)):
            assert shown >= max(move.deadlines, default=0), "a shown deadline was cut short"
            move.deadlines.append(shown)
        move.was_warned |= "Time is short" in text

    def pass_minute(self, since, could_move):
        if self.mover and self.setting and could_move and self.move.hours.awake(since):
            self.move.most += MINUTE * self.may_know
            self.move.least += MINUTE * self.surely_knows

    def excuse(self, minutes):
        """The bot may date an outage this much too early."""
        if self.mover:
            self.move.least -= minutes * MINUTE

    def check(self, used):
        if not self.move.ran_out:
            assert used <= self.move.most, "charged for time in which he could not move"
            assert used >= self.move.least, "given time back"
            assert self.move.least < self.move.allowed + 2 * MINUTE, "his time never ran out"

    def run_out(self, now):
        move = self.move
        assert not move.ran_out
        assert move.most >= move.allowed
        assert now >= max(move.deadlines), "out of time before a deadline that he was shown"
        assert move.was_warned or move.changed_hours
        move.ran_out = True
        self.seen["ran out"] += 1
