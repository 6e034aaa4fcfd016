"""Drawing ahead, so that no player waits for the art to be loaded."""

from renders.greece.art.sides import looks
from renders.greece.geography import HEIGHT, WIDTH, relief
from renders.greece.scenes import land, theatre
from renders.greece.scenes.canvas import Window
from renders.greece.scenes.framing import MIDDLING, SCALES
from renders.greece.segment import draw_segment
from renders.greece.whole import draw_map
from rules.peloponnesian.view import WarView


def warm_up(view: WarView) -> None:
    """Prepare what the pictures of this war share. Its opening position is the best to give."""
    land.prepare_frontiers()
    draw_map(view)
    draw_segment(view, (), view)
    relief(theatre.SMALL)
    held = land.holders(view.spaces.values(), looks(view.scenario))
    for scale in SCALES[1:]:
        whole = Window((0, 0, round(WIDTH * scale), round(HEIGHT * scale)), scale)
        land.paint_land(whole, held, view.board.links if scale >= MIDDLING else ())
