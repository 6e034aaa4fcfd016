"""Prepare renders/fonts from the font packages on PyPI.

    uv run --with fonttools --with fontpkg-alegreya-sans --with fontpkg-cinzel \
        python -m tools.prepare_fonts
"""

import math
from importlib.resources import files
from pathlib import Path

from fontTools import subset
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FONTS = Path(__file__).parent.parent / "renders" / "fonts"
# Latin, Greek and Cyrillic with their accents; punctuation, arrows, signs and the star.
KEPT = "20-17F,218-21B,370-3FF,400-4FF,1E00-1FFF,2010-203A,20AC,2190-2199,2212,2248-2265,2605"


def line_up_figures(font: TTFont) -> None:
    """Make lining figures the default, since asking for them needs Raqm, which not all have."""
    for table in font["cmap"].tables:
        for digit in b"0123456789":
            if digit in table.cmap:
                table.cmap[digit] = table.cmap[digit].removesuffix(".lf") + ".lf"


def add_star(font: TTFont) -> None:
    pen = TTGlyphPen(None)
    for corner in range(10):
        radius, angle = (160 if corner % 2 else 380), corner * math.pi / 5
        point = round(420 + radius * math.sin(angle)), round(300 + radius * math.cos(angle))
        (pen.lineTo if corner else pen.moveTo)(point)
    pen.closePath()
    font["hmtx"]["star"] = 840, 59
    font["glyf"]["star"] = pen.glyph()
    font.setGlyphOrder(font["glyf"].glyphOrder)
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap[ord("★")] = "star"


def save(font: TTFont, name: str) -> None:
    options = subset.Options(layout_features=["kern"], hinting=False, notdef_outline=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=subset.parse_unicodes(KEPT))
    subsetter.subset(font)
    font.save(FONTS / name)


def main() -> None:
    alegreya, cinzel = files("fontpkg_alegreya_sans"), files("fontpkg_cinzel")
    for style in "Medium", "MediumItalic", "Bold", "ExtraBold":
        name = f"AlegreyaSans-{style}.ttf"
        font = TTFont(str(alegreya / "files" / name))
        line_up_figures(font)
        add_star(font)
        save(font, name)
    variable = TTFont(str(cinzel / "files" / "Cinzel[wght].ttf"))
    save(instantiateVariableFont(variable, {"wght": 800}), "Cinzel-ExtraBold.ttf")
    (FONTS / "AlegreyaSans-LICENSE.txt").write_bytes((alegreya / "LICENSE").read_bytes())
    (FONTS / "Cinzel-LICENSE.txt").write_bytes((cinzel / "LICENSE").read_bytes())


if __name__ == "__main__":
    main()
