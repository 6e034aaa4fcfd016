"""Our own silhouettes, as outlines on a square of 100. An outline after `-` is cut away."""

from rules.ancients.model.troops import Emblem, Troop

_HORSE = (
    "M30 96 C30 78 44 70 48 54 C42 56 36 58 30 62 C26 70 16 70 10 62 C8 58 10 54 13 50 "
    "C20 40 26 28 36 20 L36 4 L48 15 C74 14 90 44 88 96 Z"
)
_HORSE_EYE = "-M32 35 Q35 28 42 30 Q40 37 32 35 Z"
_MANE = "-M55 23 C72 32 79 56 78 90 L74 90 C74 58 68 36 55 23 Z"


def disc(x: float, y: float, r: float) -> str:
    k = r * 0.552
    return (
        f"M{x - r} {y} C{x - r} {y - k} {x - k} {y - r} {x} {y - r} "
        f"C{x + k} {y - r} {x + r} {y - k} {x + r} {y} "
        f"C{x + r} {y + k} {x + k} {y + r} {x} {y + r} "
        f"C{x - k} {y + r} {x - r} {y + k} {x - r} {y} Z"
    )


def rod(x: float, y: float, to_x: float, to_y: float, width: float, head: float = 0) -> str:
    """A shaft, ending in a leaf-shaped point `head` long."""
    length = ((to_x - x) ** 2 + (to_y - y) ** 2) ** 0.5
    dx, dy = (to_x - x) / length, (to_y - y) / length
    half, neck = width / 2, length - head
    side = [(0, half), (neck, half), (neck + head * 0.25, max(half, head * 0.3))]
    outline = [*side, (length, 0), *((along, -out) for along, out in reversed(side))]
    return "M" + " L".join(f"{x + dx * a - dy * o} {y + dy * a + dx * o}" for a, o in outline)


HELMET = (
    "M12 24 C24 -4 76 -8 94 32 C100 48 98 70 96 86 C92 70 88 56 80 42 C68 20 44 16 26 32 Z",
    (
        "M20 56 C20 36 34 27 50 27 C68 27 78 42 77 58 C76 68 76 76 82 86 C72 88 62 84 56 76 "
        "C50 86 34 96 14 100 C18 88 22 78 25 66 L15 74 Z"
    ),
    "-M21 58 C30 50 40 51 48 57 C40 63 32 64 27 66 L21 86 L18 76 Z",
)
SPEAR_AND_SHIELD = (
    rod(4, 98, 98, 0, 7, 30),
    "-" + disc(46, 54, 40),
    disc(46, 54, 36),
    "-" + disc(46, 54, 28),
    disc(46, 54, 24),
    "-" + disc(46, 54, 8),
)
CRESCENT_SHIELD = (
    rod(50, 70, 50, -2, 7, 32),
    "M14 26 C-8 56 14 96 50 96 C86 96 108 56 86 26 C84 46 70 56 50 56 C30 56 16 46 14 26 Z",
    *("-" + disc(x, y, 5) for x, y in ((24, 66), (50, 77), (76, 66))),
)
JAVELINS = (rod(50, 98, 50, 0, 7, 30), rod(74, 96, 10, 10, 7, 30), rod(26, 96, 90, 10, 7, 30))
BOW = (
    "M24 0 C34 14 70 10 70 50 C70 90 34 86 24 100 L20 94 C30 80 59 80 59 50 C59 20 30 20 20 6 Z",
    rod(26, 8, 26, 92, 4),
    rod(6, 50, 104, 50, 6, 27),
    "M0 39 L12 39 L22 50 L12 61 L0 61 L8 50 Z",
)
SLING = (
    rod(22, 8, 42, 76, 5),
    rod(22, 8, 86, 50, 5),
    disc(20, 10, 9),
    "M36 68 C46 104 104 84 86 46 L80 48 C86 74 54 88 42 68 Z",
    disc(62, 61, 15),
)
HORSE = (_HORSE, _HORSE_EYE)
HORSE_AND_LANCE = (rod(2, 98, 102, 2, 6, 26), _HORSE, _HORSE_EYE, _MANE)
ARMOURED_HORSE = (
    _HORSE,
    _HORSE_EYE,
    *("-" + rod(46 - drop / 2, 56 + drop, 92, 44 + drop * 1.2, 4) for drop in (0, 14, 28)),
)
WHEEL = (
    disc(50, 50, 48),
    "-" + disc(50, 50, 37),
    rod(50, 8, 50, 92, 7),
    rod(14, 29, 86, 71, 7),
    rod(14, 71, 86, 29, 7),
    disc(50, 50, 13),
    "-" + disc(50, 50, 5),
)
STAR = ("M50 2 L62 36 L98 37 L70 59 L80 94 L50 74 L20 94 L30 59 L2 37 L38 36 Z",)
BANNER = (rod(20, 100, 20, 0, 8), "M24 8 L96 8 L76 34 L96 60 L24 60 Z")
SWORDS = (
    rod(12, 90, 96, 4, 11, 20),
    rod(88, 90, 4, 4, 11, 20),
    rod(12, 62, 40, 90, 8),
    rod(88, 62, 60, 90, 8),
)
CROSS = (rod(10, 10, 94, 94, 20), rod(90, 10, 6, 94, 20))

CLASSES = {
    "light": (disc(50, 50, 47),),
    "medium": ("M50 0 L104 94 L-4 94 Z",),
    "heavy": ("M7 7 L93 7 L93 93 L7 93 Z",),
}

_UNITS = {
    Emblem.JAVELINS: JAVELINS,
    Emblem.BOW: BOW,
    Emblem.SLING: SLING,
    Emblem.CRESCENT: CRESCENT_SHIELD,
    Emblem.SPEAR: SPEAR_AND_SHIELD,
    Emblem.HELMET: HELMET,
    Emblem.HORSE: HORSE,
    Emblem.HORSE_AND_LANCE: HORSE_AND_LANCE,
    Emblem.ARMOURED_HORSE: ARMOURED_HORSE,
    Emblem.WHEEL: WHEEL,
}


def of_troop(troop: Troop) -> tuple[str, ...]:
    return _UNITS.get(troop.emblem, HORSE if troop.mounted else SPEAR_AND_SHIELD)
