"""What the real command line makes of a container's arguments and environment."""

import os
import re
from unittest import mock

from typer.testing import CliRunner

from stream.cli import app as cli
from summarizers.cli.settings import PREFIX
from tests.deploy.tools import ROOT, without_settings


def instructions(name, stage=None):
    """The arguments of each of the Dockerfile's instructions of one kind, in one stage or in all."""
    found, current = [], None
    for kind, arguments in re.findall(r"(?m)^([A-Z]+) (.*)", (ROOT / "Dockerfile").read_text().replace("\\\n", "")):
        current = arguments.split()[-1] if kind == "FROM" else current
        if kind == name and stage in (None, current):
            found.append(arguments)
    return found


def image_variables(target):
    lines = instructions("ENV", "runtime") + instructions("ENV", target)
    return dict(pair.split("=") for line in lines for pair in line.split() if pair.startswith(PREFIX))


def parse(arguments, variables):
    """The settings that the command would run with. A variable that it would ignore fails the test."""
    with (
        mock.patch.dict(os.environ, without_settings() | variables, clear=True),
        mock.patch.object(cli, "_run_service") as service,
    ):
        result = CliRunner().invoke(cli.app, arguments)
    assert result.exit_code == 0, result.output
    settings = service.call_args.args[0]
    known = {*type(settings).model_fields, *cli.WorkerSettings.model_fields}
    assert {name.removeprefix(PREFIX).lower() for name in variables if name.startswith(PREFIX)} <= known
    return settings
