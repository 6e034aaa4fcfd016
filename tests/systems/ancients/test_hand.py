from tests.systems.ancients.battles import THERMOPYLAE, UNITS, own_view, position


def test_a_hand_says_what_each_card_could_order():
    view = own_view(
        THERMOPYLAE, position("two-left", "heavy-troops", "mounted-charge", units=UNITS)
    )
    _, heavy, mounted, left = THERMOPYLAE.hand(view).splitlines()
    assert heavy == "- **Order Heavy Troops.** Order up to 5 heavy units. *Orders 1 piece*: D8."
    assert mounted.endswith("*Now only any 1 unit*: D8.")
    assert left.endswith("in your left section. *Orders nobody now*.")
