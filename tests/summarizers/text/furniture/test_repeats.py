import pytest

from tests.summarizers.text.reading import STORIES, pickable, read

FIRST, SECOND = STORIES["en"]
COPIED, OWN = "The old crane is not safe.", "The harbour board has known that for years."


@pytest.mark.parametrize(
    "pull_quote", [f"<p>Be honest. {COPIED} It has to go, says Lee</p>", f"<blockquote>{COPIED}</blockquote>"]
)
def test_the_copy_in_the_story_outlasts_an_earlier_pull_quote(pull_quote):
    body = f"<p>{FIRST}</p>{pull_quote}<p>{SECOND}</p><p>{COPIED} {OWN}</p>"
    assert pickable(read(body, format_="html")) == [FIRST, SECOND, COPIED, OWN]


@pytest.mark.parametrize("opening", [COPIED, f"Be honest. {COPIED} {FIRST}"])
def test_a_summary_or_a_paragraph_with_text_of_its_own_keeps_the_first_copy(opening):
    kept = pickable(read(f"{opening}\n\n{SECOND}\n\n{COPIED} {OWN}"))
    assert (kept[0], kept[-2:]) == (COPIED, [SECOND, OWN])
