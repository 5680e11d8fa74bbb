"""Runs the commands of docs/newsroom.md as they are printed, on topics of the test's own."""

import re
import shlex

import orjson

from summarizers.model import Model
from tests.stream.editor import caption_text, topic_of
from tests.stream.rig import ROOT

PIN = "The Wierdam ferry will sail again on 3 May."
BANNED = "A fire has destroyed a bakery"
LATE = {"id": "late", "publisher": "courier", "parts": [{"content": "The town library opens on Sundays from March."}]}


class Manual:
    """A shell that knows as much as the page uses: `export`, `&`, `kill -9 $!` and `>`."""

    def __init__(self, rig):
        blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "newsroom.md").read_text("utf-8"), re.DOTALL)
        self.steps = [list(map(shlex.split, block.splitlines())) for block in blocks]
        self.worker, self._rig, self._variables = None, rig, {"method": "rnn"}
        (rig.folder / "docs").symlink_to(ROOT / "docs")

    def next_step(self):
        """Returns the process of the step's last command."""
        return [self._run(words) for words in self.steps.pop(0)][-1]

    def _run(self, words):
        match words:
            case ["export", assignment]:
                name, _, value = assignment.removeprefix("STANDFIRST_").lower().partition("=")
                self._variables[name] = topic_of(self._rig) if name == "override_topic" else value
            case ["kill", "-9", "$!"]:
                self.worker.kill()
            case [*command, "&"]:
                self.worker = self._start(command)
            case [*command, ">", file]:
                process = self._run(command)
                (self._rig.folder / file).write_text(process.stdout, "utf-8")
                return process
            case command:
                process = self._start(command)
                assert process.wait() == 0, process.stderr
                return process
        return None

    def _start(self, command):
        assert command[0] == "standfirst"
        return self._rig.start(*command[1:], source=self._rig.folder, **self._variables)


def test_editors_decisions_outlive_a_kill_and_a_replay_with_the_judge_that_they_trained(rig, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    manual = Manual(rig)
    assert "Wierdam" in manual.next_step().stdout

    manual.next_step()
    rig.drain(manual.worker)
    first = rig.latest(rig.captions)
    assert [first[key]["publisher"] for key in ("ferry", "sluis")] == ["courier", "dagblad"]
    assert len(first["ferry"]["captions"]["push"]["text"]) <= 90
    assert "captions" not in first["sluis"]
    assert all("block" in span for event in first.values() for span in event["caption"]["spans"])
    assert "Dagblad" not in str(rig.latest(rig.highlights)["sluis"]["highlights"])
    assert BANNED in shown_of(rig, "bakery")

    assert manual.next_step().stdout.startswith(f"Banned: {BANNED}")
    check_that_the_decisions_stand(rig, first["ferry"]["model"])

    assert [line.split()[1:3] for line in manual.next_step().stdout.splitlines()] == [
        ["ferry", "pin"],
        ["bakery", "ban"],
    ]
    rig.send([LATE])

    manual.next_step()
    grades = {line["id"]: line for line in lines_of(rig.folder / "grades.jsonl")}
    [(start, end)] = grades["bakery"]["unfit"]
    assert grades["bakery"]["body"][start:end].startswith(BANNED)
    assert grades["ferry"]["fair"]
    assert Model(rig.folder / "newsroom-1").checksum("judge") != Model().checksum("judge")

    published = len(rig.read(rig.captions))
    diff = manual.next_step()
    assert {line["setting"] for line in diff.logged("settings_differ")} == {"model"}
    changes = {line["article_id"]: line for line in lines_of(rig.folder / "changes.jsonl")}
    assert changes["late"]["new"]["model"] == "newsroom-1"
    assert "ferry" not in changes
    assert BANNED not in str(changes)
    assert len(rig.read(rig.captions)) == published

    assert orjson.loads(manual.next_step().stdout)["articles"] == 4
    rig.drain(manual.worker)
    check_that_the_decisions_stand(rig, "newsroom-1")
    assert not manual.steps

    forgetful = rig.run("replay", fields="body=parts.*.content")
    assert (forgetful.wait(), "would undo that" in forgetful.stderr) == (2, True)
    check_that_the_decisions_stand(rig, "newsroom-1")


def lines_of(file):
    return list(map(orjson.loads, file.read_bytes().splitlines()))


def shown_of(rig, key):
    return str([rig.latest(topic)[key] for topic in (rig.captions, rig.highlights)])


def check_that_the_decisions_stand(rig, model):
    latest = rig.latest(rig.captions)
    assert {event["model"] for event in latest.values()} == {model}
    assert caption_text(latest["ferry"]) == latest["ferry"]["captions"]["push"]["text"] == PIN
    assert caption_text(latest["bakery"])
    assert BANNED not in shown_of(rig, "bakery")
