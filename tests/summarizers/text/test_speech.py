"""Embedded posts in plain text."""

import pytest

from summarizers.text.speech import Speech
from tests.summarizers.text.reading import STORIES, TUNED_STORIES, every_caption, read, written_as

POST = ["The vote on the crane was rigged from the start.", "Nobody in the harbour can deny that now."]
SIGNATURE = "— Ina Marl (@inamarl) May 3, 2031"


def between_story(*paragraphs, language="en"):
    first, second = TUNED_STORIES[language]
    return read(written_as("text", first, *paragraphs, second), language)


def without_speaker(document):
    speech, found = Speech(document), []
    for index in document.candidates:
        text = document.sentences[index].text
        if speech.lacks_speaker(index, text, text):
            found.append(text)
    return found


@pytest.mark.parametrize(
    ("language", "post", "signature"),
    [
        ("en", POST[0], SIGNATURE),
        ("en", POST[0], "— Ina Marl (@inamarl.bsky.social) May 3, 2031 at 10:15 AM"),
        ("en", POST[0], "— Ina Marl (@ina-marl.bsky.social) 3 May 2031 at 10:15"),
        ("en", POST[0], "A post shared by Ina Marl (@inamarl)"),
        ("en", POST[0], "A post shared by Ina Marl (@inamarl) on May 3, 2031 at 3:13pm PDT"),
        ("nl", "De stemming over de kraan was vervalst.", "— Ina Marl (@inamarl) 3 mei 2031 om 10:15"),
        ("de", "Die Abstimmung über den Kran war gefälscht.", "— Ina Marl (@inamarl) 3. Mai 2031"),
        ("de", "Die Abstimmung über den Kran war gefälscht.", "Ein Beitrag geteilt von Ina Marl (@inamarl)"),
        ("fr", "Le vote sur la grue était truqué.", "— Ina Marl (@inamarl.bsky.social) 3 mai 2031 à 10:15"),
        ("es", "La votación de la grúa fue un fraude.", "— Ina Marl (@inamarl) 3 de mayo de 2031, 10:15"),
    ],
)
def test_a_signature_gives_a_post_away(language, post, signature):
    assert without_speaker(between_story(post, signature, language=language)) == [post]


@pytest.mark.parametrize(
    "line",
    [
        "The board wrote to Ina Marl (@inamarl) on May 3, 2031.",
        "The harbour is run by Ina Marl (@inamarl).",
        "Follow Ann Lee (@annlee)",
    ],
)
def test_a_handle_in_a_sentence_is_no_signature(line):
    assert without_speaker(between_story(*POST, line)) == []


@pytest.mark.parametrize(
    "introduction",
    [
        "The mayor of Fennow Quay attacked the harbour board on Bluesky.",
        "Ina Marl says that the town will fight the decision.",
        "The mayor of Fennow Quay did not hold back:",
    ],
)
def test_a_post_reaches_back_to_the_sentence_that_announces_it(introduction):
    document = between_story(introduction, *POST, SIGNATURE)
    assert without_speaker(document) == POST
    assert every_caption(document) <= {*STORIES["en"], introduction}


@pytest.mark.parametrize("opening", ["We were robbed in the vote on the crane.", "The vote on the #crane was rigged."])
def test_a_post_reaches_back_to_a_paragraph_that_reads_like_one(opening):
    introduction = "The mayor of Fennow Quay reacted angrily on Monday."
    assert without_speaker(between_story(introduction, opening, *POST, SIGNATURE)) == [opening, *POST]


def test_a_signature_may_share_the_last_paragraph_of_its_post():
    introduction = "The mayor of Fennow Quay attacked the harbour board in a tweet."
    assert without_speaker(between_story(introduction, POST[0], f"{POST[1]} {SIGNATURE}")) == POST


def test_the_story_between_two_posts_is_the_publishers():
    story = "The harbour board rejected the claim on Tuesday."
    assert without_speaker(between_story(POST[0], SIGNATURE, story, POST[1], "— Bo Chan (@bo) May 4, 2031")) == POST


def test_a_shared_picture_without_text_leaves_its_introduction_alone():
    introduction = "Marl posed under the old crane on Monday."
    assert without_speaker(between_story(introduction, "A post shared by Ina Marl (@inamarl)")) == []


def test_a_post_is_no_longer_than_a_few_hundred_characters():
    story = [f"Trawler number {number} came home to the north quay on Monday." for number in range(8)]
    assert (
        without_speaker(between_story("The harbour board is on Facebook too.", *story, POST[0], SIGNATURE)) == POST[:1]
    )
