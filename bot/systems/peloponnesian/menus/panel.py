"""Each decision as a menu, with the likeliest answer the fewest taps away."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.systems.menus import (
    MOST_BUTTONS,
    MOST_PICKERS,
    MOST_TOGETHER,
    Numbers,
    in_number_order,
    offered,
    without_empty_pickers,
)
from bot.systems.peloponnesian.advice.first_move import first_move
from bot.systems.peloponnesian.advice.muster import advised, takes
from bot.systems.peloponnesian.advice.objectives import Targets, fresh_troops
from bot.systems.peloponnesian.goals import aims_of
from bot.systems.peloponnesian.menus.glimpse import first_offered
from bot.systems.peloponnesian.menus.labels import label, places
from bot.systems.peloponnesian.menus.mustering import Muster
from bot.systems.peloponnesian.menus.prompts import prompt
from bot.systems.peloponnesian.odds import fights
from bot.systems.peloponnesian.words import Words, price, strength, talents
from bot.systems.words import percent
from bot.table.menus import Choice, Folder, Menu, Picker
from bot.table.wording import bullets, dotted, lines, sentences
from rules.core import Action, Decision
from rules.core.names import listing
from rules.peloponnesian.model.actions import DECLINE, INCITE, MARCH, TAKE_ALL, Question
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.operations.costs import INCITEMENT_COST
from rules.peloponnesian.operations.gathering import INCITEMENT, bar_to_incitement
from rules.peloponnesian.operations.interception import action_for
from rules.peloponnesian.position.going_home import next_share
from rules.peloponnesian.view import WarView

_FETCHES = "Pick troops from several places, and he fetches them on his way."


class _Panel:
    def __init__(self, view: WarView, decision: Decision) -> None:
        assert view.asked
        self.view, self.power, self.actions = view, view.asked, decision.actions
        self.words = Words(view.scenario)
        self.bare = Words(view.scenario, markdown=False)
        self.offered = partial(offered, decision)
        self.numbers = Numbers()

    def choices(self, actions: Iterable[Action], *, commits: bool = False) -> list[Choice]:
        return [self.choice(action, commits=commits) for action in actions]

    def choice(self, action: Action, detail: str = "", *, commits: bool = False) -> Choice:
        place, origin = places(self.view, action)
        return Choice(label(self.view, action), (str(action),), detail, commits, place, origin)

    def purse(self) -> str:
        return f"You have {talents(self.view.powers[self.power].treasury)}."


def menu(view: WarView, decision: Decision) -> Menu:
    return without_empty_pickers(_LAYOUTS[Question(decision.kind)](_Panel(view, decision)))


def _with_summons(text: str, panel: _Panel, pickers: list[Picker], buttons: list[Choice]) -> Menu:
    words, actions = panel.words, panel.offered("summon")
    entries = [panel.view.scenario.reinforcements[action.args[0]] for action in actions]
    offers = (
        f"-# {words.leader(e.leader)} would come to {words.place(e.space)} with"
        f" {strength(e.troops)}. It uses no operation, and costs only victory points."
        for e in entries
    )
    text, summons = lines(text, *offers), panel.choices(actions)
    if len(summons) + len(buttons) > MOST_BUTTONS:
        return Menu(text, [*pickers, Picker("Summon a leader", summons)], buttons)
    return Menu(text, pickers, [*summons, *buttons])


def _summon(panel: _Panel) -> Menu:
    onward = panel.choices(panel.offered("proceed"))
    text = "**Summon help first, or go on?** Your objective comes after the auguries."
    return _with_summons(text, panel, [], [*onward, *panel.choices(panel.offered("pass"))])


def _operate(panel: _Panel) -> Menu:
    view, words, targets = panel.view, panel.words, Targets.of(panel.view, panel.power)

    def aim(action: Action) -> Choice:
        space = action.args[0]
        return Choice(panel.bare.place(space), (str(action),), targets.sketch(space), place=space)

    aims = {action.args[0]: aim(action) for action in panel.offered("objective")}
    regions: dict[str, list[Choice]] = {}
    for space in sorted(aims, key=view.board.name):
        regions.setdefault(view.board.spaces[space].region, []).append(aims[space])
    folders = [
        Folder(
            panel.bare.safe(region),
            Numbers().by_place(choices),
            listing((c.label for c in choices), most=5),
        )
        for region, choices in sorted(regions.items())
    ]
    likely = panel.numbers.by_place(aims[space] for space in targets.likely(aims))
    if attacks := Numbers().by_place(map(aim, panel.offered("attack"))):
        partner = panel.bare.power(view.scenario.partner(panel.power))
        folders.append(Folder(f"Turn on {partner}", attacks, "You become enemies for this turn"))
    ready = listing(
        f"{words.leader(name)} at {words.place(view.leaders[name].space or '')}"
        for name in view.ready_leaders(panel.power)
    )
    text = f"**Where will {words.power(panel.power)} march?** Ready: {ready}. {panel.purse()}"
    goal = f"-# {aims_of(words, view.war.seat(panel.power), view)}" if view.turn == 1 else ""
    text = lines(text, goal, first_move(view, panel.power))
    pickers = [Picker("Likely objectives", likely), Picker("Any other space, by region", folders)]
    return _with_summons(text, panel, pickers, panel.choices(panel.offered("pass")))


def _leader(panel: _Panel) -> Menu:
    """Each leader's muster is offered at once, so that naming him costs no tap."""
    view, words = panel.view, panel.words

    def beside(action: Action) -> Troops:
        return fresh_troops(view, panel.power, view.leaders[action.args[0]].space)

    leaders = sorted(panel.actions, key=lambda action: -beside(action).total)
    pickers = [Muster(view, action).picker(panel.numbers) for action in leaders[: MOST_PICKERS - 1]]
    steps = [
        panel.choice(a, dotted(panel.bare.ratings(a.args[0]), f"{strength(beside(a))} beside him"))
        for a in leaders
    ]
    steps, objective = panel.numbers.by_place(steps), view.war.expedition.objective
    other = "Or go one step at a time…"
    if not bar_to_incitement(view.war, panel.power, objective):
        other = "Or stir up a revolt, or go step by step…"
        steps += [
            Choice(
                f"{panel.bare.leader(action.args[0])} stirs up {panel.bare.place(objective)}",
                (str(action), str(INCITE)),
                f"{price(INCITEMENT_COST)} · {percent(INCITEMENT.chance)} to revolt",
                place=objective,
            )
            for action in leaders
        ]
    tactics = listing(
        f"{words.leader(a.args[0])} +{view.scenario.leaders[a.args[0]].tactics}" for a in leaders
    )
    text = f"**Who leads, and with what?** {panel.purse()}"
    text = lines(text, f"-# Tactics: {tactics}. {_FETCHES}")
    party, glimpse = first_offered(view, pickers) or (None, None)
    buttons = [party] if party else []
    return Menu(text, [*pickers, Picker(other, steps)], buttons, glimpse)


