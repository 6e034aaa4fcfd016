from PIL import Image

from renders.battlefield import landscape, scenery
from renders.battlefield.camera import whole_field
from rules.ancients.model.hexes import HEXES
from rules.ancients.model.terrain import Terrain, Tile


def test_dozens_of_battlefields_are_each_painted_once_whatever_camps_they_have(monkeypatch):
    painted = []

    def paint(terrain):
        painted.append(terrain)
        return Image.new("RGB", (16, 16), (5 * len(painted), 0, 0))

    def ground(tiles):
        return scenery.ground(tiles, whole_field(17, 223)).tobytes()

    monkeypatch.setattr(landscape, "paint", paint)
    monkeypatch.setattr(scenery, "_rule_grid", lambda image, terrain: None)
    # No other test has sea and a ford in these hexes, so none is given these blank fields.
    fields = [{"A1": Tile(Terrain.FORD), at: Tile(Terrain.SEA)} for at in HEXES[1:49]]

    first = list(map(ground, fields))
    assert list(map(ground, fields)) == first
    assert ground(fields[0] | {"E5": Tile(Terrain.CAMP)}) != first[0]
    assert len(painted) == 48
