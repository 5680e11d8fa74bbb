import json
from html.parser import HTMLParser

import pytest
from typer.testing import CliRunner

from summarizers.cli.app import app
from summarizers.cli.summarize import BATCH
from tests.summarizers.text.reading import STORIES

FIRST, SECOND = STORIES["en"]
GOOD = {"id": 1, "title": "A crane", "body": f"By Ann Lee\n\n{FIRST} {SECOND}"}
ATTACK = "</mark></title><script>alert(1)</script> [bold red]x[/] \x1b]0;owned\x07 <img src=x onerror=alert(1)>"
HOSTILE = {"id": ATTACK, "title": ATTACK, "format": "text", "language": '"><b>', "body": f"The page says {ATTACK} now."}


@pytest.fixture
def summarize(tmp_path):
    def run(events, *flags, **environment):
        source = tmp_path / "articles.jsonl"
        source.write_text("\n".join(event if isinstance(event, str) else json.dumps(event) for event in events))
        environment = {"STANDFIRST_METHOD": "lead", "COLUMNS": "200", **environment}
        return CliRunner().invoke(app, ["summarize", str(source), *map(str, flags)], env=environment)

    return run


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], {}
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        if data.strip():
            self.text.setdefault(self.tags[-1], []).append(data.strip())


def test_every_input_gets_a_line_in_order_and_a_rejection_sets_the_status(summarize):
    result = summarize([GOOD, "{broken", {"id": "b"}, {"body": " "}, *[GOOD] * BATCH], "--json")
    assert [(line["id"], line["status"]) for line in lines(result)] == [
        (1, "ok"),
        ("articles.jsonl:2", "error"),
        ("b", "error"),
        ("articles.jsonl:4", "skipped"),
        *[(1, "ok")] * BATCH,
    ]
    assert result.exit_code == 1


def test_an_empty_file_of_events_is_mentioned(summarize):
    result = summarize([], "--json")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "standfirst: the input holds no articles\n")


def test_explain_lists_every_sentence_with_its_exclusion(summarize):
    result = summarize([GOOD], "--json", "--explain")
    sentences = [(sentence["text"], sentence.get("excluded")) for sentence in lines(result)[0]["sentences"]]
    assert (sentences, result.exit_code) == ([("By Ann Lee", "byline"), (FIRST, None), (SECOND, None)], 0)


def test_settings_come_from_the_environment_and_flags_win(summarize, tmp_path):
    (tmp_path / "patterns").write_text("^fennow\n")
    settings = {"STANDFIRST_PATTERNS": str(tmp_path / "patterns"), "STANDFIRST_CAPTION_CHARS": "20"}
    assert lines(summarize([GOOD], "--json", **settings))[0]["caption"]["text"] == "Shipping firms…"
    assert lines(summarize([GOOD], "--json", "--caption-chars", 99, **settings))[0]["caption"]["text"] == SECOND
    assert len(lines(summarize([GOOD], "--json", STANDFIRST_HIGHLIGHT_WORDS="15"))[0]["highlights"]) == 2


@pytest.mark.parametrize("flags", [("--method", "best"), ("--caption-chars", 0), ("--patterns", "missing")])
def test_wrong_settings_end_with_status_2_and_no_output(summarize, flags):
    result = summarize([GOOD], *flags)
    assert (result.exit_code, result.stdout, result.stderr.startswith("standfirst: ")) == (2, "", True)


def test_the_terminal_shows_the_caption_and_marks_the_highlights(summarize):
    output = summarize([GOOD]).stdout
    assert f"│ {FIRST}" in output
    assert f"⟦{FIRST}⟧ {SECOND}" in output


def test_a_terminal_that_lacks_a_letter_shows_the_rest(tmp_path):
    (tmp_path / "a.txt").write_text(STORIES["de"][0], "utf-8")
    result = CliRunner(charset="ascii").invoke(app, ["summarize", str(tmp_path / "a.txt"), "--method", "lead"])
    assert (result.exit_code, "S?der?hr ersetzt" in result.stdout) == (0, True)


