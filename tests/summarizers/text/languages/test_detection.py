import pytest

from tests.summarizers.text.reading import FORMATS, STORIES, read, written_as


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("language", STORIES)
def test_one_sentence_shows_its_language(language, format_):
    document = read(written_as(format_, STORIES[language][1]), None, format_)
    assert (document.language, document.flags) == (language, ())


def test_navigation_in_another_language_does_not_count():
    assert read(f"<nav>{' '.join(STORIES['en'] * 2)}</nav><p>{STORIES['nl'][0]}</p>", None).language == "nl"


@pytest.mark.parametrize(
    ("tag", "expected"), [("nl-BE", "nl"), (" EN ", "en"), ("dut", "nl"), ("und", "de"), ("", "de")]
)
def test_a_language_tag_is_trusted_if_it_names_a_language(tag, expected):
    assert read(STORIES["de"][1], tag).language == expected


def test_another_language_gets_a_result_and_a_flag():
    document = read("La città chiude il vecchio ponte da lunedì. I lavori dureranno otto mesi.", None)
    assert (document.language, document.flags, len(document.candidates)) == ("it", ("untuned_language",), 2)
