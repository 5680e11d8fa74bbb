"""The wheel, built from what the Dockerfile copies, in an environment that has only its declared dependencies."""

import json
import shutil
import sys
import sysconfig
import venv
import zipfile
from importlib.metadata import Distribution, distribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.deploy.containers import instructions
from tests.deploy.tools import ROOT, run, without_settings

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
PACKAGES = ("stream", "summarizers")
SENTENCE = "The harbour of Marrow Sound reopens on Friday after a month of repairs."


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, since a build leaves files behind and packs those of earlier builds."""
    folder = tmp_path_factory.mktemp("source")
    for name in (name for line in instructions("COPY", "package") for name in line.split()[:-1]):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        else:
            shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    run(*PIP, "wheel", "--no-deps", "--no-index", "--no-build-isolation", "--wheel-dir=dist", ".", cwd=source)
    [path] = (source / "dist").iterdir()
    return path


def dependencies(package):
    """The installed distributions that a package needs, directly or not."""
    found, pending = {}, [(package, "")]
    while pending:
        package, extra = pending.pop()
        for needed in map(Requirement, package.requires or []):
            if not needed.marker or needed.marker.evaluate({"extra": extra}):
                new = {(needed.name, name): distribution(needed.name) for name in ("", *needed.extras)}
                pending += [(other, key[1]) for key, other in new.items() if key not in found]
                found |= new
    return found.values()


@pytest.fixture(scope="module")
def standfirst(wheel, tmp_path_factory):
    """Runs the installed command in an empty home. Dependencies are linked, which saves downloading torch again."""
    folder, home = tmp_path_factory.mktemp("venv"), tmp_path_factory.mktemp("home")
    venv.create(folder, symlinks=True)
    run(*PIP, "--python", folder, "install", "--no-deps", "--no-index", wheel, cwd=home)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for package in dependencies(Distribution.at(next(site.glob("*.dist-info")))):
        for name in {file.parts[0] for file in package.files}:
            if not (site / name).exists():
                (site / name).symlink_to(package.locate_file(name))
    variables = without_settings() | {"HOME": str(home), "PYTHONPATH": "", "COLUMNS": "400"}
    return lambda *arguments, **options: run(folder / "bin/standfirst", *arguments, cwd=home, env=variables, **options)


def test_the_wheel_holds_every_file_of_the_packages_and_the_licence(source, wheel):
    files = {f.relative_to(source).as_posix() for p in PACKAGES for f in (source / p).rglob("*") if f.is_file()}
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    metadata = {name for name in packed if ".dist-info/" in name}
    assert packed - metadata == files
    assert {f"{package}/py.typed" for package in PACKAGES} <= packed
    assert any(name.endswith("/licenses/LICENSE") for name in metadata)


def test_summarize_works_from_the_wheel(standfirst):
    article = json.dumps({"id": "harbour", "body": f"<p>{SENTENCE}</p>"})
    result = json.loads(standfirst("summarize", "-", "--json", input=article))
    assert (result["caption"]["text"], result["language"], result["method"]) == (SENTENCE, "en", "rnn")


def test_the_demo_works_from_the_wheel(standfirst):
    shown = standfirst("demo")
    assert all(f"{language} · rnn" in shown for language in ("en", "nl", "de"))
