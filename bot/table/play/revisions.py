"""Changes of mind: fitting a line into a draft, saying what changed, and going back on it."""

from collections import Counter
from collections.abc import Sequence

from bot.store.records import Chair
from bot.table.core.sitting import Sitting
from bot.table.play.drafts import Draft
from bot.table.wording import lines, plain
from rules.core import Action, Refusal
from rules.core.names import fold, listing

_DRAFTS_KEPT = 20


def with_line(sitting: Sitting, chair: Chair, texts: Sequence[str]) -> tuple[Draft, bool]:
    """The stored draft with a typed line, and whether the line simply follows on from it."""
    draft = Draft(sitting, chair.seat, chair.draft)
    drafted = draft.actions
    try:
        draft.add(texts)
    except Refusal as refusal:
        if not drafted or draft.actions != drafted:
            raise
        return _cut_in(sitting, chair.seat, drafted, texts, refusal), False
    return draft, True


def _cut_in(
    sitting: Sitting, seat: str, drafted: Sequence[str], texts: Sequence[str], refusal: Refusal
) -> Draft:
    """Put a line where it costs the draft least, and if it can be, in place of its own kind."""
    actions = [Action.of(text) for text in drafted]
    fits: dict[tuple[int, bool], Draft] = {}
    causes = []
    for cut in reversed(range(len(drafted))):
        try:
            draft = _spliced(sitting, seat, drafted[:cut], texts, ())
        except Refusal as cause:
            causes += [cause] if fold(texts[0]).startswith(actions[cut].verb) else []
            continue
        alike = Action.of(draft.actions[cut]).verb == actions[cut].verb
        draft = _spliced(sitting, seat, drafted[:cut], texts, actions[cut:])
        if replaces := alike and drafted[cut] in _missing(drafted, draft.actions):
            draft = _spliced(sitting, seat, drafted[:cut], texts, actions[cut + 1 :])
        fits.setdefault((len(_missing(drafted, draft.actions)) - replaces, not replaces), draft)
    if not fits:
        raise next(iter(causes), refusal) from None
    return fits[min(fits)]


def _spliced(
    sitting: Sitting, seat: str, before: Sequence[str], texts: Sequence[str], rest: Sequence[Action]
) -> Draft:
    draft = Draft(sitting, seat, [before])
    draft.add(texts, rest)
    return draft


def _missing(actions: Sequence[str], others: Sequence[str]) -> list[str]:
    return list((Counter(actions) - Counter(others)).elements())


def follows_on(old: Sequence[str], new: Sequence[str]) -> bool:
    return list(new[: len(old)]) == list(old)


def describe(old: Sequence[str], new: Sequence[str]) -> str:
    """How a draft differs from the one that it replaces."""
    if list(old) == list(new):
        return "✏️ Your draft already says that."
    changes = {"Dropped": _missing(old, new), "New": _missing(new, old)}
    return lines(
        "✏️ **Your draft has changed.** `/undo` brings the old one back.",
        *(
            f"-# {what}: {plain(listing(f'“{action}”' for action in actions))}"
            for what, actions in changes.items()
            if actions
        ),
    )


def keep(chair: Chair, actions: Sequence[str]) -> None:
    """Store a draft: as one more tap of the last one, or in its place."""
    old = [text for tap in chair.draft for text in tap]
    if follows_on(old, actions):
        chair.draft += [list(actions[len(old) :])] if actions[len(old) :] else []
    else:
        taps = [list(actions)] if actions else []
        chair.replaced = [*chair.replaced, (len(taps), chair.draft)][-_DRAFTS_KEPT:]
        chair.draft = taps


def step_back(chair: Chair) -> bool:
    """Undo the last change to a draft; False if there is none."""
    if chair.replaced and len(chair.draft) <= chair.replaced[-1][0]:
        _, chair.draft = chair.replaced.pop()
    elif chair.draft:
        chair.draft.pop()
    else:
        return False
    return True
