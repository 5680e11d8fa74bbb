"""Marks the tests that `make quick` leaves out: those that need a broker, a trainer, a download or a deployment tool.

A test is slow by its folder or by a fixture that it uses. Any other needs `@pytest.mark.slow`.
"""

from pathlib import Path

import pytest

TESTS = Path(__file__).parent
SLOW_FOLDERS = (TESTS / "deploy", TESTS / "summarizers" / "training")
BROKER_FIXTURES = {"apache_kafka", "any_rig"}


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses.
def pytest_collection_modifyitems(items):
    for item in items:
        in_slow_folder = any(item.path.is_relative_to(folder) for folder in SLOW_FOLDERS)
        if in_slow_folder or BROKER_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)
