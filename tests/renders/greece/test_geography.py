import math
from itertools import combinations

from renders.greece.art.lines import arrowhead, course
from renders.greece.art.names import name_size
from renders.greece.geography import geography, site
from renders.greece.scenes.placing import Ground, nearest, within
from renders.sprites import overlap
from scenarios.peloponnesian.board import greece

BOARD = greece()
FRAME = (30, 0, 1970, 2334)


def town(space):
    x, y = site(space).at
    return x - 17, y - 17, x + 17, y + 17


def ground(window=FRAME):
    room = Ground(FRAME, window)
    room.furnish(tuple(BOARD.spaces), BOARD.links)
    return room


def test_every_space_is_prepared_with_room_for_its_name():
    assert geography().sites.keys() == BOARD.spaces.keys()
    for space in BOARD.spaces:
        left, _, right, _ = site(space).name_box
        assert abs(right - left - name_size(space, BOARD.name(space))[0]) <= 8


def test_every_link_joins_its_spaces_inside_the_frame_and_touches_no_other():
    assert len(geography().roads) == 2 * len(BOARD.links)
    for a, b, _ in BOARD.links:
        road = geography().roads[a, b]
        assert (road[0], road[-1]) == (site(a).at, site(b).at)
        assert all(within(point, FRAME) for point in road)
        others = [site(space).at for space in BOARD.spaces if space not in (a, b)]
        assert min(math.dist(point, other) for point in road for other in others) > 26, (a, b)


def test_no_name_covers_a_space_or_another_name():
    boxes = [box for space in BOARD.spaces for box in (town(space), site(space).name_box)]
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]


def test_every_name_is_nearest_to_its_own_space():
    for space in BOARD.spaces:
        box = site(space).name_box
        gaps = {s: math.dist(site(s).at, nearest(site(s).at, box)) for s in BOARD.spaces}
        assert min(gaps, key=gaps.get) == space


def test_stacks_crowded_round_the_isthmus_cover_no_space_and_no_other_stack():
    room = ground()
    room.letter(list(BOARD.spaces))
    taken = [town(space) for space in BOARD.spaces]
    for space in "corinth", "corinth", "megara", "pegae", "thebes", "plataea", "athens", "nemea":
        box = room.find(site(space).at, (140, 69)).box
        room.claim(site(space).at, box)
        assert not any(overlap(box, other) for other in taken), space
        taken.append(box)


def test_a_small_stack_finds_room_at_any_space_without_touching_a_name():
    for space in BOARD.spaces:
        room = ground()
        names = room.letter(list(BOARD.spaces)).values()
        box = room.find(site(space).at, (60, 42)).box
        assert not any(overlap(box, name) for name in names), space


def test_a_name_cut_by_the_frame_moves_inside_it():
    x, y = site("sparta").at
    for window in (x - 300, y - 300, x + 30, y + 300), (x - 30, y - 300, x + 300, y + 300):
        box = ground(window).letter(["sparta"])["sparta"]
        assert within(box[:2], window)
        assert within(box[2:], window)


def test_a_name_makes_way_for_an_arrowhead():
    covered = [
        (origin, space)
        for origin, space in geography().roads
        if within(arrowhead(origin, space), site(space).name_box)
    ]
    assert covered
    for origin, space in covered:
        room, head = ground(), arrowhead(origin, space)
        room.follow(course(origin, space), head)
        assert not within(head, room.letter([space])[space])
