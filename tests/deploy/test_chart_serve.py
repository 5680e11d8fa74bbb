"""The chart's preview server."""

import json

from stream.serve.settings import ServeSettings
from tests.deploy.chart import CHART, container_of, render, settings_of


def test_it_captions_as_the_workers_do_with_its_own_settings_on_top(tmp_path):
    worker, server = (settings_of(render("everything"), kind, tmp_path) for kind in ("Deployment", "ServeDeployment"))
    differences = {name: value for name, value in server if value != getattr(worker, name, None)}
    assert differences == {"device": "cpu", "method": "lead", "alternatives": 2, "max_request_bytes": 5_000_000}


def test_it_gets_no_secret_and_no_gpu():
    server = render("everything")["ServeDeployment"]
    assert "secret" not in json.dumps(server).lower().replace("imagepullsecrets", "")
    assert "nvidia" not in json.dumps(server)
    assert container_of(server)["resources"] == {"limits": {"memory": "1Gi"}}


def test_it_runs_alone_without_kafka(tmp_path):
    resources = render("serve", "--set=worker.enabled=false,kafka.brokers=")
    assert resources.keys() == {"ServeDeployment", "ServeService"}
    assert settings_of(resources, "ServeDeployment", tmp_path).http_host == "0.0.0.0"


def test_its_service_reaches_only_its_pods_and_is_not_scraped(tmp_path):
    resources = render("everything")
    service, server = resources["ServeService"]["spec"], resources["ServeDeployment"]
    ours, workers = (one["spec"]["template"]["metadata"]["labels"].items() for one in (server, resources["Deployment"]))
    assert service["selector"].items() <= ours
    assert not service["selector"].items() <= workers
    assert not resources["Service"]["spec"]["selector"].items() <= ours

    [port], [opened] = service["ports"], container_of(server)["ports"]
    listens_on = settings_of(resources, "ServeDeployment", tmp_path).http_port
    assert (port["targetPort"], listens_on) == (opened["name"], opened["containerPort"])
    assert port["name"] not in [endpoint["port"] for endpoint in resources["ServiceMonitor"]["spec"]["endpoints"]]


def test_the_values_offer_each_of_its_settings():
    schema = json.loads((CHART / "values.schema.json").read_text("utf-8"))
    listed = schema["properties"]["serve"]["properties"]["settings"]["propertyNames"]["enum"]
    from_other_values = {"model", "patterns", "profiles", "device", "http_host", "http_port"}
    assert {*listed} == ServeSettings.model_fields.keys() - from_other_values