def _gather(panel: _Panel) -> Menu:
    view, words, march = panel.view, panel.words, panel.view.war.expedition
    buttons = panel.choices(action for action in (MARCH, INCITE) if action in panel.actions)
    if MARCH in panel.actions and not march.troops:
        buttons[0] = replace(buttons[0], label="March alone")
    if panel.offered("take") and (troops := advised(view, march.space)):
        taking = (*takes(view, march.space, troops), str(MARCH))
        with_them = f"Take {strength(troops)} and march"
        buttons.insert(0, Choice(with_them, taking, place=march.objective, origin=march.space))
    # Gathering where he stands is the same as taking troops there.
    elsewhere = [action for action in panel.offered("gather") if action.args[0] != march.space]
    muster = Muster(view).picker(panel.numbers)
    stops = panel.numbers.by_place(panel.choices(elsewhere))
    pickers = [
        muster,
        _several("Or step by step: take here…", panel, panel.offered("take")),
        Picker("Or step by step: go on to…", in_number_order(stops)),
    ]
    who = f"**Who marches with {words.leader(march.leader)}?** He is at {words.place(march.space)}."
    text = lines(sentences(who, panel.purse()), f"-# {_FETCHES}" if elsewhere else "")
    # Once he has troops, the preview of the draft says how they would fare.
    party, glimpse = (not march.troops and first_offered(view, [muster])) or (None, None)
    if party:
        buttons = [party, *(button for button in buttons if button.actions != party.actions)]
    return Menu(text, pickers, buttons, glimpse)


