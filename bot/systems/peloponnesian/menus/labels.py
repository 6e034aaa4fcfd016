"""Each action in a few words, and the spaces that it is about."""

from bot.systems.peloponnesian.advice.objectives import Targets, fresh_troops
from bot.systems.peloponnesian.words import Words, price, strength
from rules.core import Action
from rules.peloponnesian.model.actions import troops_in
from rules.peloponnesian.model.troops import Troops
from rules.peloponnesian.operations.costs import INCITEMENT_COST
from rules.peloponnesian.position.going_home import next_share
from rules.peloponnesian.view import WarView

_FIXED_LABELS = {
    "pass": "Pass for this turn",
    "proceed": "Go on without summoning",
    "intercept all": "Intercept wherever possible",
    "decline": "Let him through",
    "divide together": "Keep them together where allowed",
    "divide evenly": "Spread them evenly",
}


def label(view: WarView, action: Action) -> str:
    """In plain text."""
    words, power, march = Words(view.scenario, markdown=False), view.asked or "", view.operation
    match action.verb, *action.args:
        case ["objective", space]:
            return f"{words.place(space)}: {Targets.of(view, power).sketch(space)}"
        case ["attack", space]:
            partner = words.power(view.scenario.partner(power))
            return f"Turn on {partner}, and attack {words.place(space)}"
        case ["leader", leader]:
            start = words.place(view.leaders[leader].space or "")
            return f"{words.leader(leader)} leads, from {start}"
        case ["summon", leader]:
            return f"Summon {words.leader(leader)}"
        case ["take", "all"] if march:
            return f"Take everything here: {priced(view, fresh_troops(view, power, march.space))}"
        case ["take", _, _]:
            return f"Take {priced(view, troops_in(action))}"
        case ["gather", space]:
            return f"Gather at {words.place(space)}: {strength(fresh_troops(view, power, space))}"
        case ["march"] if march:
            return f"March on {words.place(march.objective)}"
        case ["incite"] if march:
            return f"Stir up {words.place(march.objective)} ({price(INCITEMENT_COST)})"
        case ["intercept", space, base, *whose]:
            force = f"{words.adjective(whose[0])} force" if whose else "force"
            return f"At {words.place(space)}, with the {force} in {words.place(base)}"
        case ["leave", _, _]:
            return f"Leave {words.troops(power, troops_in(action))} behind"
        case ["send", _, _, space]:
            return f"Send {words.troops(power, troops_in(action))} to {words.place(space)}"
        case ["recall", _, _]:
            return f"Recall {words.troops(power, troops_in(action))} to their own city"
        case ["station", space]:
            return f"Take command at {words.place(space)}"
        case ["disband", _, _, space]:
            return f"Disband {words.troops(power, troops_in(action))} at {words.place(space)}"
    return _FIXED_LABELS.get(str(action), str(action))


def places(view: WarView, action: Action) -> tuple[str | None, str | None]:
    """The space that an action is about, and the one that any march to it starts from."""
    march = view.operation
    match action.verb, *action.args:
        case ["objective" | "attack" | "station", space] | ["send" | "disband", _, _, space]:
            return space, None
        case ["intercept", space, base, *_]:
            return space, base
        case ["leader", leader]:
            return view.leaders[leader].space, None
        case ["summon", leader]:
            return view.scenario.reinforcements[leader].space, None
        case ["recall", *_] if share := next_share(view.war):
            return share.nationals_to, None
        case ["take" | "leave", *_] if march:
            return march.space, None
        case ["gather", space] if march:
            return space, march.space
        case ["march"] if march:
            return march.objective, march.space
        case ["incite"] if march:
            return march.objective, None
    return None, None


def priced(view: WarView, troops: Troops) -> str:
    """In plain text, for the power being asked: "2 hoplites and 1 cavalry (600 talents)"."""
    power = view.asked or ""
    named = Words(view.scenario, markdown=False).troops(power, troops)
    return f"{named} ({price(view.cost(power, troops))})"
