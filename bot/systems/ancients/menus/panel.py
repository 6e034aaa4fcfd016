"""The private panel for each decision: card, orders, moves, battles and reactions."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from bot.systems.ancients import hand, rolls
from bot.systems.ancients.goals import goal
from bot.systems.ancients.menus import labels, prompts
from bot.systems.ancients.menus.labels import piece_of, spelt
from bot.systems.ancients.odds import fights
from bot.systems.ancients.words import Words
from bot.systems.menus import MOST_BUTTONS, MOST_TOGETHER, offered, without_empty_pickers
from bot.table.menus import Choice, Folder, Menu, Picker
from bot.table.wording import bullets, capital, clip, counted, lines
from rules.ancients.advice.odds import likeliest, odds, odds_of
from rules.ancients.combat.combat import battle_back, fight
from rules.ancients.combat.leader_checks import escapes
from rules.ancients.combat.retreat import left_behind
from rules.ancients.combat.strikes import strike
from rules.ancients.combat.targets import targets_after
from rules.ancients.command import orders
from rules.ancients.model import actions
from rules.ancients.model.cards import CARDS, Card, Family
from rules.ancients.model.events import Blow
from rules.ancients.model.hexes import Hex, distance
from rules.ancients.model.state import Piece, Stage
from rules.ancients.view import BattleView
from rules.core import Action, Decision

RESERVES = "reserves"
"""The focus of a folder of reserves. That of a piece's folder is the piece, as typed."""

_LONGEST_LABEL, _LONGEST_DETAIL = 80, 100


def menu(view: BattleView, decision: Decision) -> Menu:
    return without_empty_pickers(_Panel(view, decision).menu())


