"""Marks the tests that `make quick` leaves out: those that need a broker, a trainer, a download or a deployment tool.

A test is slow by its folder or by a fixture that it uses. Any other needs `@pytest.mark.slow`.
"""

from pathlib import Path

import pytest

from summarizers.captions.careful.kernels import PART
from summarizers.model import Model
from tests.deploy.tools import missing

TESTS = Path(__file__).parent
SLOW_FOLDERS = (TESTS / "deploy", TESTS / "summarizers" / "training")
BROKER_FIXTURES = {"apache_kafka", "any_rig"}


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses.
def pytest_collection_modifyitems(items):
    for item in items:
        in_slow_folder = any(item.path.is_relative_to(folder) for folder in SLOW_FOLDERS)
        if in_slow_folder or BROKER_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def pretrained_encoder():
    """That of the bundled careful judge. The first time, it is a download of 1.1 GB."""
    name = Model().part(PART).config["encoder"]
    try:
        pytest.importorskip("huggingface_hub").hf_hub_download(name, "model.safetensors")
    except OSError as error:
        missing(f"{name} cannot be downloaded: {error}")
