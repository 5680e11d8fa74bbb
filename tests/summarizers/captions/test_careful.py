"""The bundled careful judge, with its real encoder."""

import pytest

from summarizers import Article
from tests.summarizers.captions.test_judge import NEWS, TITLE, summary_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("pretrained_encoder")]


def test_it_prints_the_news_and_stops_a_sentence_that_cannot_stand_alone():
    caption = summary_of(judge="careful").caption
    assert (caption.text, caption.review) == (NEWS, False)
    leaning = Article("a", "He also said it would be ready by then, the spokesman added.", TITLE)
    assert summary_of(leaning, judge="careful").caption.confidence < 0.1


@pytest.mark.parametrize(
    ("title", "sentence", "max_chars", "expected"),
    [
        (
            "Inquiry into ferry sinking",
            "The harbour board has ordered an inquiry into the sinking of the island ferry after a night of heavy"
            " storms along the coast.",
            60,
            "The harbour board has ordered an inquiry into the sinking.",
        ),
        (
            "New life for old market",
            "The town of Wierdam wants to turn its disused fish market into a concert hall with room for nine hundred"
            " people.",
            80,
            "The town of Wierdam wants to turn its disused fish market into a concert hall.",
        ),
    ],
)
def test_it_ends_a_shortening_where_the_sense_is_whole(title, sentence, max_chars, expected):
    assert summary_of(Article("a", sentence, title), judge="careful", caption_chars=max_chars).caption.text == expected
