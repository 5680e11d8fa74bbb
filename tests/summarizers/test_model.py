import json

import numpy as np
import pytest
from typer.testing import CliRunner

from summarizers import ConfigurationError
from summarizers.cli.app import app
from summarizers.model import BUNDLED, MANIFEST, Model, Part, create, save_part


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "house-1"
    create(folder)
    save_part(folder, "vectors", Part({"words": ["één"]}, {"table": np.eye(2, dtype=np.float32)}))
    return folder


def test_a_part_comes_back_as_it_was_saved(folder):
    model = Model(folder)
    part = model.part("vectors")
    assert (model.name, part.config, part.arrays["table"].tolist()) == ("house-1", {"words": ["één"]}, [[1, 0], [0, 1]])


def test_json_saved_again_on_windows_still_opens(folder):
    for path in folder.glob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_bytes()), indent=1), "utf-8-sig", newline="\r\n")
    assert Model(folder).part("vectors").config == {"words": ["één"]}


@pytest.mark.parametrize(
    ("name", "damage"),
    [("vectors.safetensors", lambda data: data[:-1] + b"\x01"), ("vectors.json", lambda data: b'{"words": []}')],
)
def test_a_changed_file_is_refused(folder, name, damage):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(ConfigurationError, match="checksum"):
        Model(folder).part("vectors")


def test_a_missing_part_names_the_command_that_trains_it(folder):
    with pytest.raises(ConfigurationError, match=r"standfirst train .* --part ranker"):
        Model(folder).part("ranker")


def test_a_part_is_refused_once_what_it_was_trained_on_is_replaced(folder):
    save_part(folder, "seq2seq", Part({}, {}), built_on=["vectors"])
    assert Model(folder).part("seq2seq").config == {}
    save_part(folder, "vectors", Part({"words": ["twee"]}, {}))
    with pytest.raises(ConfigurationError, match="trained on other 'vectors'"):
        Model(folder).part("seq2seq")


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ('{"format": 2}', "has format 2; this release reads format 1"),
        ('{"format": 1, "name": "a", "parts": {"ranker": 3}}', "not a model folder"),
        ("[]", "not a model folder"),
        ("", "not a model folder"),
    ],
)
def test_a_manifest_that_cannot_be_used_says_why(folder, manifest, message):
    (folder / MANIFEST).write_text(manifest)
    with pytest.raises(ConfigurationError, match=message):
        Model(folder)


def test_the_bundled_model_is_whole_and_holds_no_pickles():
    model = Model()
    parts = json.loads((BUNDLED / MANIFEST).read_text())["parts"]
    assert all(model.part(name).arrays for name in parts)
    assert {path.suffix for path in BUNDLED.iterdir()} == {".json", ".safetensors", ".md"}


@pytest.mark.parametrize("command", [["summarize", "-", "--json", "--method", "lead"], ["methods"]])
def test_the_flag_bundled_overrules_a_variable_that_names_another_model(command):
    def run(*flags, **variables):
        return CliRunner().invoke(app, [*command, *flags], input="The ferry sails again today.", env=variables)

    assert run(STANDFIRST_MODEL="absent").exit_code == 2
    assert run("--model", "bundled", STANDFIRST_MODEL="absent").stdout == run().stdout != ""