def _several(placeholder: str, panel: _Panel, actions: Sequence[Action]) -> Picker:
    """`VERB N UNIT …` actions, of which one for each kind of troops can be picked at once."""
    kinds = len({action.args[1:] for action in actions if action != TAKE_ALL})
    most = max(kinds, 1) if len(actions) <= MOST_TOGETHER else 1
    return Picker(placeholder, panel.choices(actions), most)


def _intercept(panel: _Panel) -> Menu:
    view = panel.view
    tries = {
        action_for(view.war, threat): fights.odds_against(view, threat) for threat in view.threats
    }
    choices = panel.numbers.by_place(
        panel.choice(action, fights.interception_brief(odds)) for action, odds in tries.items()
    )
    picker = Picker("Intercept only at…", choices)
    if len(choices) <= MOST_TOGETHER:
        spaces = {threat.space for threat in view.threats}
        picker = Picker(picker.placeholder, choices, len(spaces), then=(str(DECLINE),))
    blanket = [action for action in panel.actions if len(action.args) < 2]
    text = lines(
        prompt(view),
        "-# Trying is free, and your force stays put unless it loses a battle. If he is caught,"
        " each side risks a unit in a skirmish.",
        bullets(fights.interception_lines(panel.words, tries.values())),
    )
    return Menu(text, [picker], panel.choices(blanket, commits=True))


def _home(panel: _Panel) -> Menu:
    share = next_share(panel.view.war)
    assert share
    folders = [
        Folder(
            f"To {panel.bare.place(space)}",
            panel.choices(sends),
            f"{strength(panel.view.war.troops(space, panel.power))} there now",
            space,
        )
        for space in share.destinations
        if (sends := [action for action in panel.offered("send") if action.args[2] == space])
    ]
    pickers = [
        Picker("Or place them yourself", _sends(panel.numbers.by_place(folders))),
        Picker("First recall citizens to their own city", panel.choices(panel.offered("recall"))),
    ]
    troops = panel.words.troops(panel.power, share.troops)
    rule = " They must be shared as evenly as they can be." if share.evenly else ""
    homes = panel.words.places(share.destinations or [share.nationals_to or ""], "or")
    text = f"**Where do they go home to?** You have {troops} to place, in {homes}.{rule}"
    return Menu(text, pickers, panel.choices(panel.offered("divide")))


def _sends(folders: Sequence[Folder]) -> Sequence[Choice | Folder]:
    """One list if it fits a page."""
    flat = [replace(send, number=folder.number) for folder in folders for send in folder.choices]
    return flat if len(flat) <= MOST_TOGETHER else folders


def _station(panel: _Panel) -> Menu:
    choices = panel.numbers.by_place(panel.choices(panel.actions, commits=True))
    return Menu(prompt(panel.view), [Picker("Choose the place", choices)])


def _give_up(panel: _Panel) -> Menu:
    choices = panel.numbers.by_place(panel.choices(panel.actions))
    return Menu(prompt(panel.view), [Picker("Choose the troops", choices)])


_LAYOUTS: Mapping[Question, Callable[[_Panel], Menu]] = {
    Question.SUMMON: _summon,
    Question.OPERATE: _operate,
    Question.LEADER: _leader,
    Question.GATHER: _gather,
    Question.ACTIVATE: _gather,
    Question.STRAND: _give_up,
    Question.INTERCEPT: _intercept,
    Question.HOME: _home,
    Question.STATION: _station,
    Question.DISBAND: _give_up,
}
