import pytest

from tests.summarizers.text.reading import FORMATS, TUNED_STORIES, read, written_as


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("language", TUNED_STORIES)
def test_one_sentence_shows_its_language(language, format_):
    document = read(written_as(format_, TUNED_STORIES[language][1]), None, format_)
    assert (document.language, document.flags) == (language, ())


def test_navigation_in_another_language_does_not_count():
    assert read(f"<nav>{' '.join(TUNED_STORIES['en'] * 2)}</nav><p>{TUNED_STORIES['nl'][0]}</p>", None).language == "nl"


@pytest.mark.parametrize(
    ("tag", "expected"), [("nl-BE", "nl"), (" EN ", "en"), ("dut", "nl"), ("und", "de"), ("", "de")]
)
def test_a_language_tag_is_trusted_if_it_names_a_language(tag, expected):
    assert read(TUNED_STORIES["de"][1], tag).language == expected


def test_another_language_gets_a_result_and_a_flag():
    document = read("La città chiude il vecchio ponte da lunedì. I lavori dureranno otto mesi.", None)
    assert (document.language, document.flags, len(document.candidates)) == ("it", ("untuned_language",), 2)


@pytest.mark.parametrize("tag", ["mul", "zxx", "mis", "qaa", "xx", "unknown", "x-default", "*"])
def test_a_tag_that_names_no_single_language_leaves_detection_on(tag):
    document = read(" ".join(TUNED_STORIES["fr"]), tag)
    assert (document.language, document.flags) == ("fr", ())


@pytest.mark.parametrize("tag", TUNED_STORIES)
@pytest.mark.parametrize("language", TUNED_STORIES)
def test_a_tag_that_the_text_contradicts_is_kept_and_flagged(language, tag):
    document = read(" ".join(TUNED_STORIES[language]), tag)
    assert (document.language, document.flags) == (tag, () if tag == language else ("language_mismatch",))


@pytest.mark.parametrize(
    ("tag", "body", "is_flagged"),
    [
        ("en", "港口将于五月开放新船闸，工程历时四年，造价十二亿元。", True),
        ("it", " ".join(TUNED_STORIES["en"]), True),
        ("ita", "La città chiude il vecchio ponte da lunedì e i lavori dureranno almeno otto mesi.", False),
        ("nb", "Byen stenger den gamle broen fra mandag, og arbeidet vil ikke være ferdig før om åtte måneder.", False),
        ("en", "Der Kran ist weg.", False),
        ("nl", " ".join((TUNED_STORIES["en"][0], *TUNED_STORIES["nl"], *TUNED_STORIES["nl"])), False),
    ],
)
def test_only_a_plain_contradiction_is_flagged(tag, body, is_flagged):
    assert ("language_mismatch" in read(body, tag).flags) == is_flagged
