"""What each face of a roll comes to, and the sum of them."""

from typing import NamedTuple

from rules.ancients.model.faces import FACES, HELMET_HITS, HITS, Reading
from rules.ancients.model.troops import Troop
from rules.core import Faces


class Scoring(NamedTuple):
    """How to read a roll."""

    meanings: tuple[Reading, ...]
    """One for each face of the die."""
    cancelled_swords: tuple[Reading, ...] = ()
    helmet_limit: int | None = None
    cancels_class: bool = False
    """The first class face that would hit does not (CC-ELE-3)."""
    tramples: int = 0
    """Swords that hit are rolled again, until there are this many hits (CC-ELE-2)."""

    def read(self, faces: Faces) -> tuple[Reading, ...]:
        cancelled = list(self.cancelled_swords)
        readings: list[Reading] = []
        for face in faces:
            reading = self.meanings[face - 1]
            if reading is Reading.SWORD_HIT and cancelled:
                reading = cancelled.pop(0)
            elif reading in HELMET_HITS and readings.count(reading) == self.helmet_limit:
                reading = Reading.HELMET_LIMIT
            elif reading is Reading.CLASS_HIT and self.cancels_class:
                reading = reading if Reading.HORSES_SHY in readings else Reading.HORSES_SHY
            readings.append(reading)
        return tuple(readings)

    def again(self, readings: tuple[Reading, ...]) -> "Handful | None":
        """The dice to roll again. A sword has scored, so none is left to cancel."""
        swords, wanted = readings.count(Reading.SWORD_HIT), self.tramples - tally(readings)[0]
        if not swords or wanted <= 0:
            return None
        return Handful(self._replace(cancelled_swords=(), tramples=wanted), swords, None)


class Handful(NamedTuple):
    """All that decides the chances of a roll's hits and flags."""

    scoring: Scoring
    dice: int
    save_on: int | None


AT_A_LEADER = Scoring((*[Reading.NOT_A_HELMET] * 5, Reading.LEADER_HIT))


_CLASS_FACES = {
    weight: tuple(Reading.CLASS_HIT if f is weight else Reading.WRONG_CLASS for f in FACES[:3])
    for weight in FACES[:3]
}


def class_faces(target: Troop) -> tuple[Reading, ...]:
    """The meanings of the first three faces."""
    return _CLASS_FACES[target.weight]


def tally(readings: tuple[Reading, ...]) -> tuple[int, int]:
    """The hits and the flags."""
    return sum(reading in HITS for reading in readings), readings.count(Reading.FLAG)
