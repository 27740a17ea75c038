import json
import shlex

import pytest
from typer.testing import CliRunner

from handscore.cli.app import make_app


@pytest.fixture(scope="session")
def run():
    """Run the command in this process: `run('best "Ah Qd" AsJc')`, or `run("score", path)`.

    The first argument is split as a shell would split it, and the others are passed whole.
    The result has `exit_code`, `stdout`, `stderr`, and `output` for both together.
    """
    app = make_app()

    def run(line, *more, stdin=None):
        arguments = [*shlex.split(line), *map(str, more)]
        return CliRunner().invoke(
            app, arguments, input=stdin, prog_name="handscore", catch_exceptions=False
        )

    return run


@pytest.fixture(scope="session")
def run_json(run):
    """What a command that succeeds writes under --json."""

    def run_json(line, *more, stdin=None):
        result = run(line, *more, "--json", stdin=stdin)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run_json


@pytest.fixture(scope="session")
def refusal(run):
    """The message of a command that must refuse its input."""

    def refusal(line, *more, stdin=None):
        result = run(line, *more, stdin=stdin)
        assert result.exit_code == 2, result.output
        assert "Error: " in result.stderr
        return result.stderr

    return refusal