class _Panel:
    def __init__(self, view: BattleView, decision: Decision) -> None:
        self._view, self._decision, self._seat = view, decision, decision.seat
        self._words = Words(view.scenario)
        self._bare = Words(view.scenario, markdown=False)
        self._offered = partial(offered, decision)

    def menu(self) -> Menu:
        match Stage(self._decision.kind):
            case Stage.CARD:
                return self._cards()
            case Stage.ORDER:
                return self._orders()
            case Stage.RALLY:
                return self._one_of("Give a block back to…", self._dice())
            case Stage.MOVE | Stage.SECOND_MOVE:
                return self._moves()
            case Stage.BATTLE | Stage.BONUS:
                return self._battles()
            case Stage.DISCARD:
                return self._one_of("Discard…")
            case Stage.DEFEND | Stage.FIRST_STRIKE:
                return self._reaction(self._defence())
            case Stage.BATTLE_BACK:
                reply = odds_of(self._view, battle_back(self._view))
                return self._reaction(f"You would have {fights.in_brief(self._words, reply)}.")
        return self._reaction()

    def _text(self, *more: str) -> str:
        return lines(f"**{prompts.question(self._words, self._view)}**", *more)

    def _choice(self, action: Action, label: str = "", commits: bool = False) -> Choice:
        wording = labels.wording(self._bare, self._view, action)
        return _choice(label or wording.label, [action], wording.detail, commits)

    def _one_of(self, placeholder: str, *notes: str) -> Menu:
        """A list of the answers, with a button for any that declines."""
        declines = self._offered("done")
        choices = [self._choice(a) for a in self._decision.actions if a not in declines]
        buttons = [self._choice(action, "Finish") for action in declines]
        return Menu(self._text(*notes), [Picker(placeholder, choices)], buttons)

    def _cards(self) -> Menu:
        view, seat = self._view, self._seat
        held = hand.best_first(view, seat, (Card(a.args[0]) for a in self._offered("card")))
        cards = [self._choice(Action("card", (each.card.value,))) for each in held]
        reserves: dict[str, list[Choice]] = defaultdict(list)
        for action in self._offered("place"):
            reserves[action.args[0]].append(self._choice(action))
        folders = [
            Folder(capital(self._bare.troop(seat, code)), places, "Choose their hex", RESERVES)
            for code, places in reserves.items()
        ]
        pickers = [Picker("First, bring on a reserve…", folders), Picker("Play a card…", cards)]
        text = self._text(
            f"You {goal(self._words, seat)}" if view.turn == 1 else "",
            "The pieces that each card could order are shown in gold. Nothing is played until you"
            " confirm.",
            hand.first_strike_note(view),
        )
        return Menu(text, pickers)

    def _dice(self) -> str:
        faces = self._view.play.faces if self._view.play else ()
        return f"Your dice: {', '.join(map(rolls.named, faces))}." if faces else ""

    def _orders(self) -> Menu:
        view, play = self._view, self._view.play
        assert play
        answers, room = self._offered("order"), orders.orders_left(view)
        linked = hand.named(view)
        answers.sort(
            key=lambda a: (piece_of(a) not in linked, piece_of(a).leader, self._gap(a.args[0]))
        )
        choices = [
            self._choice(action)
            if piece_of(action) in linked
            else self._choice(action, f"{capital(self._bare.piece(view, action.args[0]))} (alone)")
            for action in answers
        ]
        done = str(actions.DONE_ORDERS)
        if len(choices) <= MOST_TOGETHER:
            picker = Picker(f"Pick up to {counted(room, 'piece')}…", choices, room, (done,))
        else:
            picker = Picker("Order a piece…", choices)
        buttons = []
        if len(everyone := hand.everyone(view)) > 1:
            taken = [*map(actions.order, everyone), actions.DONE_ORDERS]
            buttons.append(_choice(f"Order all {len(everyone)}", taken))
        if closes := actions.DONE_ORDERS in self._decision.actions:
            buttons.append(self._choice(actions.DONE_ORDERS, "" if play.picked else "Order nobody"))
        led = ", with a leader in it" if play.rules.family is Family.LEADERSHIP else ""
        does = hand.effect(view, self._seat, play.acts_as or play.card)
        text = self._text(
            "Order any one unit." if play.fallback else does,
            self._dice(),
            "" if closes else f"⚠️ These must form one unbroken group{led}. Add the missing links.",
        )
        return Menu(text, [picker], buttons)

    def _gap(self, at: Hex) -> int:
        """How far a hex is from the nearest enemy unit."""
        units = self._view.units
        return min((distance(at, foe) for foe in units if units[foe].seat != self._seat), default=0)

    def _moves(self) -> Menu:
        view = self._view
        by_piece: dict[Piece, list[Action]] = defaultdict(list)
        for action in sorted(self._offered("move"), key=self._promise):
            by_piece[piece_of(action)].append(action)
        folders = [
            Folder(
                clip(capital(self._bare.piece(view, *piece)), _LONGEST_LABEL),
                [self._choice(move, f"To {move.args[1]}") for move in moves],
                clip(self._bare.strength(view, piece), _LONGEST_DETAIL),
                spelt(piece),
            )
            for piece, moves in by_piece.items()
        ]
        picker = Picker("Move a piece…", folders)
        if len(folders) == 1:
            picker = Picker(f"{folders[0].label} to…", folders[0].choices)
        parting = any(at in view.orders for at in view.leader_orders)
        first_move = self._decision.kind == Stage.MOVE
        text = self._text(
            "A piece that stays put can still battle." if first_move else "",
            "A leader who is to leave his unit must move before it does." if parting else "",
        )
        return Menu(text, [picker], [self._choice(actions.DONE_MOVES)])

    def _promise(self, move: Action) -> tuple[int, int]:
        """First the most dice, or for a leader a unit to join; then the nearest to the enemy."""
        piece, end = piece_of(move), move.args[1]
        if piece.leader:
            return end not in self._view.units, self._gap(end)
        reach = targets_after(self._view, piece.at, end).values()
        return -max((planned.count for planned in reach), default=0), self._gap(end)

    def _worth(self, battle: Action) -> tuple[Fraction, Fraction]:
        chance = likeliest(self._view, battle.args[0], battle.args[1])
        return chance.destroyed + chance.leader_killed, chance.expected_hits

    def _battles(self) -> Menu:
        view = self._view
        answers = self._offered("attack", "fire")
        answers.sort(key=self._worth, reverse=True)
        choices = [self._choice(action) for action in answers]
        if actions.HOLD in self._decision.actions:
            button = self._choice(actions.HOLD, "No bonus attack", commits=True)
        elif view.card_rules is CARDS[Card.MOVE_FIRE_MOVE]:
            button = self._choice(actions.DONE_BATTLES, "Stop shooting")
        else:
            button = self._choice(actions.DONE_BATTLES, "End my turn")
        text = self._text("Pick one to see its odds in full. No die is rolled until you confirm.")
        buttons = [button] if self._offered("done", "hold") else []
        return Menu(text, [Picker("Shoot or attack…", choices)], buttons)

    def _defence(self) -> str:
        view, words = self._view, self._words
        source, target = fight(view).attacker, fight(view).target
        standing = odds(view, source, target)
        ways = [f"- **Stand**: the enemy has {fights.in_brief(words, standing)}."]
        if standing.reply:
            ways[0] += f" If you hold, you have {fights.in_brief(words, standing.reply)}."
        if actions.EVADE in self._decision.actions:
            evading = fights.in_brief(words, odds(view, source, target, evading=True))
            then = "lose the unit, for no banner" if left_behind(view, target) else "do not reply"
            ways.append(f"- **Evade**: the enemy has {evading}. You fall back, and {then}.")
        if actions.STRIKE in self._decision.actions:
            first = odds_of(view, strike(view, Blow.FIRST_STRIKE, target, source))
            ways.append(
                f"- **First Strike**: spend the card to roll {fights.in_brief(words, first)},"
                " before the enemy rolls, instead of battling back."
            )
        return lines(*ways)

    def _reaction(self, explained: str = "") -> Menu:
        """One tap answers it."""
        answers = list(self._decision.actions)
        if self._decision.kind == Stage.ESCAPE:
            ways, units = escapes(self._view, self._view.stack[-1].at), self._view.units
            answers.sort(key=lambda way: (ways[way].dice, way.args[0] not in units))
        choices = [self._choice(action, commits=True) for action in answers]
        if len(choices) > MOST_BUTTONS:
            return Menu(self._text(), [Picker("Choose a hex…", choices)])
        wordings = [labels.wording(self._words, self._view, action) for action in answers]
        details = bullets(str(wording) for wording in wordings if wording.detail)
        return Menu(self._text(explained or details), buttons=choices)


def _choice(label: str, taken: Iterable[Action], detail: str = "", commits: bool = False) -> Choice:
    texts = tuple(map(str, taken))
    return Choice(clip(label, _LONGEST_LABEL), texts, clip(detail, _LONGEST_DETAIL), commits)
