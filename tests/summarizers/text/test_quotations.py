import pytest

from summarizers.text.languages.catalogue import bundled_languages
from summarizers.text.quotations import find_quotations
from tests.summarizers.text.reading import FORMATS, read, written_as


@pytest.mark.parametrize(
    ("language", "paragraph", "expected"),
    [
        ("en", "'The players' union agrees,' he said of the '90s deal.", ["'The players' union agrees,'"]),
        ("nl", "De brug gaat dicht. ,,Het duurt lang’’, zegt Kok.", [",,Het duurt lang’’"]),
        ("en", "‘‘It is late,’’ she said of the players’ deal.", ["‘‘It is late,’’"]),
        ("de", "»Es dauert«, sagte sie. „Leider.“", ["»Es dauert«", "„Leider.“"]),
        ("fr", "« Il est trop vieux », a dit le maire.", ["« Il est trop vieux »"]),
        ("fr", "Il tente d’« atténuer le choc » qu’il craint.", ["« atténuer le choc »"]),
        ("fr", "« Le plan « Grue » est mort. » Il part.", ["« Grue »", "« Le plan « Grue » est mort. »"]),
        ("fr", "— Nous resterons ici, a-t-il dit.", ["— Nous resterons ici, a-t-il dit."]),
        ("es", "«No iremos», dijo la alcaldesa.", ["«No iremos»"]),
        ("es", "—No iremos —dijo Ana—. Es tarde.", ["—No iremos ", "—. Es tarde."]),
        ("es", "—No iremos —dijo Ana—.", ["—No iremos "]),
        ("es", "El puerto —el mayor del sur— cerró.", []),
    ],
)
def test_quotations_are_found_with_their_marks(language, paragraph, expected):
    found = find_quotations(paragraph, bundled_languages().tuned[language])
    assert [paragraph[start:end] for start, end in found] == expected


def test_a_spanish_paragraph_that_continues_a_quotation_leaves_it_open():
    paragraph = "»Nadie nos avisó."
    assert find_quotations(paragraph, bundled_languages().tuned["es"]) == [(0, len(paragraph) + 1)]


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(
    ("language", "paragraph", "text", "role"),
    [
        ("es", "—El puerto nos roba.", "—El puerto nos roba.", None),
        ("fr", "– Le port nous vole, dit-il.", "– Le port nous vole, dit-il.", None),
        ("fr", "– Le port ouvre en mai.", "Le port ouvre en mai.", "item"),
        ("fr", "– Selon lui, Paris a annoncé la grue.", "Selon lui, Paris a annoncé la grue.", "item"),
        ("es", "– El puerto miente –dijo Ana.", "– El puerto miente –dijo Ana.", None),
        ("en", "— The port opens in May.", "The port opens in May.", "item"),
    ],
)
def test_a_dash_stays_before_speech_and_goes_before_a_list_item(language, paragraph, text, role, format_):
    (sentence,) = read(written_as(format_, paragraph), language, format_).sentences
    assert (sentence.text, sentence.role) == (text, role)
