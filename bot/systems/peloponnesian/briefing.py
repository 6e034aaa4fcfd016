"""What a newcomer reads first, and the pages of the rules that come from a scenario file."""

from bot.systems.peloponnesian.advice.first_move import in_words, sensible
from bot.systems.peloponnesian.goals import added_aims, aims_of
from bot.systems.peloponnesian.revolt_tables import table_page
from bot.systems.peloponnesian.words import RATINGS_EXPLAINED, SCI_EXPLAINED, Words, talents
from bot.systems.words import paragraphs
from bot.table.wording import bullets, counted, joined, lines, one_line, sentences
from rules.core.names import listing
from rules.peloponnesian.combat.siege import PLUNDER
from rules.peloponnesian.model.scenario import NorthernStates, Reinforcement, Scenario
from rules.peloponnesian.operations.costs import LAND_COST, SHIP_COST
from rules.peloponnesian.view import WarView


def briefing(scenario: Scenario) -> str:
    return joined("\n\n", *paragraphs(scenario.briefing), _goals(Words(scenario)))


def _goals(words: Words) -> str:
    scenario = words.scenario
    surrender = "A side whose Bellicosity, its will to fight, falls to 0 surrenders."
    return lines(
        bullets(aims_of(words, seat.id) for seat in scenario.seats),
        sentences(
            surrender if scenario.surrender else "Bellicosity is a side's will to fight.",
            f"If nobody has won after {counted(scenario.turns, 'turn')}, everyone loses"
            + (f" to {words.safe(scenario.bystanders)}." if scenario.bystanders else "."),
        ),
        added_aims(words),
    )


def primer(opening: WarView) -> str:
    words = Words(opening.scenario)
    free = [power.adjective for power in opening.scenario.powers.values() if not power.land_cost]
    prices = f"{LAND_COST} talents a unit, {SHIP_COST} a ship"
    prices += f"; {listing(map(words.safe, free))} citizens march free" if free else ""
    operate = (
        "**Operate.** Sides take turns. Tap **Play**, pick an objective, muster troops"
        f" ({prices}) and confirm. Each leader and unit marches once a turn, as far as you like."
        " Enemies nearby may intercept. Operate again, or pass for the turn."
    )
    fight = (
        "**Fight.** When all have passed, enemies within reach give battle: a die each, plus"
        " tactics and 1 for each extra hoplite. An open town falls to whoever stands in it. A"
        " fortress needs a siege: a die plus tactics, 4 or more, for"
        f" {talents(PLUNDER)} of plunder."
    )
    go_home = (
        "**Go home.** Most armies leave one unit to hold their conquest. Each space then pays"
        f" {talents(opening.scenario.revenue)}."
    )
    moves = filter(None, (sensible(opening, power) for power in opening.scenario.powers))
    firsts = (f"{words.side(move.power)}: {in_words(opening, move)}." for move in moves)
    return lines(
        "**How to play**",
        *(f"{index}. {step}" for index, step in enumerate((operate, fight, go_home), 1)),
        f"Wins raise your SCI, and defeats lower it. {SCI_EXPLAINED}",
        "**A sensible first move.** If your panel warns that your home is in danger, see to that."
        " Otherwise keep it guarded, and take something that is not. As the war opens:",
        bullets(firsts),
        "-# The panel shows the odds before you confirm. `/status` shows how near each side is.",
    )


def scenario_pages(scenario: Scenario) -> dict[str, str]:
    words = Words(scenario)
    pages = {"How to win": _goals(words), "The leaders": _leaders(words)}
    if entries := scenario.reinforcements.values():
        pages["Reinforcements"] = bullets(_reinforcement(words, entry) for entry in entries)
    if north := scenario.northern_states:
        pages[one_line(north.name)] = _north(words, north)
    for table in scenario.revolt_tables.values():
        pages[one_line(table.title)] = table_page(scenario, table)
    return pages


def _leaders(words: Words) -> str:
    text = [RATINGS_EXPLAINED]
    for power, leaders in words.scenario.leaders_of.items():
        text.append(f"**{words.side(power)}**")
        text += (
            f"- {words.leader(leader)} of {words.place(words.scenario.leaders[leader].city)}:"
            f" {words.ratings(leader)}"
            for leader in leaders
        )
    return lines(*text)


def _reinforcement(words: Words, entry: Reinforcement) -> str:
    after = f" once {words.leader(entry.after)} has come" if entry.after else ""
    port = f" His ships go to {words.place(entry.port)}." if entry.port else ""
    return (
        f"{words.subject(entry.power)} may summon **{words.leader(entry.leader)}**{after}, to"
        f" {words.place(entry.space)} with {words.troops(entry.power, entry.troops)}.{port} It"
        f" costs {entry.vp_cost} victory points, which decide nothing here."
    )


def _north(words: Words, north: NorthernStates) -> str:
    armies = (
        f"{words.troops(north.joins, t)} at {words.place(s)}" for s, t in north.forces.items()
    )
    return lines(
        f"They are neutral until they join {words.northern_call(north)}. They bring:",
        bullets((words.places(north.spaces), talents(north.talents), *armies)),
        f"At the end of each turn after that, they leave for good on a die of {north.leaves_on} or"
        f" more. {words.subject(north.joins)} then disbands"
        f" {words.troops(north.joins, north.withdraws)}, and keeps the money.",
    )
