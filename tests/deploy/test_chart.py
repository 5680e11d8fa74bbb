"""The chart's resources are valid, fit together, and refuse values that cannot work."""

import signal
import tomllib

import jsonschema
import pytest
import yaml

from stream.errors import InterruptedRunError
from tests.deploy.chart import CHART, VARIANTS, container_of, pod_of, render, template
from tests.deploy.tools import ROOT, TOOLS, missing, run, tool

CUSTOM = {
    "ScaledObject": "keda.sh_scaledobjects.yaml",
    "TriggerAuthentication": "keda.sh_triggerauthentications.yaml",
    "ServiceMonitor": "monitoring.coreos.com_servicemonitors.yaml",
}
WORKLOADS = ("Deployment", "Job")


def all_resources():
    return [resource for variant in VARIANTS for resource in render(variant).values()]


def closed(schema):
    """A cluster drops fields that a definition does not know. Here they are errors."""
    if "properties" in schema:
        fields = {name: closed(field) for name, field in schema["properties"].items()}
        return {"additionalProperties": False} | schema | {"properties": fields}
    return schema | {"items": closed(schema["items"])} if "items" in schema else schema


def test_helm_finds_nothing_to_lint():
    values = ["--values", *VARIANTS["everything"], "--set=image.repository=standfirst", "--kube-version=1.29.0"]
    run(tool("helm"), "lint", "--strict", CHART, *values)


@pytest.mark.parametrize("version", ["1.29", "1.37"])
def test_every_variant_fits_the_schemas_of_kubernetes(version, tmp_path):
    built_in = {yaml.safe_dump(resource) for resource in all_resources() if resource["kind"] not in CUSTOM}
    (tmp_path / "all.yaml").write_text("---\n".join(built_in))
    report = run(tool("kubernetes-validate"), "--strict", "--kubernetes-version", version, tmp_path / "all.yaml")
    assert report.count("INFO") == len(built_in), report


@pytest.mark.parametrize("kind", CUSTOM)
def test_custom_resources_fit_their_definitions(kind):
    definition = TOOLS / "crds" / CUSTOM[kind]
    if not definition.exists():
        missing(f"needs the definition of {kind}: run .ci/tools")
    spec = yaml.safe_load(definition.read_text("utf-8"))["spec"]
    schemas = {f"{spec['group']}/{v['name']}": closed(v["schema"]["openAPIV3Schema"]) for v in spec["versions"]}
    resources = [resource for resource in all_resources() if resource["kind"] == kind]
    assert resources
    for resource in resources:
        jsonschema.Draft4Validator(schemas[resource["apiVersion"]]).validate(resource)


def test_the_default_needs_no_operator_and_a_replay_release_has_no_workers():
    assert render("default").keys() == {"Deployment", "Service", "PodDisruptionBudget"}
    assert render("replay", f"--values={VARIANTS['cpu'][0]}").keys() == {"Job"}


def test_every_pod_is_restricted_and_read_only():
    for workload in (resource for resource in all_resources() if resource["kind"] in WORKLOADS):
        assert pod_of(workload)["securityContext"] == {
            "runAsNonRoot": True,
            "seccompProfile": {"type": "RuntimeDefault"},
        }
        assert container_of(workload)["securityContext"] == {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        }


def test_selectors_find_the_workers_and_not_the_replay():
    resources = render("everything")
    worker, replay = (resources[kind]["spec"]["template"]["metadata"]["labels"].items() for kind in WORKLOADS)
    selectors = [resources[kind]["spec"]["selector"] for kind in ("Deployment", "PodDisruptionBudget", "Service")]
    for labels in (selector.get("matchLabels", selector).items() for selector in selectors):
        assert labels <= worker
        assert not labels <= replay


