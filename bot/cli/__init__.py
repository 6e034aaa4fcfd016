"""The `keryx` command. Each subcommand finds the `Library` at `ctx.obj`."""

import io
import sys
from collections.abc import Callable, Sequence
from importlib import metadata
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.cli import demo, doctor, host, play, simulate, verify, workshop
from bot.table.library import Library
from bot.table.wording import one_line
from rules.core import Refusal

PANELS: dict[str, Sequence[Callable[..., None]]] = {
    "Playing": (demo.demo, play.play, verify.verify),
    "Hosting": (host.run, doctor.doctor, host.health, host.backup, host.restore),
    "Writing scenarios": (workshop.scenario, workshop.check, workshop.render, simulate.simulate),
}


def run(library: Library) -> None:
    """Carry out the command line, and exit."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every console can show Greek, or a die
    build(library)(prog_name="keryx")


def build(library: Library) -> typer.Typer:
    app = typer.Typer(
        cls=_Commands,
        callback=_keryx,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"obj": library, "help_option_names": ["-h", "--help"]},
    )
    for panel, commands in PANELS.items():
        for command in commands:
            app.command(rich_help_panel=panel)(command)
    return app


class _Commands(TyperGroup):
    """Answers a user's mistake with a sentence in place of a traceback."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # the reader has gone, and Typer leaves quietly
        except typer.TyperException as error:
            typer.echo(one_line(error.format_message()), err=True)
            raise typer.Exit(2) from None
        except (Refusal, OSError) as error:
            typer.echo(one_line(_explain(error)), err=True)
            raise typer.Exit(1) from None


def _explain(error: Exception) -> str:
    if not isinstance(error, OSError) or not error.strerror:
        return str(error)
    if error.filename:
        return f"Cannot use {error.filename}: {error.strerror.lower()}."
    return f"{error.strerror}."


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"keryx {metadata.version('keryx')}")
        raise typer.Exit


def _keryx(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A Discord game master for ancient Greek wargames."""
