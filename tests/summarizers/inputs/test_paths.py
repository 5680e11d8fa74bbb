import pytest

from summarizers.errors import InvalidArticleError
from summarizers.inputs.events import parse_event
from summarizers.inputs.files import read_entries
from summarizers.inputs.paths import advice_on, parse_paths


def body_of(event, mapping):
    return parse_event(event, "key", parse_paths(mapping)).article.body


def node(*content):
    return {"content": [{"value": item} if isinstance(item, str) else item for item in content]}


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ("text=body", "once for any of id, body"),
        ("body=a,BODY=b", "once for any of"),
        ("body=a..b", "field=dotted.path"),
        ("body=parts[*].content", "with dots only"),
        ("body=parts[0]", "with dots only"),
        ("body=$.parts", "with dots only"),
        ("body=parts*.content", "stands alone"),
        ("body=parts.**", "stands alone"),
        ("body=parts.-1", "counted from 0"),
        ("body=*.content", "an event is an object"),
        ("title=parts.*.content", "only the body"),
        ("body=story,title=story.title", "title=story.title can never match: body=story"),
        ("id=story,body=story.html", "body=story.html can never match"),
    ],
)
def test_a_path_that_can_never_match_is_refused(mapping, cause):
    with pytest.raises(ValueError, match=cause):
        parse_paths(mapping)


def test_a_field_may_stand_inside_the_metadata_or_be_one_of_the_blocks():
    paths = parse_paths(" Metadata = story , body=story.parts,intro=story.parts.0, id=$id")
    article = parse_event({"$id": 1, "story": {"parts": ["A", "B"]}}, None, paths).article
    assert (article.id, article.intro, article.body) == (1, "A", ("A", "B"))


def test_a_body_that_is_one_item_of_a_list_gets_advice():
    assert "body=story.parts.*.html reads all" in advice_on({"body": "story.parts.0.html"})
    assert [advice_on(paths) for paths in ({}, {"body": "stories.0.parts.*"}, {"title": "a.0"})] == [None] * 3


@pytest.mark.parametrize(
    ("parts", "mapping", "body"),
    [
        (["A", None, "B"], "body=parts", ("A", None, "B")),
        (["A", {"url": "x"}], "body=parts.*", ("A", None)),
        ([{"url": "x"}, {"text": "A"}, 3, {"text": {}}], "body=parts.*.text", (None, "A", None, None)),
        ([{"url": "x"}], "body=parts.*.text", (None,)),
        ([], "body=parts.*.text", ()),
        ([{"text": ["It sank.", "All live."]}], "body=parts.*.text", (("It sank.", "All live."),)),
    ],
)
def test_each_item_of_the_list_keeps_its_index(parts, mapping, body):
    assert body_of({"parts": parts}, mapping) == body


@pytest.mark.parametrize(
    ("block", "text"),
    [
        (node("The ", "old", " ferry sank. ", "All live."), "The old ferry sank. All live."),
        (node("", node("The ferry"), " sank at ", node("Wierdam"), "."), "The ferry sank at Wierdam."),
        (node("It cost $", "3.", "5 million, said “", "Lee", "”."), "It cost $3.5 million, said “Lee”."),
        (node(node(node("apples")), node(node("pe", "ars"))), ("apples", "pears")),
        (
            node("The harbour", "It sank.", "“All live.”", "12 swam."),
            ("The harbour", "It sank.", "“All live.”", "12 swam."),
        ),
        (
            node("T", "HE ferry of Ann Mc", "Donald left the U.", "S. today."),
            "THE ferry of Ann McDonald left the U.S. today.",
        ),
        (node(), None),
    ],
)
def test_a_second_star_joins_the_runs_of_a_paragraph_but_not_two_paragraphs(block, text):
    assert body_of({"parts": [block]}, "body=parts.*.content.*.value") == (text,)


@pytest.mark.parametrize(
    ("event", "mapping", "cause"),
    [
        ({}, "body=parts.*.text", "the event has no 'parts'"),
        ({"dek": ""}, "intro=dek", "the event has no 'body'"),
        ({"parts": "A"}, "body=parts.*.text", "'parts' is not a list"),
        ({"parts": [{"text": "A"}]}, "body=parts", r"name the text in each item, as body=parts\.\*\.text"),
        ({"parts": [{"text": {"html": "A"}}]}, "body=parts.*.text", "is not a string in any block"),
        ({"body": "A", "dek": {}}, "intro=dek", "'dek' is not a string"),
    ],
)
def test_an_event_that_does_not_fit_the_mapping_is_refused_with_its_cause(event, mapping, cause):
    with pytest.raises(InvalidArticleError, match=cause):
        body_of(event, mapping)


def test_blocks_that_nest_without_end_are_refused():
    block = node("A")
    for _ in range(500):
        block = node(block)
    with pytest.raises(InvalidArticleError, match="more than 30 levels"):
        body_of({"parts": [block]}, "body=parts.*.content.*.value")


def test_the_intro_is_read_only_when_it_is_mapped():
    event = {"body": "A", "intro": "B"}
    assert [parse_event(event, "k", paths).article.intro for paths in ({}, {"intro": "intro"})] == [None, "B"]


def test_a_text_file_becomes_an_event_in_the_mapped_schema(tmp_path):
    (tmp_path / "a.md").write_text("Text")
    paths = parse_paths("id=story.key,body=story.parts.*.html")
    [entry] = read_entries([tmp_path / "a.md"], paths)
    assert entry.event == {"format": "markdown", "story": {"key": "a.md", "parts": [{"html": "Text"}]}}
