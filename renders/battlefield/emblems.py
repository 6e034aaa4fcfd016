"""Our own silhouettes, as outlines on a square of 100. An outline after `-` is cut away."""

from rules.ancients.model.troops import Emblem

Outlines = tuple[str, ...]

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
HOPLITE = (
    rod(12, 102, 12, -4, 7, 26),
    rod(50, 66, 34, 102, 12),
    rod(62, 66, 82, 102, 12),
    disc(54, 19, 13),
    "M38 6 C48 -12 84 -8 84 30 C76 12 60 -2 38 6 Z",
    "-" + disc(55, 57, 32),
    disc(55, 57, 28),
    "-" + disc(55, 57, 6),
)
LAMBDA = ("M39 0 L61 0 L100 98 L74 98 L50 33 L26 98 L0 98 Z",)
AXE = (
    rod(50, 102, 50, 0, 10),
    "M50 26 Q28 24 14 2 Q-14 36 14 70 Q28 48 50 46 Q72 48 86 70 Q114 36 86 2 Q72 24 50 26 Z",
)
CATAPULT = (
    "M-2 66 L102 66 L102 80 L-2 80 Z",
    rod(20, 70, 20, 30, 12),
    rod(30, 70, 78, 24, 11),
    "M60 16 L104 16 C102 42 66 42 60 16 Z",
    disc(82, 5, 11),
    *(part for x in (20, 80) for part in ("-" + disc(x, 84, 20), disc(x, 84, 16))),
)
HORSE_AND_BOW = (
    (
        "M58 96 C58 80 68 72 71 58 C66 60 62 62 58 65 C55 71 47 71 43 64 C41 61 43 58 45 55 "
        "C51 46 55 36 62 29 L62 14 L72 24 C94 24 106 50 104 96 Z"
    ),
    "-M60 42 Q62 36 68 38 Q66 44 60 42 Z",
    "M32 -2 C-16 22 -16 78 32 102 L32 92 C0 72 0 28 32 8 Z",
    rod(31, 2, 31, 98, 5),
)
ELEPHANT = (
    (
        "M8 34 C8 12 30 6 42 16 C60 6 100 8 102 46 L100 92 L80 92 L78 68 L60 68 L58 92 L38 92 "
        "L36 58 C30 58 24 54 22 50 C18 62 20 74 26 84 L14 92 C0 76 2 52 8 34 Z"
    ),
    "-M42 18 C60 28 56 52 38 56 L38 51 C50 46 52 30 40 22 Z",
    "-" + disc(23, 31, 4),
    "M16 48 C8 58 0 58 -9 52 C-4 66 12 66 22 56 Z",
)
CLUB = (
    "M6 86 L54 14 C70 -10 110 22 88 44 L16 96 Z",
    disc(11, 91, 10),
    *(disc(x, y, 8) for x, y in ((52, 18), (39, 38), (84, 48), (63, 62), (74, 3), (97, 24))),
)
OWL = (
    (
        "M12 0 L34 10 L66 10 L88 0 C96 24 92 40 88 48 C92 72 76 88 66 90 L72 100 L28 100 L34 90 "
        "C24 88 8 72 12 48 C8 40 4 24 12 0 Z"
    ),
    *(part for x in (33, 67) for part in ("-" + disc(x, 33, 15), disc(x, 33, 6))),
    "-M43 48 L57 48 L50 64 Z",
)
TRIDENT = (
    rod(50, 102, 50, -2, 12, 28),
    rod(14, 46, 14, 4, 12, 26),
    rod(86, 46, 86, 4, 12, 26),
    "M8 44 C8 82 92 82 92 44 L80 44 C80 66 20 66 20 44 Z",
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

DEVICES = {
    Emblem.JAVELINS: JAVELINS,
    Emblem.BOW: BOW,
    Emblem.SLING: SLING,
    Emblem.CRESCENT: CRESCENT_SHIELD,
    Emblem.SPEAR: SPEAR_AND_SHIELD,
    Emblem.HELMET: HELMET,
    Emblem.AXE: AXE,
    Emblem.HOPLON: HOPLITE,
    Emblem.LAMBDA: LAMBDA,
    Emblem.CATAPULT: CATAPULT,
    Emblem.HORSE: HORSE,
    Emblem.HORSE_AND_BOW: HORSE_AND_BOW,
    Emblem.HORSE_AND_LANCE: HORSE_AND_LANCE,
    Emblem.ARMOURED_HORSE: ARMOURED_HORSE,
    Emblem.WHEEL: WHEEL,
    Emblem.ELEPHANT: ELEPHANT,
    Emblem.CLUB: CLUB,
    Emblem.OWL: OWL,
    Emblem.TRIDENT: TRIDENT,
}
