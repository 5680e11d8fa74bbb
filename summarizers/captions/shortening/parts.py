"""Finds the parts of a sentence that it can do without, and the source at its end that it cannot."""

from collections.abc import Iterator
from itertools import pairwise

from summarizers.captions.shortening.sentence import DASHES, MARKS, Gap, SplitSentence
from summarizers.text.languages.language import Language

FEWEST_WORDS = 4
_LONGEST_SOURCE = 24


def connective_length(text: str, language: Language) -> int:
    """The characters of an opening "But " or "However, ", which a caption leaves off. 0 if there is none."""
    match = language.opening_link.match(text)
    if not match or text.count(" ", match.end()) < FEWEST_WORDS:
        return 0
    # In "Doch gibt es Streit" the word holds the place before the verb, and without it a question remains.
    return 0 if language.verb.match(text, match.end()) or text[match.end()] in MARKS else match.end()


def connective(sentence: SplitSentence) -> Gap | None:
    length = connective_length(sentence.text, sentence.language)
    return Gap(0, sentence.token_at(length)) if length else None


def optional_parts(sentence: SplitSentence, first: int) -> list[Gap]:
    """The parts before the sentence's end that may go. `first` is the token after any connective."""
    parts = [
        *_setting(sentence, first),
        *_brackets(sentence),
        *_asides(sentence),
        *_days(sentence, first),
    ]
    return [part for part in parts if part.start >= first and sentence.enclosed.isdisjoint((part.start, part.end))]


def _setting(sentence: SplitSentence, first: int) -> Iterator[Gap]:
    """ "After a long debate, " before the subject."""
    comma = sentence.segment(first).stop
    if comma + FEWEST_WORDS < len(sentence) and sentence.opens_with(first, sentence.language.setting):
        leans_on_it = sentence.opens_with(comma + 1, sentence.language.dangling) or sentence.opens_clause(comma + 1)
        lacks_subject = comma + 1 in sentence.verbs or sentence.opens_phrase(comma + 1)
        if sentence.tokens[comma] == "," and not (leans_on_it or lacks_subject):
            yield Gap(first, comma + 1)


def _brackets(sentence: SplitSentence) -> Iterator[Gap]:
    brackets = [i for i, token in enumerate(sentence.tokens) if token in ("(", ")")]
    for left, right in pairwise(brackets):
        if left and (sentence.tokens[left], sentence.tokens[right]) == ("(", ")"):
            yield Gap(left, right + 1)


def _asides(sentence: SplitSentence) -> Iterator[Gap]:
    """Between two dashes, or between two commas: ", who chairs the board,"."""
    marks, tokens = sentence.breaks[:-1], sentence.tokens
    dashes = [mark for mark in marks if tokens[mark] in DASHES]
    if len(dashes) == 2 and dashes[0] and _needs_neither_dash(sentence, *dashes):
        yield Gap(dashes[0], dashes[1] + 1)
    asides: dict[int, int] = {}  # Where each starts, by where it ends.
    for left, right in pairwise(marks):
        if (
            left
            and tokens[left] == tokens[right] == ","
            and right + 1 < len(sentence)
            and _is_aside(sentence, left, right)
        ):
            # The second comma may be needed for what follows: "…, 54, police said."
            is_comma_needed = right == closing_source(sentence) or sentence.opens_clause(right + 1)
            # Or it has to close an earlier aside: "Ann Lee, 54, a skipper, has won."
            yield Gap(left, right if is_comma_needed or left in asides else right + 1)
            if left in asides and not is_comma_needed:
                yield Gap(asides[left], right + 1)
            asides[right] = left


def _needs_neither_dash(sentence: SplitSentence, left: int, right: int) -> bool:
    """The second may stand in for a comma: "After the strike – the third this year – the crews went back"."""
    language, following = sentence.language, right + 1
    if following == len(sentence):
        return False
    if language.has_closing_verbs or following in sentence.verbs:
        return True
    closes_setting = sentence.opens_on_setting and left == sentence.breaks[0]
    return not closes_setting and (sentence.words[following] in language.stop_words or sentence.opens_phrase(following))


def _is_aside(sentence: SplitSentence, left: int, right: int) -> bool:
    """Whether the words between two commas may only say more about the word before them."""
    # In "On Monday, the mayor, a Democrat, resigned" the words after the first comma are the subject. So are those
    # after a single word, such as "Ostensibly".
    if left == sentence.breaks[0] and (sentence.opens_on_setting or left == 1) and not sentence.opens_clause(left + 1):
        return False
    follows_subject = sentence.main_verbs.isdisjoint(range(left)) and sentence.tokens[right + 1].islower()
    return follows_subject or sentence.opens_with(left + 1, sentence.language.aside)


def _days(sentence: SplitSentence, first: int) -> Iterator[Gap]:
    """ "on Monday", but not where it is needed, as in "until Monday", "Monday's vote" or the name "Black Friday"."""
    language = sentence.language
    for day in language.day.finditer(sentence.text):
        start, end = sentence.token_at(day.start()), sentence.token_at(day.end() - 1) + 1
        is_whole = (sentence.starts[start], sentence.ends[end - 1]) == day.span()
        before = sentence.words[start - 1]
        is_needed = before in language.open_words or before in language.phrase_openers or before in MARKS
        is_in_name = sentence.tokens[start][0].isupper() and sentence.tokens[start - 1][0].isupper()
        if start > first and is_whole and not (is_needed or is_in_name) and start - 1 not in sentence.conditions:
            yield Gap(start, end)


def closing_source(sentence: SplitSentence) -> int | None:
    """The comma before a source that follows its claim: ", police said on Monday"."""
    for comma in sentence.breaks[:-1]:
        if comma < FEWEST_WORDS or len(sentence) - comma > _LONGEST_SOURCE or sentence.tokens[comma] != ",":
            continue
        segment = sentence.segment(comma + 1)
        source = min(sentence.sources.intersection(segment), default=None)
        # Not every verb is known, but a sentence's first segment is a whole clause unless it only sets the scene.
        is_first_clause = comma == sentence.breaks[0] and not sentence.opens_on_setting
        follows_a_claim = is_first_clause or any(verb < comma for verb in sentence.verbs)
        if source and follows_a_claim and not sentence.opens_clause(segment.start):
            return comma
    return None


def source_endings(sentence: SplitSentence, comma: int) -> list[int]:
    """Where a closing source may stop, the earliest first: after "police said" in ", police said in a statement"."""
    segment = sentence.segment(comma + 1)
    source = min(sentence.sources.intersection(segment))
    language, endings = sentence.language, []
    for end in range(source + 1, segment.stop) if not language.has_closing_verbs else ():
        others = (i for i in range(segment.start, end) if i != source and sentence.words[i] not in language.stop_words)
        names_someone = any(not sentence.opens_with(i, language.day) for i in others)
        opens_phrase = sentence.words[end] in language.phrase_openers - language.binding_words
        is_participle = end - 1 != source and end - 1 in sentence.verbs  # "…a study presented | at a meeting"
        if names_someone and opens_phrase and not is_participle and sentence.words[end - 1] not in language.stop_words:
            endings.append(end)
    return [end for end in (*endings[:1], segment.stop) if end not in sentence.enclosed]