def test_an_article_cannot_control_the_terminal(summarize):
    output = summarize([HOSTILE], "--explain").stdout
    assert "[bold red]x[/]" in output
    assert not {"\x1b", "\x07"} & set(output)


def test_the_page_shows_cards_highlights_and_explanations(summarize, tmp_path):
    result = summarize([GOOD, {"id": "b"}], "--html", tmp_path / "page.html", "--explain")
    text = Page(tmp_path / "page.html").text
    assert (text["h2"], text["p"], text["mark"]) == (["A crane", "b"], [FIRST], [FIRST])
    assert {"byline", "0.50", "error: the event has no 'body'"} <= set(text["small"])
    assert result.exit_code == 1


def test_the_page_leaves_the_json_as_it_is(summarize, tmp_path):
    assert summarize([GOOD], "--json", "--html", tmp_path / "page.html").stdout == summarize([GOOD], "--json").stdout


def test_an_article_cannot_add_an_element_to_the_page(summarize, tmp_path):
    summarize([HOSTILE], "--html", tmp_path / "page.html", "--explain")
    page = Page(tmp_path / "page.html")
    assert not {"script", "img", "b"} & set(page.tags)
    assert "<script>alert(1)</script>" in page.text["h2"][0]


def test_the_page_overwrites_an_earlier_page_but_no_article_or_patterns_beside_it(tmp_path):
    first, second, page, patterns = (tmp_path / name for name in ("a.html", "b.html", "page.html", "patterns.txt"))
    text = "The Wierdam ferry sails again in May."
    for path in (first, second, patterns):
        path.write_text(text)

    def status(*arguments):
        return CliRunner().invoke(app, ["summarize", "--method", "lead", *map(str, arguments)]).exit_code

    assert status("--html", first, second) == status("--html", patterns, "--patterns", patterns, second) == 2
    assert first.read_text() == patterns.read_text() == text
    assert [status("--html", page, first, second) for _ in range(2)] == [0, 0]


def test_the_page_never_overwrites_an_input(summarize, tmp_path):
    assert summarize([GOOD], "--html", tmp_path / "articles.jsonl").exit_code == 2
    assert json.loads((tmp_path / "articles.jsonl").read_text()) == GOOD


def test_the_terminal_and_the_page_show_confidence_review_and_further_captions(summarize, tmp_path):
    flags = ("--captions", "push=50", "--alternatives", 1, "--review-below", 1)
    [line] = lines(summarize([GOOD], "--json", *flags))
    shown = f"confidence {str(line['caption']['confidence'] + 1e-9)[:4]} · REVIEW"
    summarize([GOOD], "--html", tmp_path / "page.html", *flags)
    for output in (summarize([GOOD], *flags).stdout, (tmp_path / "page.html").read_text("utf-8")):
        assert all(text in output for text in (shown, "push", line["captions"]["push"]["text"], "alternative 1"))
    assert "REVIEW" not in summarize([GOOD], "--review-below", 0).stdout


@pytest.mark.parametrize(
    "flags",
    [
        ("--captions", "90"),
        ("--captions", "push=short"),
        ("--captions", "push=90,push=80"),
        ("--captions", "push=5"),
        ("--captions", "a b=90"),
        ("--alternatives", -1),
        ("--review-below", 80),
        ("--review-below", "nan"),
    ],
)
def test_a_wrong_caption_option_is_named(summarize, flags):
    result = summarize([GOOD], *flags)
    assert (result.exit_code, result.stderr.startswith(f"standfirst: {flags[0]} (")) == (2, True)


def test_a_folder_of_language_files_tunes_another_language(summarize, tmp_path):
    (tmp_path / "it.toml").write_text('titles = "Onorev"\n')
    event = {"language": "it", "body": "Il porto ha assunto ieri Onorev. Rossi come direttore."}
    [untuned], [tuned] = (lines(summarize([event], "--json", *flags)) for flags in ((), ("--languages", tmp_path)))
    assert ("untuned_language" in untuned["reason"], tuned["reason"]) == (True, None)
    assert tuned["caption"]["text"] == event["body"] != untuned["caption"]["text"]
