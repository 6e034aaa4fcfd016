"""A line typed in the terminal: an action, a command, a button's label, or a question."""

from bot.table.commands import completion, controls, in_sandbox, line
from bot.table.core.referee import Referee
from bot.table.core.sitting import Caller
from bot.table.counsel.sandbox import using
from bot.table.counsel.sandbox.copy import LEAVE
from bot.table.menus import Suggestion
from bot.table.messages import Button, Message
from bot.table.wording import lines, plain
from rules.core.names import fold

_SHORT = {"describe": "/map {} text:yes", "export": "/game export {}", "resign": "/game resign {}"}


class Keyboard:
    def __init__(self, referee: Referee, caller: Caller, piped: bool) -> None:
        self._referee, self._caller, self._piped = referee, caller, piped
        self._buttons: list[Button] = []
        self.sandbox = ""
        """The one that he is in. Until he leaves it, nothing that he types reaches the game."""

    async def obey(self, text: str) -> Message:
        word, _, rest = text.partition(" ")
        if self.sandbox and fold(text) == LEAVE:
            name, self.sandbox, self._buttons = self.sandbox, "", []
            sandbox = await using.find(self._referee, self._caller, name)
            return await using.use(self._referee, self._caller, sandbox, [LEAVE])
        if button := next((b for b in self._buttons if fold(b.label) == fold(text)), None):
            return await self._press(button)
        if self.sandbox:
            return await self._in_sandbox(text)
        if fold(word) == "actions":
            return await self._suggest(f"/do {rest};")
        if short := _SHORT.get(fold(word)):
            answer = await self._run(short.format(rest))
            # A script cannot be asked, and has said what it wants.
            asks = self._piped and answer.buttons
            return await self._press(answer.buttons[0]) if asks else answer
        if line.names_command(self._referee.library, text):
            asks_for_list = text.endswith("?") and fold(word) not in ("rules", "odds")
            return await (self._suggest(text[:-1]) if asks_for_list else self._run(text))
        return await (
            self._suggest(f"/do {text[:-1]};") if text.endswith("?") else self._run(f"/do {text}")
        )

    async def _in_sandbox(self, text: str) -> Message:
        referee, caller, name = self._referee, self._caller, self.sandbox
        if fold(text) == "actions" or (text.endswith("?") and not fold(text).startswith("rules")):
            typed = f"{text[:-1]};" if text.endswith("?") else ""
            return _listed(await in_sandbox.suggest(referee, caller, name, typed))
        answer = await in_sandbox.obey(referee, caller, name, text)
        return self._offer(answer) if answer.buttons else answer

    async def _run(self, text: str) -> Message:
        command, typed = line.read(self._referee.library, text)
        values = line.values_of(command, typed, self._caller)
        return self._offer(await command.run(self._referee, self._caller, values))

    async def _press(self, button: Button) -> Message:
        return self._offer(await controls.press(self._referee, self._caller, button.control, []))

    def _offer(self, answer: Message) -> Message:
        self._buttons, self.sandbox = answer.buttons, answer.sandbox
        return answer

    async def _suggest(self, text: str) -> Message:
        return _listed(await completion.suggest(self._referee, self._caller, text))


def _listed(offers: list[Suggestion]) -> Message:
    return Message(
        lines(*(f"- {plain(label)}" for label, _ in offers)) or "Nothing on offer matches."
    )
