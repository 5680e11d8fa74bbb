"""The commands, settings, methods and Python API of every release are still there."""

import dataclasses
import inspect
from pathlib import Path

import pytest
import typer.main

import summarizers
from stream.cli.app import app
from stream.replay.settings import ReplaySettings
from stream.serve.settings import ServeSettings
from stream.settings import WorkerSettings
from summarizers.methods import METHODS
from summarizers.text.languages.language import Language
from tests.released.files import read_json, without_additions


@pytest.fixture(params=["1.0.0", "1.1.0", "1.4.0", "1.6.0"])
def interface(request):
    return read_json(Path(__file__).with_name(request.param) / "interface.json")


def test_every_flag_is_still_there(interface):
    for name, old_flags in interface["flags"].items():
        command = typer.main.get_command(app)
        for word in name.split():
            command = command.commands[word]
        flags = {flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)}
        assert flags >= set(old_flags), name


def test_every_setting_has_its_default(interface):
    today = {}
    for settings in (ServeSettings, WorkerSettings, ReplaySettings):
        today |= settings.load().model_dump(mode="json")
    assert without_additions(today, interface["settings"]) == interface["settings"]


def test_every_method_has_its_options(interface):
    today = {name: method.options for name, method in METHODS.items()}
    assert without_additions(today, interface["methods"]) == interface["methods"]


def test_the_python_api_takes_its_parameters_in_their_order(interface):
    assert set(summarizers.__all__) >= set(interface["api"])
    for name, parameters in interface["api"].items():
        if parameters and name != "Summarizer":  # Its parameters are keywords, which each release's own test passes.
            assert list(inspect.signature(getattr(summarizers, name)).parameters)[: len(parameters)] == parameters


def test_a_language_file_may_have_every_key_that_it_had():
    keys = read_json(Path(__file__).with_name("1.7.0") / "language_keys.json")
    assert {field.name for field in dataclasses.fields(Language)} >= set(keys)