def test_the_service_monitor_finds_the_services_port():
    monitor, service = render("cpu")["ServiceMonitor"]["spec"], render("cpu")["Service"]
    assert monitor["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
    assert [endpoint["port"] for endpoint in monitor["endpoints"]] == [p["name"] for p in service["spec"]["ports"]]


def test_the_autoscaler_alone_sets_the_number_of_workers():
    scaled = render("cpu")
    assert "replicas" not in scaled["Deployment"]["spec"]
    assert scaled["ScaledObject"]["spec"]["scaleTargetRef"]["name"] == scaled["Deployment"]["metadata"]["name"]
    assert render("default")["Deployment"]["spec"]["replicas"] == 2


@pytest.mark.parametrize("kind", WORKLOADS)
def test_a_gpu_brings_its_resource_runtime_and_tolerations(kind):
    gpu, cpu = render("everything")[kind], render("everything", "--set=gpu.enabled=false")[kind]
    assert container_of(gpu)["resources"]["limits"] == {"memory": "2Gi", "nvidia.com/mig-1g.10gb": 1}
    assert container_of(cpu)["resources"]["limits"] == {"memory": "2Gi"}
    assert [pod_of(workload).get("runtimeClassName") for workload in (gpu, cpu)] == ["nvidia", None]
    assert [toleration["key"] for toleration in pod_of(gpu)["tolerations"]] == ["spot", "nvidia.com/gpu"]
    assert [toleration["key"] for toleration in pod_of(cpu)["tolerations"]] == ["spot"]


@pytest.mark.parametrize("kind", ["Deployment", "ServeDeployment"])
@pytest.mark.parametrize("value", ["patterns={%s}", "profiles=[publishers.%s]"])
def test_other_patterns_or_profiles_replace_the_pods(kind, value):
    before, after = (render("serve", f"--set={value % word}")[kind] for word in ("advert", "podcast"))
    assert before["spec"]["template"] != after["spec"]["template"]


def test_a_replays_pod_that_is_deleted_is_replaced_however_often():
    rules = render("replay")["Job"]["spec"]["podFailurePolicy"]["rules"]
    status = InterruptedRunError(signal.SIGTERM).status
    assert [rule["action"] for rule in rules if status in rule.get("onExitCodes", {}).get("values", ())] == ["Ignore"]


def test_the_longest_release_name_leaves_room_for_a_shards_number():
    assert len(render("replay", release="r" * 53)["Job"]["metadata"]["name"] + "-9999") <= 63


def test_the_default_tag_is_the_packages_version():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert container_of(render("default")["Deployment"])["image"] == f"registry.example/standfirst:{version}"


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ("image.repository=", "image.repository is required"),
        ("kafka.brokers=", "kafka.brokers is required"),
        ("kafka.brokers=kafka", "brokers"),
        ("kafka.topics.captions=articles", "must all differ"),
        ("kafka.sasl.mechanism=PLAIN", "SASL needs"),
        ("kafka.sasl.mechanism=AWS_MSK_IAM", "kafka.sasl.awsRegion"),
        ("kafka.sasl.scope=kafka", "OIDC needs"),
        ("kafka.sasl.password.secret=login", "password"),
        ("kafka.tls.ca.secret=authority,kafka.tls.ca.key=ca.crt", "kafka.tls.enabled is false"),
        ("kafka.tls.enabled=true,kafka.tls.cert.secret=client,kafka.tls.cert.key=tls.crt", "needs both"),
        ("replicaCount=3", "replicaCount"),
        ("settings.batchsize=3", "batchsize"),
        ("settings.sasl_password=hunter2", "sasl_password"),
        ("settings.http_port=0", "http_port"),
        ("replay.settings.ids=", "replay.settings.ids is empty"),
        ("replay.settings.publishers=", "replay.settings.publishers is empty"),
        ("replay.settings.restart=true", "restart"),
        ("replay.settings.ids={12345678901234567}", "ids"),
        ("kafka.schemaRegistry.url=https://desk:hunter2@registry", "url"),
        ("kafka.schemaRegistry.login.secret=a,kafka.schemaRegistry.login.key=b", "but no url"),
        ("serve.settings.batch_size=3", "batch_size"),
        ("model.path=news-2", "needs model.volume"),
        ("autoscaling.minReplicas=7", "above autoscaling.maxReplicas"),
    ],
)
def test_values_that_cannot_work_are_refused_by_name(value, named):
    result = template(f"--set={value}")
    assert result.returncode != 0
    assert named in result.stderr
