"""Renders the chart, and stands in for the kubelet: volumes become files, and a container's fields its settings."""

import functools
import re
from pathlib import Path

import yaml

from tests.deploy.containers import image_variables, parse
from tests.deploy.tools import ROOT, attempt, tool

CHART = ROOT / "helm" / "standfirst"
EXAMPLES = {path.stem: [path] for path in sorted((ROOT / "deploy" / "values").glob("*.yaml"))}
VARIANTS = {
    "default": [],
    **EXAMPLES,
    "gpu-scaled-with-login": [*EXAMPLES["gpu"], *EXAMPLES["cpu"], *EXAMPLES["managed-kafka"]],
    "static-oidc": [*EXAMPLES["cpu"], *EXAMPLES["oidc"], Path(__file__).with_name("static.yaml")],
    "msk-scaled": [*EXAMPLES["cpu"], *EXAMPLES["msk"]],
    "everything": [Path(__file__).with_name("everything.yaml")],
}


def template(*options, release="news"):
    """The required values come first, so that any other file or option overrides them."""
    required = "{image: {repository: registry.example/standfirst}, kafka: {brokers: 'kafka.example:9092'}}"
    command = [tool("helm"), "template", release, CHART, "--kube-version=1.29.0", "--values=-", *options]
    return attempt(*command, input=required)


@functools.cache
def render(variant, *options, release="news"):
    """The resources by their kinds. The preview server's are `ServeDeployment` and `ServeService`."""
    result = template(*(f"--values={path}" for path in VARIANTS[variant]), *options, release=release)
    assert result.returncode == 0, result.stderr
    return {_label(resource): resource for resource in yaml.safe_load_all(result.stdout) if resource}


def _label(resource):
    return ("Serve" if resource["metadata"]["name"].endswith("-serve") else "") + resource["kind"]


def pod_of(workload):
    return workload["spec"]["template"]["spec"]


def container_of(workload):
    [container] = pod_of(workload)["containers"]
    return container


def settings_of(resources, kind, root, index=0):
    """Absolute paths move under `root`. A Secret's file holds `name/key`."""
    container = container_of(resources[kind])
    volumes = {volume["name"]: volume for volume in pod_of(resources[kind])["volumes"]}
    for mount in container["volumeMounts"]:
        folder = root / mount["mountPath"].lstrip("/")
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in _files(volumes[mount["name"]], resources).items():
            (folder / name).write_text(content, "utf-8")
    variables = image_variables("cpu") | {entry["name"]: _value(entry, index) for entry in container["env"]}
    return parse(container["args"], {k: f"{root}{v}" if v.startswith("/") else v for k, v in variables.items()})


def _files(volume, resources):
    if "configMap" in volume:
        assert volume["configMap"]["name"] == resources["ConfigMap"]["metadata"]["name"]
        return resources["ConfigMap"]["data"]
    secrets = [source["secret"] for source in volume.get("projected", {}).get("sources", [])]
    return {item["path"]: f"{secret['name']}/{item['key']}" for secret in secrets for item in secret["items"]}


def _value(entry, index):
    if "value" in entry:
        return re.sub(r"\$(\$)|\$\(\w+\)", lambda match: match[1] or "expanded", entry["value"])
    fields = {"metadata.annotations['batch.kubernetes.io/job-completion-index']": str(index)}
    fields["metadata.name"] = f"pod-{index}"
    return fields[entry["valueFrom"]["fieldRef"]["fieldPath"]]
