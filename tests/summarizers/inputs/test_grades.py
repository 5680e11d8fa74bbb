import json

import pytest

from summarizers.inputs.corpora import CorpusError
from summarizers.inputs.grades import Grade, read_grades
from tests.summarizers.samples import write_lines

BODY = "A ferry sank. Nobody drowned. He swam. It was cold."
STARTS = (0, 14, 30, 39)


def grades_in(tmp_path, line, *corpora):
    [graded] = read_grades([write_lines(tmp_path / "grades.jsonl", [line])], corpora)
    return [graded.grade_at(start) for start in STARTS]


def test_a_sentence_is_named_by_its_place_or_by_its_text(tmp_path):
    line = {"body": BODY, "good": [[0, 13]], "fair": ["Nobody drowned."]}
    assert grades_in(tmp_path, line) == [Grade.GOOD, Grade.FAIR, None, None]
    assert grades_in(tmp_path, line | {"graded_to": 38}) == [Grade.GOOD, Grade.FAIR, Grade.UNFIT, None]
    assert grades_in(tmp_path, line | {"unfit": ["It was cold."]}) == [Grade.GOOD, Grade.FAIR, None, Grade.UNFIT]


def test_a_text_grades_each_of_its_copies(tmp_path):
    line = {"body": "A ferry sank. A ferry sank.", "good": ["A ferry sank."], "graded_to": 27}
    assert grades_in(tmp_path, line)[:2] == [Grade.GOOD, Grade.GOOD]


def test_a_line_may_name_a_record_of_a_corpus_and_put_its_intro_back(tmp_path):
    for name, body in (("north", "Another story altogether."), ("south", "It was cold.")):
        (tmp_path / name).mkdir()
        write_lines(tmp_path / name / "train.jsonl", [{"id": 7, "body": body, "references": ["A ferry sank."]}])
    line = {"corpus": "south/train", "id": 7, "intro": True, "good": [[0, 13]]}
    [graded] = read_grades([write_lines(tmp_path / "grades.jsonl", [line])], [tmp_path])
    assert graded.article.body == "A ferry sank.\n\nIt was cold."


def test_a_file_from_windows_reads_the_same(tmp_path):
    line = {"body": BODY, "good": ["A ferry sank."]}
    (tmp_path / "windows.jsonl").write_bytes(f"\r\n{json.dumps(line)}\r\n\r\n".encode("utf-8-sig"))
    [graded] = read_grades([tmp_path / "windows.jsonl"])
    assert graded.stretches == [((0, 13), Grade.GOOD)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"body": BODY, "Good": ["A ferry sank."], "graded_to": 9}, "write 'Good' in lower case"),
        ({"body": BODY, "good": [""]}, "entry 1 of `good` is not in the body"),
        ({"body": BODY}, "has no grades"),
        ({"body": BODY, "good": ["A ship sank."]}, "entry 1 of `good` is not in the body"),
        ({"body": BODY, "fair": [[0, 5], [9, 900]]}, "entry 2 of `fair` is not in the body"),
        ({"body": BODY, "good": "A ferry sank."}, "'good' is not as"),
        ({"body": BODY, "graded_to": 9, "version": 2}, "'version' is not as"),
        ({"body": BODY, "shortened": [{"spans": [[0, 7]], "grade": "fine"}]}, "'shortened' is not as"),
        ({"good": [[0, 5]]}, "has no 'body'"),
        ({"corpus": "north/train", "id": 7, "good": [[0, 5]]}, "which no CORPUS holds"),
        ([], "not a JSON object"),
    ],
)
def test_a_wrong_line_is_named_with_its_cause(tmp_path, line, message):
    with pytest.raises(CorpusError, match=f"grades.jsonl:1.*{message}"):
        grades_in(tmp_path, line)
