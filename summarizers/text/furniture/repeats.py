"""Sentences that an article has more than once."""

from collections import Counter

from summarizers.text.furniture.draft import Draft

_COPIES_OF_A_NOTICE = 3


def mark_repeats(draft: Draft) -> None:
    """A second copy goes. So does the first of a notice that keeps coming back between other text."""
    texts, reasons = [sentence.text for sentence in draft.sentences], draft.reasons
    if len(set(texts)) == len(texts):
        return
    copies = Counter(text for text, reason in zip(texts, reasons, strict=True) if reason is None)
    notices = {text for text, count in copies.items() if count >= _COPIES_OF_A_NOTICE}
    is_pasted_whole = 2 * len(notices) > len(copies)
    seen = set() if is_pasted_whole else notices
    for index, text in enumerate(texts):
        if reasons[index] in (None, "fragment"):
            if text in seen:
                reasons[index] = "repeat"
            seen.add(text)
