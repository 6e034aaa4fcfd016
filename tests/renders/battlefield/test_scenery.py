from PIL import Image

from renders.battlefield import landscape, scenery
from rules.ancients.model.hexes import HEXES
from rules.ancients.model.terrain import Terrain, Tile


def test_dozens_of_battlefields_are_each_painted_once_and_no_more_are_kept(monkeypatch):
    painted, ruled = [], []

    def paint(terrain):
        painted.append(terrain)
        return Image.new("RGB", (16, 16), (len(painted), 0, 0))

    monkeypatch.setattr(landscape, "paint", paint)
    monkeypatch.setattr(scenery, "_rule_grid", lambda image, terrain: ruled.append(terrain))
    # No other test has sea and a ford in these hexes, so none is given these blank fields.
    fields = [{"A1": Tile(Terrain.FORD), at: Tile(Terrain.SEA)} for at in HEXES[1:]]

    first = [scenery.field(tiles).tobytes() for tiles in fields[:48]]
    assert [scenery.field(tiles).tobytes() for tiles in fields[:48]] == first
    assert len(painted) == len(ruled) == 48

    scenery.field(fields[0] | {"E5": Tile(Terrain.CAMP)})
    assert len(painted) == 48

    for tiles in fields[48 : scenery.FIELDS_KEPT + 2]:
        scenery.field(tiles)
    before = len(painted)
    scenery.field(fields[1])
    assert len(painted) == before + 1
