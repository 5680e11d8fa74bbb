import pytest

from tests.summarizers.text.reading import STORIES, every_caption, pickable, read

INTRO = "Harbour master Bo Chan wants a larger crane for Fennow Quay by the spring."
QUESTIONS = ["Why do you want a new crane?", "What will it cost?", "Who is against the plan?"]
TO_YOU = [QUESTIONS[0], "What will it cost you?", QUESTIONS[2]]
ANSWERS = ["I have seen ships turn away.", "My guess is two million.", "Politicians have cheated the town for years."]
FACTS = ["Ships have grown over the years.", "The crane costs two million.", "The fishermen oppose the plan."]
ADVICE = ["We think you need it for your boat.", "We expect that you pay half your fee.", FACTS[2]]
PLAIN, BOLD, HEADING = "<p>{}</p>", "<p><b>{}</b></p>", "<h2>{}</h2>"


def page(style, questions, answers, intro=INTRO, above="", below="", language="en"):
    turns = "".join(style.format(asked) + PLAIN.format(reply) for asked, reply in zip(questions, answers, strict=True))
    return read(f"<article>{above}<p>{intro}</p>{turns}{below}</article>", language, "html")


def turns(document):
    return [sentence.text for sentence in document.sentences if sentence.excluded == "interview_question"]


def test_teasers_that_ask_are_no_turns():
    teasers = "".join(f"<p>Is pier {number} safe?</p>" for number in range(6))
    assert turns(page(PLAIN, TO_YOU, ANSWERS, below=f"<aside>{teasers}</aside>")) == TO_YOU


@pytest.mark.parametrize(
    ("first", "later"), [("Ann Lee", "Lee"), ("Ann Lee", "Ann"), ("Ann Lee", "LEE"), ("fennow.de", "fennow.de")]
)
def test_a_speaker_is_known_by_any_form_of_the_name(first, later):
    questions = [f"{first}: Why a new crane?", f"{later}: What will it cost?", f"{later}: That is a lot of money."]
    assert turns(page(PLAIN, questions, [f"Chan: {fact}" for fact in FACTS])) == questions


def test_two_speakers_may_share_a_surname():
    questions = [f"Ann Lee: {question}" for question in QUESTIONS]
    assert turns(page(PLAIN, questions, [f"Bo Lee: {fact}" for fact in FACTS])) == questions


def test_bold_questions_need_you_only_in_the_first():
    document = page(BOLD, QUESTIONS, ANSWERS)
    assert (turns(document), every_caption(document)) == (QUESTIONS, {INTRO})


def test_you_may_follow_the_name_of_the_guest():
    questions = ["Frau Berg, Sie wollen einen neuen Kran?", "Was kostet der Kran?", "Wer ist gegen den Plan?"]
    answers = ["Ich sehe Schiffe abdrehen.", "Ich rechne mit zwei Millionen.", "Die Fischer sind dagegen."]
    assert turns(page(BOLD, questions, answers, STORIES["de"][0], language="de")) == questions


@pytest.mark.parametrize("style", [PLAIN, BOLD, HEADING])
def test_a_guest_may_be_named_before_the_first_answer_alone(style):
    assert turns(page(style, QUESTIONS, [f"Bo Chan: {ANSWERS[0]}", *FACTS[1:]])) == QUESTIONS


def test_questions_may_be_headings_but_the_headline_is_none():
    document = page(HEADING, TO_YOU, ANSWERS, above="<h1>Would you pay for a crane?</h1>")
    assert (turns(document), every_caption(document)) == (TO_YOU, {INTRO})


@pytest.mark.parametrize(
    ("style", "questions", "answers"),
    [
        (BOLD, QUESTIONS, FACTS),
        (BOLD, QUESTIONS, ADVICE),
        (BOLD, QUESTIONS[::-1], ANSWERS),
        (HEADING, TO_YOU, FACTS),
        (HEADING, TO_YOU, ADVICE),
        (HEADING, QUESTIONS, ANSWERS),
        (HEADING, QUESTIONS, ["Short Answer: We need the trade.", *FACTS[1:]]),
        (HEADING, QUESTIONS, ["Bo Chan: “Ships turn away.”", ANSWERS[1], FACTS[2]]),
        (PLAIN, QUESTIONS[:2], ANSWERS[:2]),
    ],
)
def test_explainers_advice_and_columns_are_no_interviews(style, questions, answers):
    document = page(style, questions, answers)
    assert turns(document) == []
    assert answers[-1] in pickable(document)


def test_an_explainer_that_says_we_is_no_interview():
    sections = {
        "What does it mean for you?": "We looked at the figures for the new crane.",
        "Will you pay more?": "Our sums show that fares stay as they are.",
        "What happens next?": "The council votes on the crane in June.",
    }
    lead = "Fennow Quay wants a new crane."
    document = read(f"<p>{lead}</p>" + "".join(f"<h2>{asked}</h2><p>{told}</p>" for asked, told in sections.items()))
    assert [sentence.excluded for sentence in document.sentences] == [None, *["heading", None] * 3]
