"""The paragraph on the company or the author under a story."""

import pytest

from tests.summarizers.text.markup.pages import OTHER, STORY
from tests.summarizers.text.reading import pickable, read, written_as

BOILERPLATE = "Fennow Marine builds cranes in nine countries. It has 400 staff."


@pytest.mark.parametrize("as_html", [False, True])
@pytest.mark.parametrize(
    ("language", "heading"),
    [
        ("en", "About Fennow Marine"),
        ("en", "ABOUT THE FENNOW GROUP:"),
        ("en", "About the author"),
        ("en", "Forward-Looking Statements"),
        ("de", "Über die Fennow Marine GmbH"),
        ("de", "Zur Person"),
        ("nl", "Over Fennow Marine B.V"),
        ("fr", "À propos de Fennow Marine"),
        ("es", "Acerca de Fennow Marine"),
    ],
)
def test_the_paragraph_under_the_heading_goes_and_the_text_after_it_stays(language, heading, as_html):
    format_ = "html" if as_html else "text"
    body = written_as(format_, *STORY, heading, BOILERPLATE, OTHER).replace(f"<p>{heading}</p>", f"<h3>{heading}</h3>")
    assert pickable(read(body, language, format_)) == [*STORY, OTHER]


@pytest.mark.parametrize(
    ("language", "above", "heading"),
    [
        ("en", STORY, "About the study"),
        ("en", STORY, "About 400 jobs"),
        ("en", STORY, "About Time"),
        ("en", STORY, "About Cats and their mayor"),
        ("de", STORY, "Über Marl"),
        ("en", [], "About Marl"),
    ],
)
def test_a_crosshead_of_the_story_takes_nothing_along(language, above, heading):
    assert pickable(read(written_as("text", *above, heading, OTHER), language)) == [*above, OTHER]


def test_a_french_credit_takes_its_photos_text_along():
    body = written_as("text", "Le maire avait été réélu en 2020. © Crédit photo : Anne Lee", "Il a démissionné lundi.")
    assert pickable(read(body, "fr")) == ["Il a démissionné lundi."]
