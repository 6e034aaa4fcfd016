"""Commands for a scenario's author: start from a built-in one, check it and draw it."""

from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer
from PIL import Image

from bot.cli.balance import Match
from bot.table import billing
from bot.table.library import Library, System
from bot.table.wording import one_line
from rules.core import Refusal
from rules.core.names import listing
from scenarios import files

SCENARIO_HELP = "A built-in scenario's id, or the path of a scenario file."

_TRIAL_GAMES = 3
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".pdf": "PDF"}


def warn(sentence: str) -> None:
    typer.echo(sentence, err=True)


def load(ctx: typer.Context, scenario: str) -> tuple[str, System]:
    """The text of a scenario given by id or by path, and its game system."""
    library: Library = ctx.obj
    text = files.read(scenario, warn)
    return text, library.load(text)


def scenario(
    ctx: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="[SCENARIO]", help="Its id.")] = None,
) -> None:
    """Print a built-in scenario to start from, or list them."""
    library: Library = ctx.obj
    if name is not None:
        # As bytes, so that it is UTF-8 whatever the console's code page.
        typer.echo(library.find(name).encode(), nl=False)
        return
    width = max(len(each.id) for each in library.listings)
    for each in library.listings:
        typer.echo(f"{each.id:{width}}  {each.title} · {billing.summary(each)}")


def check(
    ctx: typer.Context, file: Annotated[str, typer.Argument(metavar="FILE", help=SCENARIO_HELP)]
) -> None:
    """Check a scenario file, say what it holds, and play it a few times at random."""
    text, system = load(ctx, file)
    game = system.game
    match = Match(type(system), text)
    outcomes = [match.play(0, number) for number in range(_TRIAL_GAMES)]
    names = {seat.id: seat.name for seat in game.seats}
    lines = [
        f"{system.title} ({system.id}) is a valid {system.key} scenario.",
        f"Sides: {listing(f'{seat.name} ({seat.id})' for seat in game.seats)}.",
        f"In the picker: {billing.summary(ctx.obj.listing(text))}.",
        f"Its pages in /rules: {'; '.join(system.scenario_rules()) or 'none'}.",
        *(
            f"House rule {rule.key}={'|'.join(rule.choices)}: {rule.title}."
            for rule in game.house_rules
        ),
        *(
            f"Random game {number}: {listing(map(names.__getitem__, verdict.winners)) or 'nobody'}"
            f" won in turn {turns} ({verdict.condition}), after {actions:,} actions."
            for number, (verdict, turns, actions, *_) in enumerate(outcomes, 1)
        ),
    ]
    typer.echo("\n".join(map(one_line, lines)))


def render(
    ctx: typer.Context,
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)],
    out: Annotated[
        Path, typer.Option(metavar="FILE", help=f"The picture: {listing(_FORMATS, 'or')}.")
    ],
) -> None:
    """Draw a scenario's opening position."""
    if (kind := _FORMATS.get(out.suffix.lower())) is None:
        raise Refusal(f"Give --out a file name that ends in {listing(_FORMATS, 'or')}.")
    _, system = load(ctx, scenario)
    view = system.game.view(system.game.start(), None)
    picture = system.draw(view, caption=system.when(view))
    out.parent.mkdir(parents=True, exist_ok=True)
    with Image.open(BytesIO(picture.data)) as image:
        if image.format == kind:
            out.write_bytes(picture.data)
        else:
            image.save(out, kind, quality=90)
        typer.echo(f"Wrote {out} ({image.width} × {image.height}).")
