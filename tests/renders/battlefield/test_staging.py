"""Nothing hides blocks or names, in any turn or draft of some whole games."""

import re
from itertools import combinations, product

import pytest
from PIL import Image, ImageChops

from renders.battlefield import Guide, Numbered, drafts, news, segments, tags
from renders.battlefield.camera import PHONE_WIDTH, ZOOMS
from renders.battlefield.marks import marks_of
from renders.battlefield.room import Box
from renders.battlefield.staging import cover
from rules.ancients.model.hexes import HEXES
from tests.support.stories import in_channel
from tests.systems.ancients.battles import ODD, THERMOPYLAE, decisions_of, own_view, turns_of

both = pytest.mark.parametrize("system", [THERMOPYLAE, ODD], ids=["thermopylae", "odd"])


def staged(turn):
    marks = marks_of(turn.events)
    camera = segments.camera_for(turn.after, marks, news.of(turn.after, turn.events))
    return camera, segments.stage_for(turn.after, camera, marks)


def assert_clear(camera, stage):
    names = [box for _, box in (*stage.names.values(), *stage.leaders)]
    badges, blocks = ([box for _, box in placed] for placed in (stage.badges, stage.blocks))
    heads = [box for arrow in stage.arrows for box in cover(arrow)]
    pairs = *combinations([*names, *blocks], 2), *product([*badges, *heads], [*names, *blocks])
    assert not [pair for pair in pairs if Box.meets(*pair)]
    for box in *names, *badges:
        assert 0 <= box.left < box.right <= camera.width
        assert 0 <= box.top < box.bottom <= camera.height


def test_the_smallest_name_is_ten_pixels_on_a_phone():
    assert min(map(tags.text_size, ZOOMS)) * 350 / PHONE_WIDTH >= 10


@both
def test_a_turns_map_names_every_hex_of_its_story_and_hides_nothing(system):
    for turn in turns_of(system, 1):
        camera, stage = staged(turn)
        told = set(
            re.findall(r"\b[A-I]\d+\b", "".join(map(in_channel, system.narrate(turn))))
        ) & set(HEXES)
        assert told <= set(stage.names)
        assert_clear(camera, stage)


def test_shafts_pass_under_blocks_and_names():
    for turn in turns_of(THERMOPYLAE, 1)[:30]:
        camera, stage = staged(turn)
        image = Image.new("RGB", (camera.width, camera.height))
        stage.draw(image)
        for sprite, box in *stage.names.values(), *stage.blocks:
            solid = sprite.getchannel("A").point(lambda alpha: 255 * (alpha == 255))
            seen = ImageChops.difference(image.crop(box), sprite.convert("RGB")).convert("L")
            whole = min(box) >= 0 and box.right <= camera.width and box.bottom <= camera.height
            assert not whole or not ImageChops.multiply(seen, solid).getbbox()


@both
def test_a_draft_names_and_numbers_every_choice_and_hides_nothing(system):
    for state in decisions_of(system, (1,), each=8):
        view = own_view(system, state)
        places = [[arg for arg in action.args if arg in HEXES] for action in view.decision.actions]
        listed = list(filter(None, places))[:25]
        numbers = {at: n for n, at in enumerate(dict.fromkeys(h[:2][-1] for h in listed), 1)}
        choices = [Numbered(numbers[h[:2][-1]], h[:2][-1]) for h in listed]
        guide = Guide("Choose", ordered=[h[0] for h in listed if h[1:]], numbered=choices)
        camera = drafts.camera_for(guide)
        stage = drafts.stage_for(view, camera, guide)
        assert {at for hexes in listed for at in hexes[:2]} == set(stage.names)
        assert len(stage.badges) == len(numbers)
        assert not any(a.box.meets(b.box) for a, b in combinations(stage.badges, 2))
        assert_clear(camera, stage)
