"""Describes a shortening to the judge as named clues, such as `stop en before , which`. It has a weight for each."""

from math import log2

from summarizers.captions.judge.tokens import STEM_LETTERS
from summarizers.captions.shortening.sentence import MARKS, Gap, Shortening, SplitSentence
from summarizers.captions.shortening.word_classes import UNKNOWN, WordClass, WordClasses, class_of
from summarizers.document import Document

_FAR = -99
"""Stands for the place of a verb or a source that is not there."""


class Clues:
    """Finds the clues for any shortening of one sentence."""

    def __init__(self, sentence: SplitSentence, document: Document, classes: WordClasses) -> None:
        self._sentence, self._language = sentence, document.language
        self._classes = [class_of(word, classes) for word in sentence.bare_tokens]
        wanted = {word[:STEM_LETTERS] for word in document.title_words if word not in document.rules.stop_words}
        first_uses = {word[:STEM_LETTERS]: token for token, word in reversed(list(enumerate(sentence.words)))}
        self._in_headline = {token for stem, token in first_uses.items() if stem in wanted}

    def of_whole(self, gaps: Shortening) -> list[str]:
        """How much is left of the sentence, and of the headline's words in it."""
        sentence = self._sentence
        kept = set(range(len(sentence))).difference(*(range(gap.start, gap.end) for gap in gaps))
        told, lost = len(self._in_headline & kept), len(self._in_headline - kept)
        cuts = sum(gap.ellipsis for gap in gaps)
        return [
            "shortened",
            f"gaps {min(len(gaps), 3)}",
            f"ellipses {cuts}",
            f"keeps a verb {not sentence.verbs.isdisjoint(kept)} {cuts > 0}",
            f"keeps a main verb {not sentence.main_verbs.isdisjoint(kept)} {bool(sentence.main_verbs)}",
            f"share of the headline {round(4 * told / (told + lost)) if self._in_headline else 'unknown'}",
            *(f"keeps over {words} words" for words in range(4, min(len(kept), 28), 2)),
            *(f"keeps over {tenths} tenths" for tenths in range(1, 10 * len(kept) // len(sentence))),
            *(f"tells {count} of the headline" for count in range(min(told, 6))),
            *(f"loses {count} of the headline" for count in range(min(lost, 4))),
            *{f"{self._language} keeps class {self._classes[token].number}": None for token in sorted(kept)},
        ]

    def of_gap(self, gap: Gap) -> list[str]:
        """What stands on both sides of a gap, and whether the words before it can be a sentence."""
        sentence = self._sentence
        if gap.start == 0:
            return ["opening", f"opening {sentence.words[0]}", f"opening then {self._kind_of(gap.end)}"]
        ends_claim = gap.end == len(sentence) or (sentence.tokens[gap.end] == "," and gap.end - gap.start > 3)
        kind = ("cut" if ends_claim else "elision") if gap.ellipsis else ("stop" if ends_claim else "aside")
        in_this_language = [f"{self._language} {clue}" for clue in self._of_words(gap)]
        clues = [f"{kind} {clue}" for clue in (*self._of_structure(gap), *in_this_language)]
        # Whether words make a whole clause is the same question before a full stop and before an ellipsis.
        return clues + ([f"end {clue}" for clue in in_this_language] if ends_claim else [])

    def _of_structure(self, gap: Gap) -> list[str]:
        """The clues that mean the same in every language."""
        sentence, last = self._sentence, gap.start - 1
        segment, (mark, first_lost) = sentence.segment(last), self._opening_of(gap)
        verbs = [verb for verb in sentence.verbs if verb < gap.start]
        last_verb = max(verbs, default=_FAR)
        last_source = max((source for source in sentence.sources if source < gap.start), default=_FAR)
        last_opener = max(filter(sentence.opens_clause, range(gap.start)), default=-1)
        lost_with_segment = range(gap.start, sentence.segment(first_lost).stop)
        is_later_segment = segment.start > 0
        return [
            "",
            f"at {mark or 'word'}",
            f"verbs before {min(len(verbs), 3)}",
            f"words since a verb {_rough(gap.start - last_verb)}",
            f"words since a source {_rough(gap.start - last_source)}",
            f"segment has a verb {last_verb >= segment.start} {is_later_segment}",
            f"words in segment {_rough(gap.start - segment.start)} {is_later_segment}",
            f"clause lacks a verb {last_opener > last_verb} {_rough(gap.start - last_opener)}",
            f"loses a verb {not sentence.verbs.isdisjoint(lost_with_segment)} {mark} {min(len(verbs), 2)}",
            f"loses a main verb {not sentence.main_verbs.isdisjoint(range(gap.start, gap.end))} {min(len(verbs), 2)}",
            f"opens on a phrase {sentence.opens_on_setting} {is_later_segment}",
            f"keeps the end {gap.end < len(sentence)}",
            f"last word closes {self._class(last).closes} {mark}",
            f"last word closes {self._class(last).closes} before a phrase {sentence.opens_phrase(first_lost)}",
            f"next word closes {self._class(first_lost).closes}",
        ]

    def _of_words(self, gap: Gap) -> list[str]:
        sentence, last = self._sentence, gap.start - 1
        segment, (mark, first_lost) = sentence.segment(last), self._opening_of(gap)
        last_verb = max((verb for verb in sentence.verbs if verb < gap.start), default=None)
        return [
            "",
            f"before {mark} {self._kind_of(first_lost)}",
            f"before two {mark} {self._kind_of(first_lost)} {self._kind_of(first_lost + 1)}",
            f"after {self._kind_of(last)}",
            f"second last {self._kind_of(last - 1)}",
            f"after two {self._kind_of(last - 1)} {self._kind_of(last)}",
            f"between {self._kind_of(last)} {mark} {self._kind_of(first_lost)}",
            f"after the word {sentence.words[last]}",
            f"last verb {'' if last_verb is None else sentence.words[last_verb]}",
            f"segment opens {self._kind_of(segment.start)} {segment.start > 0}",
            f"loses segment's last {self._kind_of(sentence.segment(first_lost).stop - 1)}",
            f"goes on with {self._kind_of(gap.end)}",
        ]

    def _opening_of(self, gap: Gap) -> tuple[str, int]:
        """The mark that a gap opens with, if any, and its first word."""
        token = self._sentence.tokens[gap.start]
        return (token, min(gap.start + 1, len(self._sentence) - 1)) if token in MARKS else ("", gap.start)

    def _class(self, token: int) -> WordClass:
        return self._classes[token] if 0 <= token < len(self._classes) else UNKNOWN

    def _kind_of(self, token: int) -> str:
        """A function word or a mark itself; of any other word, its class."""
        sentence = self._sentence
        if not 0 <= token < len(sentence):
            return "edge"
        word = sentence.words[token]
        is_function_word = word in MARKS or word in sentence.language.stop_words or sentence.opens_phrase(token)
        return word if is_function_word else str(self._classes[token].number)


def _rough(count: int) -> int:
    """1, 2 and 3 stay apart; larger counts fall into wider groups."""
    return min(round(1.5 * log2(max(1, count))), 7)
