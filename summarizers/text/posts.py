"""Finds embedded posts in plain text, where only the signature at its end gives a post away."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from summarizers.document import Document
from summarizers.text.members import members_of_each
from summarizers.text.quotations import find_quotations
from summarizers.text.words import words

_LONGEST_POST = 300
_LONGEST_SIGNATURE = 160
_SHORTEST_NAME = 3
_STORY_REASONS = (None, "banned", "pattern")
"""A lead that a user has excluded is still the opening. Else the post under it would be taken for that."""
_SIGNATURE = re.compile(
    r"(?:^[—–-]? ?|[—–] ?)(?P<name>[^@—–/]{1,60}) \(@[\w.@-]+\)"
    r"(?P<date> (?:\w+[.,]? ){2,5}\d{4}(?:,? (?:\w+ ){0,2}\d\d?[:.h]\d\d[\w. ]{0,10})?)?$"
)
"""`— Ina Marl (@inamarl) May 3, 2031 at 10:15 AM`, or without a date: `A post shared by Ina Marl (@inamarl)`."""
_NETWORK = re.compile(r"\b(?:(?i:twitter(?!\.com)|tweet|tuit|instagram|bluesky|mastodon|facebook|tiktok)|X\b|Threads)")
_TAG = re.compile(r"(?<![\w(])[@#][^\W\d]")


class _Paragraph(NamedTuple):
    members: list[int]
    text: str


def sentences_in_posts(document: Document) -> set[int]:
    """The indices of the sentences of every signed post. The article's opening is never one of them."""
    sentences = document.sentences
    if "(@" not in document.visible:
        return set()
    paragraphs = [_Paragraph(own, " ".join(sentences[i].text for i in own)) for own in members_of_each(sentences)]
    found: set[int] = set()
    after_last_post = 0
    for number, (members, text) in enumerate(paragraphs):
        signature = "(@" in text and _SIGNATURE.search(text, max(0, len(text) - _LONGEST_SIGNATURE))
        if not signature or not (signature["date"] or document.rules.shared_by.search(text)):
            continue
        last = sentences[members[-1]]
        if last.role != "quotation":
            reach = last.end - len(signature[0]) - _LONGEST_POST
            above = paragraphs[after_last_post:number]
            post = [*_post_above(above, signature, reach, document), paragraphs[number]]
            found.update(index for part in post for index in part.members if sentences[index].start >= reach)
        after_last_post = number + 1
    opening = next((index for index, one in enumerate(sentences) if one.excluded in _STORY_REASONS), None)
    return found - {opening}


def _post_above(
    above: Sequence[_Paragraph], signature: re.Match[str], reach: int, document: Document
) -> Sequence[_Paragraph]:
    """The paragraphs of a post that stand above the signed one.

    A signature on a line of its own takes the paragraph before it. A shared picture may have no text, so there that
    paragraph must not read like the story. Earlier ones need a sign: the story has just announced the post, or they
    say "I" or have a tag.
    """
    author = {word for word in words(signature["name"])[-2:] if len(word) >= _SHORTEST_NAME}
    is_tweet = bool(signature["date"]) and not signature["date"][1].islower()  # Not "shared by … on May 3, 2031".
    stands_alone = signature.start() == 0
    start = len(above)
    for number in reversed(range(len(above))):
        members, text = above[number]
        is_last = stands_alone and number == len(above) - 1
        if is_last and is_tweet:
            start = number
            continue
        own_words = {word for index in members for word in document.words[index]}
        names_author, reports = not author.isdisjoint(own_words), _reports_speech(text, document)
        if text[-1] == ":" or _NETWORK.search(text) or (names_author and reports):
            return above[number + 1 :]
        if names_author or reports or document.sentences[members[0]].start < reach:
            break
        if is_last or _TAG.search(text) or not document.rules.first_person.isdisjoint(own_words):
            start = number
    return above[start:]


def _reports_speech(text: str, document: Document) -> bool:
    return bool(document.rules.speech.search(text) or find_quotations(text, document.rules))
