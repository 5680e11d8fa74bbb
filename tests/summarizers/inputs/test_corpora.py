import gzip
import lzma

import pytest

from summarizers import ConfigurationError
from summarizers.inputs.corpora import CorpusError, read_records, reporting_files, training_files
from tests.summarizers.samples import write_lines

LINES = '{"id": 1, "body": "Één zin\u2028hier.", "summary": "Kort."}\n{"id": 2, "body": "Twee.", "intro": "Ook."}\n'


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def names(files, folder):
    return [file.relative_to(folder).as_posix() for file in files]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl.xz", lzma.compress(LINES.encode())),
        ("A.JSONL.GZ", gzip.compress(LINES.encode())),
        ("a.jsonl", LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("a.jsonl", LINES.rstrip().encode()),
    ],
    ids=["xz", "gzip", "windows", "no-last-line-feed"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    records = list(read_records(training_files([tmp_path])))
    assert [(r.id, r.articles[0].body, r.references) for r in records] == [
        (1, "Één zin\u2028hier.", ("Kort.",)),
        (2, "Twee.", ("Ook.",)),
    ]


def test_a_cluster_has_an_article_for_each_document_and_blank_summaries_do_not_count(tmp_path):
    cluster = {"documents": ["One.", "Two."], "language": "en", "references": [" "], "summary": ["A.", "B."]}
    (record,) = read_records([write_lines(tmp_path / "c.jsonl", [cluster])])
    assert [(article.body, article.language) for article in record.articles] == [("One.", "en"), ("Two.", "en")]
    assert (record.id, record.references) == ("c.jsonl:1", ("A.", "B."))


@pytest.mark.parametrize(
    ("intro", "references"),
    [
        ('<p>Fish &amp; <a href="/chips">chips</a> sell. They do.</p>', ("Fish & chips sell. They do.",)),
        ("<ul><li>One point</li><li>Another point</li></ul>", ("One point\nAnother point",)),
        ("The [new ferry](https://example.org/ferry) sails.", ("The new ferry sails.",)),
        ("Rates stay <4% and >2%", ("Rates stay <4% and >2%",)),
        ("<p> </p>", ()),
    ],
)
def test_the_markup_of_a_summary_is_no_part_of_it(tmp_path, intro, references):
    (record,) = read_records([write_lines(tmp_path / "c.jsonl", [{"body": "x", "intro": intro}])])
    assert record.references == references


def test_the_limit_holds_for_each_file(tmp_path):
    files = [write_lines(tmp_path / f"{n}.jsonl", [{"id": f"{n}{i}", "body": "x"} for i in range(3)]) for n in "ab"]
    assert [record.id for record in read_records(files, 2)] == ["a0", "a1", "b0", "b1"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'{"body": "x"}\n{"body": \n', "a.jsonl:2 is not one JSON object"),
        ("a.jsonl", b"[1]\n", "a.jsonl:1: the line is not a JSON object"),
        ("a.jsonl", b'{"text": "x"}\n', "a.jsonl:1: .*'body'"),
        ("a.jsonl", b'{"body": "x", "summary": 3}\n', "'summary' is neither"),
        ("a.jsonl", LINES.encode("utf-16"), "not UTF-8"),
        ("a.jsonl.xz", lzma.compress(LINES.encode())[:-20], "a.jsonl.xz"),
        ("a.jsonl.gz", b"plain text", "Not a gzipped file"),
    ],
    ids=["json", "array", "no-body", "summary", "utf-16", "cut-off", "not-gzip"],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(CorpusError, match=message):
        list(read_records([tmp_path / name]))


def test_training_never_takes_a_folders_held_out_files(tmp_path):
    touch(tmp_path, "a/Train-1.jsonl.xz", "a/test.jsonl", "b/train/1.jsonl", "b/validation.jsonl", "c/days.jsonl")
    assert names(training_files([tmp_path]), tmp_path) == ["a/Train-1.jsonl.xz", "b/train/1.jsonl"]
    assert names(reporting_files([tmp_path / name for name in "abc"]), tmp_path) == [
        "a/test.jsonl",
        "b/validation.jsonl",
        "c/days.jsonl",
    ]


def test_an_archive_without_train_files_is_taken_whole_but_for_what_is_held_out(tmp_path):
    touch(tmp_path, "2024.jsonl", "._2024.jsonl", "test.jsonl", "notes.txt")
    assert names(training_files([tmp_path, tmp_path / "2024.jsonl"]), tmp_path) == ["2024.jsonl"]


def test_a_folder_without_a_fitting_file_is_refused(tmp_path):
    touch(tmp_path, "test.jsonl")
    with pytest.raises(ConfigurationError, match=r"no train\*"):
        training_files([tmp_path])
    with pytest.raises(ConfigurationError, match="does not exist"):
        training_files([tmp_path / "gone"])
