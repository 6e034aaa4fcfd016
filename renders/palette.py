"""The colours that all the pictures share, after black-figure pottery."""

Colour = tuple[int, int, int]

INK: Colour = (43, 30, 25)
FADED_INK: Colour = (112, 86, 62)
PARCHMENT: Colour = (250, 243, 224)
RULE: Colour = (214, 195, 158)
WHITE: Colour = (255, 255, 255)
CLAY: Colour = (208, 138, 70)
GOLD: Colour = (255, 208, 84)
SEA: Colour = (27, 74, 98)

RED: Colour = (174, 32, 34)
BLUE: Colour = (26, 82, 164)
OCHRE: Colour = (166, 108, 0)
GREEN: Colour = (28, 116, 74)
PURPLE: Colour = (110, 52, 146)


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with `share` of `other` stirred in."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue
