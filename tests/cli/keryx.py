"""The `keryx` command, run in the test's own process."""

from typer.testing import CliRunner

from bot import cli
from bot.app import LIBRARY


def keryx(*words):
    """What a command that succeeds prints."""
    result = _run(words)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def refusal(*words):
    """The one line with which a command fails."""
    result = _run(words)
    assert result.exit_code != 0
    assert result.stdout == ""
    [line] = result.stderr.splitlines()
    return line


def _run(words):
    return CliRunner().invoke(cli.build(LIBRARY), list(map(str, words)), catch_exceptions=False)
