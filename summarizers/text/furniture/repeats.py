"""Sentences that an article has more than once."""

from collections import Counter

from summarizers.text.furniture.marking import Marking

_COPIES_OF_A_NOTICE = 3


def mark_repeats(marking: Marking) -> None:
    """A second copy goes. So does the first of a notice that keeps coming back between other text.

    A pull quote counts as the second copy, wherever it stands.
    """
    texts, reasons = [sentence.text for sentence in marking.sentences], marking.reasons
    if len(set(texts)) == len(texts):
        return
    copies = Counter(text for text, reason in zip(texts, reasons, strict=True) if reason is None)
    notices = {text for text, count in copies.items() if count >= _COPIES_OF_A_NOTICE}
    is_pasted_whole = 2 * len(notices) > len(copies)
    seen = set() if is_pasted_whole else notices
    pulled = _pull_quotes(marking, copies)
    for index in sorted(range(len(texts)), key=pulled.__contains__):
        if reasons[index] in (None, "fragment"):
            if texts[index] in seen:
                reasons[index] = "repeat"
            seen.add(texts[index])


def _pull_quotes(marking: Marking, copies: Counter[str]) -> set[int]:
    """The sentences of paragraphs that have no full sentence of their own, and are set apart or hold a fragment."""
    sentences, reasons = marking.sentences, marking.reasons
    with_own_text, like_a_quote = set(), set()
    for sentence, reason in zip(sentences, reasons, strict=True):
        if reason is None and copies[sentence.text] == 1:
            with_own_text.add(sentence.paragraph)
        elif reason == "fragment" or sentence.role == "quotation":
            like_a_quote.add(sentence.paragraph)
    pulled = like_a_quote - with_own_text
    return {index for index, sentence in enumerate(sentences) if sentence.paragraph in pulled}
