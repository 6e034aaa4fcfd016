"""A GM who uses every power that he has, and players who change their minds."""

from contextlib import suppress

from bot.table.gm import desk, overrule, rewind
from bot.table.play import moves
from bot.table.upkeep import resealing
from rules.core import Edit, Refusal


async def fix_dice(game, random):
    await game.ask(game.gm, desk.fix_next, random.choice(["3", "2 5 1"]), "real dice")


async def undo(game, random):
    for _ in range(12):
        if may := (await game.look()).head.step.undo:
            await game.ask(await game.player(may[0]), moves.undo)
            return
        await game.play(random, most=1)


async def edit(game, random):
    sitting = await game.look()
    rules, state = sitting.game, sitting.state
    for _ in range(30):
        field = random.choice(rules.edit_fields).key
        target = random.choice(rules.edit_targets(state, field))
        value = random.choice(rules.edit_values(state, field, target) or ["none"])
        with suppress(Refusal):
            wanted = Edit(field, target, value, random.random() < 0.5)
            await game.ask(game.gm, desk.set_field, wanted, "a slip")
            return


async def amend(game, random):
    sitting = await game.look()
    rule = random.choice(sitting.game.house_rules)
    now = sitting.table.settings.get(rule.key, rule.default)
    other = next(choice for choice in rule.choices if choice != now)
    await game.ask(game.gm, desk.change_setting, rule.key, other, "agreed")


async def overrule_a_roll(game, random):
    if rolls := [roll for roll in await game.rolls() if not roll.secret][-12:]:
        await change_first_die(game, random.choice(rolls))


async def change_first_die(game, roll):
    faces = " ".join(map(str, (roll.faces[0] % roll.sides + 1, *roll.faces[1:])))
    return await game.confirm(overrule.preview, str(roll.number), faces, None, "a cocked die")


async def act(game, random):
    sitting = await game.look()
    if not sitting.decision().secret:
        await game.ask(game.gm, desk.act, str(sitting.game.default_action(sitting.state)), "away")


async def go_back(game, random):
    points = await rewind.destinations(game.referee, await game.look())
    await game.confirm(rewind.preview, random.choice(points[:5]).value, "too hasty")


async def pause(game, random):
    await game.ask(game.gm, desk.pause, "lunch")
    await game.ask(game.gm, desk.resume, "")


async def reopen(game, random):
    await game.ask(game.gm, desk.end, None, "by mistake")
    await game.confirm(rewind.preview, None, "play on")


async def swap_a_seat(game, random):
    """Give the first side to the second side's player and back, which exposes any hands."""
    first, second, *_ = (await game.table()).chairs
    for chair in second, first:
        player = await game.player(chair.seat)
        await game.ask(game.gm, desk.seat, first.seat, (player.user, player.name), None, "")


async def restore(game, random):
    async def reseal(referee, caller):
        async with referee.sitting(caller) as sitting:
            resealing._reseal(sitting, random.getrandbits(32))

    await game.ask(game.gm, reseal)


EVERYTHING = (
    fix_dice, undo, edit, amend, overrule_a_roll, act, go_back, swap_a_seat, overrule_a_roll,
    pause, restore, overrule_a_roll, go_back, reopen, edit, overrule_a_roll,
)  # fmt: skip


async def meddle(game, random, deeds=EVERYTHING):
    """Play a little between deeds, for as long as the game lasts."""
    await game.play(random, most=2, skilled=True)
    for deed in deeds:
        game.hall.now += 60
        await game.play(random, most=1, skilled=True)
        if await game.over():
            return
        await deed(game, random)
