"""The `keryx` command, run in the test's own process."""

from typer.testing import CliRunner

from bot import cli
from bot.app import LIBRARY


def keryx(*words):
    """What a command that succeeds prints."""
    result = run(*words)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def refusal(*words):
    """The one line with which a command fails."""
    result = run(*words)
    assert result.exit_code != 0
    assert result.stdout == ""
    [line] = result.stderr.splitlines()
    return line


def run(*words, typed=None, library=LIBRARY):
    command = cli.build(library)
    return CliRunner().invoke(command, list(map(str, words)), typed, catch_exceptions=False)
