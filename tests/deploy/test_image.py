"""The Dockerfile and the compose file, as far as they can be checked without a container engine."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.deploy.containers import image_variables, instructions, parse
from tests.deploy.tools import ROOT, run, tool


@pytest.fixture(scope="module")
def services():
    return json.loads(run(tool("docker-compose"), "--file=deploy/compose.yaml", "config", "--format=json"))["services"]


def test_hadolint_finds_nothing():
    run(tool("hadolint"), "--failure-threshold=style", "Dockerfile")


@pytest.mark.parametrize(("target", "device"), [("cpu", "auto"), ("cuda", "cuda")])
def test_each_target_runs_a_worker_that_probes_can_reach(target, device):
    [command], [port], [user] = instructions("CMD"), instructions("EXPOSE"), instructions("USER", target)
    settings = parse(json.loads(command), image_variables(target))
    assert (settings.http_host, settings.http_port, settings.device) == ("0.0.0.0", int(port), device)
    # Kubernetes can tell only of a number that it is not root.
    assert int(user.partition(":")[0]) > 0


def test_the_build_context_holds_what_the_dockerfile_copies():
    copied = {name for line in instructions("COPY") if "--from" not in line for name in line.split()[:-1]}
    assert copied == set(re.findall(r"(?m)^!(.+)", (ROOT / ".dockerignore").read_text()))


def test_every_dependency_is_pinned_to_a_version_that_the_project_accepts():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = dict(re.findall(r"(?m)^([\w-]+)==(.+)", (ROOT / "constraints.txt").read_text()))
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    for requirement in (Requirement(line) for group in groups for line in group):
        pin = pins.get(canonicalize_name(requirement.name))
        assert pin in requirement.specifier if pin else "==" in str(requirement.specifier), f"pin {requirement}"


def test_the_composed_worker_reaches_the_composed_broker(services):
    worker, advertised = services["worker"], services["kafka"]["environment"]["KAFKA_ADVERTISED_LISTENERS"]
    settings = parse(worker["command"], image_variables(worker["build"]["target"]) | worker["environment"])
    assert f"INSIDE://{settings.brokers}" in advertised.split(",")
    assert [port["target"] for port in worker["ports"]] == [settings.http_port]
    assert settings.caption_topic in services["captions"]["command"]


def test_compose_mounts_files_that_exist_and_listens_on_loopback_only(services):
    mounted = [Path(volume["source"]) for service in services.values() for volume in service.get("volumes", [])]
    assert {path.name for path in mounted if path.is_file()} == {"topics.sh", "samples.jsonl"}
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", [])} == {"127.0.0.1"}
