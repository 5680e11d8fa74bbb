"""The programs that check the deployment files. `.ci/tools` installs them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".cache" / "tools"


def missing(reason):
    (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(reason)


def tool(name):
    return shutil.which(name, path=TOOLS / "bin") or shutil.which(name) or missing(f"needs {name}: run .ci/tools")


def attempt(*command, cwd=ROOT, **options):
    return subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", **options)


def run(*command, **options):
    """The output of a command that has to succeed."""
    result = attempt(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def without_settings():
    """This process's environment, less the `STANDFIRST_*` variables of whoever runs the tests."""
    return {name: value for name, value in os.environ.items() if not name.upper().startswith("STANDFIRST_")}
