"""Finding the passages of a manual that answer a question, by SQLite's full-text search."""

import math
import re
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.core.names import fold

_MOST_PASSAGES = 6
_MOST_PAGES = 3
_GOOD_ENOUGH = 0.7
"""A passage is shown if it answers this share of what the best one does."""

_FILLER = """a about affect after again against all allowed am an and any are as at be been before
by can cant could decide decided did difference do does doesnt doing dont exactly explain for from
game get gets give go goes got happen happens has have he help here his how i if in into is isnt it
its just know long many me mean meaning means much must my need needed not of on one or our please
possible rule rules s should show so t tell than that the their them then there these they this to
use used want was way we what whats when where which who why will with wont work worked working
works would you your condition conditions effect effects result results"""
# Each line: the players' words, and then the manuals'.
_OTHER_WORDS = """\
table chart list: list, two dice, table
revolt revolts rebel rebels rebellion rebellions uprising: rebellion, revolt, rebel
besiege besieging: siege
win winning winner victory goal goals: win, victory, goals
lose losing: lose, lost, loser, loss
fight fighting combat: battle, combat, fight
melee: close combat
move moves moving movement march marching: move, movement, march, activate
through: through, cross
share stack stacking: share, holds at most
friends friendly: friendly, friends
stats: type, armies
card cards: card, deck
money income gold pay cash: talents, revenue, treasury
cost costs price: cost, pay
shoot shooting ranged archers archery missile missiles: fire, missile, shot
navy fleet fleets boats triremes sail naval: ship, naval
general generals commander commanders: leader
die dies killed kill death dead: dies, killed, death
morale: bellicosity, flag
omens omen: auguries
zoc zoi: zoi, zones
los: sight
vp: vp, victory points
city cities town: space, city, fortress
soldiers troops men: sp, troops, unit
horse horses cavalry: cavalry, horse, mounted
heal: rally
woods trees: forest
reinforcements reinforcement reserves: reinforcements, reserve, summon, off the board
flank flanking flanked surrounded outflanking: outflanked
momentum pursuit pursue: advance
counterattack: counter attack, battle back
tie ties tied: draw, equal, tied
start starts begin begins: start, begin, first
far: range, distance, hexes
setup: set up
immortal: immortals
catapult catapults ballista artillery: war machine
pillage plunder: ravage, loot
take capture conquer: take, capture, conquest"""

_OTHER_PHRASES = {
    r"(game|war) (end|over)|end of the game|how many turns": "win",
    r"(ranged|missile) (combat|attacks?)": "fire",
    r"sequence of play|turn sequence|phases": "turn",
    r"(more|new) (troops|units|soldiers|men)|recruit": "reinforcements",
    r"(combat|battle) results? table|crt": "battle",
    r"how many cards": "hand",
    r"(goes|go|moves|plays) first": "turn order first",
}

_SKIPPED = frozenset(_FILLER.split())
_SYNONYMS = {
    word: line.partition(": ")[2].split(", ")
    for line in _OTHER_WORDS.splitlines()
    for word in line.partition(":")[0].split()
}
_ITEM = re.compile(r"^(?:```(?s:.*?)```|\S.*)(?:\n[ \t]+\S.*)*", re.MULTILINE)


class Passage(NamedTuple):
    title: str
    text: str


class Findings(NamedTuple):
    """Whole pages, if their titles fit the question, or else the best passages."""

    pages: Sequence[str]
    passages: Sequence[Passage]
    respelled: Mapping[str, str]
    unknown: Sequence[str]


def search(pages: Mapping[str, str], question: str) -> Findings:
    asked = fold(re.sub("['’]", "", question))
    for phrase, word in _OTHER_PHRASES.items():
        asked = re.sub(rf"\b(?:{phrase})\b", word, asked)
    words = [word for word in dict.fromkeys(asked.split()) if word not in _SKIPPED]
    with closing(sqlite3.connect(":memory:")) as database:
        index = _Index(database, pages)
        respelled = {
            word: near
            for word in words
            if not index.holding(_either(word)) and (near := index.nearest(word))
        }
        terms = {word: _either(respelled.get(word, word)) for word in words}
        known = [term for term in terms.values() if index.holding(term)]
        unknown = [word for word, term in terms.items() if term not in known]
        if not known:
            return Findings((), (), {}, unknown)
        titles = index.titled(known)
        return Findings(titles, () if titles else index.best(known), respelled, unknown)


def _either(word: str) -> str:
    """A query for a folded word, or any other that stands for it."""
    return "({})".format(" OR ".join(f'"{each}"' for each in (word, *_SYNONYMS.get(word, ()))))


class _Index:
    def __init__(self, database: sqlite3.Connection, pages: Mapping[str, str]) -> None:
        self._database = database
        items = {item: title for title, page in pages.items() for item in _ITEM.findall(page)}
        self._passages = [Passage(title, item) for item, title in items.items()]
        headings = {title: f"{title} table" if "```" in pages[title] else title for title in pages}
        database.execute("CREATE VIRTUAL TABLE manual USING fts5(title,bold,text,tokenize=porter)")
        database.executemany(
            "INSERT INTO manual(rowid, title, bold, text) VALUES (?, ?, ?, ?)",
            (
                (row, headings[title], " ".join(text.split("**")[1::2]), text)
                for row, (title, text) in enumerate(self._passages)
            ),
        )
        self._words = sorted({*re.findall("[a-z]{3,}", " ".join(pages.values()).lower())})

    def holding(self, query: str) -> list[int]:
        """The passages that match, the most to the point first."""
        ranked = "SELECT rowid FROM manual(?) ORDER BY bm25(manual, 2, 5, 1)"
        return [row for (row,) in self._database.execute(ranked, (query,))]

    def nearest(self, word: str) -> str | None:
        if len(word) < 5 or not word.isalpha():
            return None
        slips = 1 if len(word) < 8 else 2
        near = process.extractOne(word, self._words, scorer=OSA.distance, score_cutoff=slips)
        return near[0] if near else None

    def titled(self, terms: Sequence[str]) -> list[str]:
        rows = sorted(self.holding(f"title : ({' AND '.join(terms)})"))
        titles = list(dict.fromkeys(self._passages[row].title for row in rows))
        return titles if len(titles) <= _MOST_PAGES else []

    def best(self, terms: Sequence[str]) -> list[Passage]:
        """Those that hold the most of the question, with its rarer words counting for more."""
        scores = dict.fromkeys(self.holding(" OR ".join(terms)), 0.0)
        for rows in map(self.holding, terms):
            for row in rows:
                scores[row] += math.log(1 + len(self._passages) / len(rows))
        ranked = sorted(scores, key=lambda row: -scores[row])[:_MOST_PASSAGES]
        least = scores[ranked[0]] * _GOOD_ENOUGH
        return [self._passages[row] for row in ranked if scores[row] >= least]
