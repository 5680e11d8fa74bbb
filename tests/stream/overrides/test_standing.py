"""How an article's decisions add up, and which grades they give. No broker is needed."""

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stream.overrides.decision import ArticleCopy, Decision, Stored, Whereabouts
from stream.overrides.grades import graded_lines
from stream.overrides.in_force import Standing
from summarizers.inputs.grades import read_grades

SENTENCES = [
    "The harbour board, which met on Monday, has ordered a new crane for the north quay.",
    "The crane will lift containers of sixty tonnes.",
    "Fishing boats move to the south quay in May.",
]
BODY = f"<p>🏗 {SENTENCES[0]}</p><p>{SENTENCES[1]} {SENTENCES[2]}</p>"


def decision(action, text="", body=BODY, replaced=SENTENCES[0]):
    source = Whereabouts(topic="articles", partition=0, offset=0, newest_up_to=1)
    copy = ArticleCopy(title=None, body=body, format="html", language="en")
    return Decision(action=action, article_id="a", text=text, source=source, replaced=replaced, article=copy)


def added_up(history):
    standing = Standing([])
    for stored in history:
        standing = standing.after(stored)
    return standing.override


def stored(decisions):
    return [Stored(decision(*one), b"a", offset, 0) for offset, one in enumerate(decisions)]


def test_a_pin_and_a_suppression_replace_each_other_and_bans_add_up_until_they_are_cleared():
    history = stored([("ban", "x"), ("pin", "p"), ("ban", "y"), ("suppress",), ("pin", "q"), ("clear",)])

    assert added_up(history[:4])[1:] == (None, None, True, ("x", "y"))
    assert added_up(history[:5])[1:] == ("q", None, False, ("x", "y"))
    assert added_up(history) == (5, None, None, False, ())


@settings(derandomize=True)
@given(st.lists(st.sampled_from([("ban", "x"), ("ban", "y"), ("pin", "p"), ("suppress",), ("clear",)]), min_size=1))
def test_compaction_changes_nothing_that_is_in_force(decisions):
    history = stored(decisions)
    last_of_each_key = {one.decision.record_key(one.key): one for one in history}

    assert added_up(sorted(last_of_each_key.values(), key=lambda one: one.offset)) == added_up(history)


@pytest.mark.parametrize(
    ("decisions", "grades"),
    [
        ([("ban", "fishing boats move")], [None, None, "UNFIT"]),
        ([("suppress",)], ["UNFIT", None, None]),
        ([("pin", SENTENCES[1])], ["UNFIT", "GOOD", None]),
        ([("pin", SENTENCES[0])], ["GOOD", None, None]),
        ([("pin", "The harbour board has ordered a new crane.")], ["FAIR", None, None]),
        ([("pin", "Marl gets a giant.")], ["UNFIT", None, None]),
        ([("ban", SENTENCES[1]), ("ban", SENTENCES[2]), ("pin", SENTENCES[1])], ["UNFIT", "GOOD", "UNFIT"]),
    ],
)
def test_decisions_become_grades_that_training_reads(tmp_path, decisions, grades):
    [line] = graded_lines(decision(*one) for one in decisions)
    (tmp_path / "grades.jsonl").write_bytes(orjson.dumps(line))

    [graded] = read_grades([tmp_path / "grades.jsonl"])
    found = [graded.grade_at(BODY.index(sentence)) for sentence in SENTENCES]
    assert [None if grade is None else grade.name for grade in found] == grades


@pytest.mark.parametrize(("action", "grade"), [("suppress", "unfit"), ("pin", "fair")])
def test_a_caption_of_two_sentences_grades_only_its_first(action, grade):
    caption = f"{SENTENCES[1]} {SENTENCES[2]}"
    [line] = graded_lines([decision(action, caption if action == "pin" else "", replaced=caption)])

    graded = {name: [BODY[slice(*own)] for own in line[name]] for name in ("good", "fair", "unfit") if name in line}
    assert graded == {grade: [SENTENCES[1]]}


def test_a_caption_that_is_pinned_as_it_stood_is_never_unfit():
    body = f"{BODY}<p>Work starts soon.</p><p>{SENTENCES[0]}</p>"
    assert not list(graded_lines([decision("pin", SENTENCES[0], body=body)]))


def test_each_revision_has_its_own_line_and_a_decision_that_grades_nothing_has_none():
    decisions = [decision("ban", SENTENCES[1]), decision("ban", SENTENCES[2], body=f"<p>{SENTENCES[2]}</p>")]

    assert [len(line["unfit"]) for line in graded_lines(decisions)] == [1, 1]
    assert not list(graded_lines([decision("pin", "Marl gets a giant.", replaced=None)]))
