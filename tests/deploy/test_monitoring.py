"""The alerts, the dashboard and the chart's probes ask only for what a running worker gives."""

import json
import re
import sys
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

from deploy.kafka.broker import free_port
from stream.cli.embedded import embedded_broker
from tests.deploy.chart import container_of, render
from tests.deploy.tools import ROOT, run, tool
from tests.stream.monitoring.test_health import get
from tests.stream.rig import Rig, article, wait_for

MONITORING = ROOT / "deploy" / "monitoring"
CASES = Path(__file__).with_name("alert_cases.yaml")
ALERTS = yaml.safe_load((MONITORING / "alerts.yaml").read_text("utf-8"))["groups"][0]["rules"]
DASHBOARD = json.loads((MONITORING / "dashboard.json").read_text("utf-8"))
QUERIES = [target["expr"] for panel in DASHBOARD["panels"] for target in panel.get("targets", ())]
VARIABLES = [re.fullmatch(r"label_values\((.*), \w+\)", v["query"])[1] for v in DASHBOARD["templating"]["list"][1:]]

TARGET_LABELS = {"namespace", "job", "instance"}
OPERATORS = {"min", "and", "or", "unless", "offset", "sum", "max"}
GROUPING = r"\b(?:by|on) \((.*?)\)"


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    """Of a worker that has met each kind of record."""
    port = free_port()
    with embedded_broker() as address, closing(Rig(address, tmp_path_factory.mktemp("worker"))) as rig:
        worker = rig.start("worker", http_port=port)
        worker.wait_for("partitions_assigned")
        rig.send([article(1), article(2, body=""), ("bad", b"not JSON")])
        rig.drain(worker)
        wait_for(lambda: "partition=" in get(port, "/metrics")[1], "the lag")
        yield port


@pytest.mark.skipif(sys.platform != "linux", reason="process metrics come from /proc")
@pytest.mark.parametrize("query", [*(alert["expr"] for alert in ALERTS), *QUERIES, *VARIABLES])
def test_each_metric_and_label_in_a_query_is_one_that_the_worker_exports(query, port):
    samples = [s for family in text_string_to_metric_families(get(port, "/metrics")[1]) for s in family.samples]
    # Without groupings and ranges, a word is a metric unless it is an operator or a function.
    selectors = re.findall(r"\b([a-z_]+)\b(?!\()(?:\{(.*?)\})?", re.sub(rf"{GROUPING}|\[.*?\]", "", query))
    labels = set()
    for metric, matchers in (selector for selector in selectors if selector[0] not in OPERATORS):
        wanted = {(k, v) for k, v in re.findall(r'(\w+)=~?"(.*?)"', matchers) if k not in TARGET_LABELS and v[0] != "$"}
        series = [sample.labels for sample in samples if sample.name == metric and wanted <= sample.labels.items()]
        assert series, f"the worker exports no {metric}{{{matchers}}}"
        labels |= TARGET_LABELS | series[0].keys()
    assert labels
    assert {label for group in re.findall(GROUPING, query) for label in group.split(", ")} <= labels


def test_the_worker_answers_on_each_path_that_the_chart_names(port):
    resources = render("cpu")
    probes = [v["httpGet"] for k, v in container_of(resources["Deployment"]).items() if k.endswith("Probe")]
    paths = [entry["path"] for entry in probes + resources["ServiceMonitor"]["spec"]["endpoints"]]
    assert [get(port, path)[0] for path in paths] == [200] * 4


def test_the_rules_and_the_dashboards_queries_are_valid(tmp_path):
    rules = [{"record": f"panel:{n}", "expr": re.sub(r"\$__\w+", "5m", q)} for n, q in enumerate(QUERIES + VARIABLES)]
    (tmp_path / "panels.yaml").write_text(yaml.safe_dump({"groups": [{"name": "panels", "rules": rules}]}))
    run(tool("promtool"), "check", "rules", MONITORING / "alerts.yaml", tmp_path / "panels.yaml")


def test_each_alert_fires_for_its_fault_and_for_no_other():
    run(tool("promtool"), "test", "rules", CASES)
    assert set(re.findall(r'alertname="(\w+)"', CASES.read_text())) == {alert["alert"] for alert in ALERTS}
