"""Drawing ahead, so that a battle's first map is as quick as the rest."""

from itertools import product

from renders.battlefield import insignia, scenery, tokens
from renders.battlefield.camera import ZOOMS, whole_field
from renders.battlefield.maps import draw_map
from renders.battlefield.segments import draw_segment
from rules.ancients.view import BattleView


def warm_up(view: BattleView) -> None:
    """Paint a battle's field and pieces at every size. It takes a second or two, once."""
    draw_map(view)
    draw_segment(view, ())
    kinds = {unit._replace(blocks=0) for unit in view.units.values()}
    for zoom in ZOOMS:
        scenery.ground(view.tiles, whole_field(zoom, 1))
        for unit, idle in product(kinds, (False, True)):
            home, troop = view.army(unit.seat).home, view.troop(unit)
            tokens.piece(home, insignia.of(view, unit), zoom, tokens.Rim.PLAIN, idle)
            for left in range(1, troop.blocks + 1):
                tokens.blocks(troop.weight, left, troop.blocks, zoom, idle)
