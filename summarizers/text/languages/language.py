"""What is known about one language. The fields of `Language` are the keys of its file."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self

import Stemmer
from pydantic import ConfigDict, Field, ValidationInfo, field_validator, model_validator
from pydantic.dataclasses import dataclass

from summarizers.text.languages.values import (
    NEVER,
    Endings,
    ExactPattern,
    Labels,
    Pattern,
    RulePattern,
    RuleWords,
    WholePattern,
    WordPattern,
    Words,
    WordsOfEitherCase,
    reading_of,
)
from summarizers.text.letters import CAPITALS

_STRICT = ConfigDict(extra="forbid", validate_default=True)
_EMPTY: Any = ""
"""What a key that is left out reads as: no words, or a pattern that matches nothing."""


@dataclass(frozen=True, eq=False, config=_STRICT)
class Rule:
    """One kind of page furniture. For speed, it is tried only on sentences that hold one of its words."""

    reason: str = Field(min_length=1)
    """What `--explain` shows for a sentence that matches."""
    pattern: RulePattern = Field()
    """Matched at the start of a sentence that has a `first` word. Searched for in one that has a cue."""
    first: RuleWords = _EMPTY
    """The rule is tried on a sentence that starts with one of these words."""
    cues: RuleWords = _EMPTY
    """The rule is tried on a sentence that has one of these words anywhere."""

    @model_validator(mode="after")
    def _can_be_tried(self) -> Self:
        if not (self.first or self.cues):
            raise ValueError("needs words in `first` or `cues`, or it is never tried")
        if unfit := sorted(word for word in self.first | self.cues if word != word.lower() or not word.isalnum()):
            raise ValueError(f"`first` and `cues` take lower-case words without punctuation, not {unfit[0]!r}")
        return self


@dataclass(frozen=True, eq=False, config=_STRICT)
class Language:
    """A language's words and patterns. Every key is optional."""

    terms: Mapping[str, RulePattern] = Field(default_factory=dict)
    """The `[terms]` table: named parts of patterns. Any pattern may use one as `{month}`, as it may `{speech}`."""

    # Recognising the language
    aliases: Words = _EMPTY
    """Other tags that name it: `dut`, `dutch`."""
    near: Words = _EMPTY
    """The codes of languages that the detector confuses with it on a short text."""

    # Words
    stemmer: str | None = None
    """The name of PyStemmer's algorithm for it."""
    capital_nouns: bool = False
    """Whether every noun has a capital, so that a capital says little about where a sentence starts."""
    stress_accents: bool = False
    """Whether an acute accent may only stress a word, as in Dutch `níet`."""
    stop_words: Words = _EMPTY
    """Function words, in lower case: `the`, `of`, `was`."""
    open_words: Words = _EMPTY
    """Words that neither a paragraph nor a cut caption ends on: `the`, `and`."""
    determiners: Words = _EMPTY
    """Words that, with a capital, start a sentence even where they are glued to the word before: `the`."""
    name_endings: Words = _EMPTY
    """Words that start no sentence where they are glued to the word before, as brands end on them: `In`, `Up`."""
    byline_words: Words = _EMPTY
    """Lower-case words before an author's name: `by`."""
    speech: WordPattern = _EMPTY
    """Words that name a speaker: `said`, `according to`."""

    # Quotations
    opening_marks: Words = _EMPTY
    """Quotation marks that always open, even with a space after them: French `«`."""
    closing_marks: Words = _EMPTY
    """Quotation marks that always close."""
    dash_speech: bool = False
    """Whether a dash at a paragraph's start opens speech: `—No iremos —dijo.`"""
    elisions: Words = _EMPTY
    """What is left of a word that starts with an apostrophe: the `t` of `'t`. That apostrophe opens no quotation."""
    possessive_endings: Words = _EMPTY
    """Last letters after which an apostrophe may be a possessive: the `s` of `players'`."""

    # Splitting sentences
    not_starters: Words = _EMPTY
    """Stop words that, with a capital, are more often a name than a sentence's start: `May`, `Will`."""
    starters: Words = _EMPTY
    """Words with a capital that show that a sentence starts. Stop words of two letters or more are added."""
    titles: WordsOfEitherCase = _EMPTY
    """Short forms that never end a sentence, without their last full stop: `Dr`, `e.g`."""
    abbreviations: Words = _EMPTY
    """Short forms that end a sentence only before a starter: `Inc`, `etc`."""
    abbreviation_endings: Endings = _EMPTY
    """Endings that make any word such an abbreviation: the `str` of `Hauptstr.`"""
    abbreviation_shapes: ExactPattern = _EMPTY
    """Whole words that are such abbreviations by their shape, as no word is spelt like them: `elektr`, `1ro`."""
    before_numbers: WordsOfEitherCase = _EMPTY
    """Short forms that end no sentence before a number: `No`, `fig`."""
    ordinals: bool = False
    """Whether `3.` means "third"."""
    before_cardinals: Words = _EMPTY
    """Words after which a number is no ordinal: `Platz 3.`"""
    after_ordinals: Words = _EMPTY
    """Words before which a number is an ordinal even so: `auf 1. Mai`."""
    domain_endings: Words = _EMPTY
    """What follows a full stop inside a name, in lower case: the `com` of `Shop.Com`."""
    particles: Words = _EMPTY
    """Parts of surnames and places that look like starters: `De`, `Van`."""
    closing_source: ExactPattern = _EMPTY
    """What names the speaker after a quoted question, a cry or an ellipsis, and so starts no sentence: `Marl said.`"""

    # Datelines and live-blog times
    place_openers: Words = _EMPTY
    """Further starters that a place may begin with: the `The` of `The Hague`."""
    place_words: Words = _EMPTY
    """Lower-case words inside the name of a place: `upon`, `sur`."""
    agencies: Words = _EMPTY
    """News agencies, as a dateline writes them."""
    dateline: ExactPattern = _EMPTY
    """Datelines in a script without capitals."""
    time_words: Words = _EMPTY
    """What may follow a time of day: `pm`, `GMT`."""
    hour_marks: Words = _EMPTY
    """What stands between hours and minutes: the `:` of `14:05`."""
    update_words: Labels = _EMPTY
    """Labels before a live blog's entry: `Update`."""
    opening_label: ExactPattern = _EMPTY
    """Further labels before one of the first paragraphs, which are trimmed: `EXCLUSIVE `, `New Delhi: `."""
    ornament: ExactPattern = _EMPTY
    """What a publishing system puts before a paragraph's first word, and is trimmed: `Reading time: 3 minutes `."""
    box_headings: tuple[str, ...] = ()
    """An array. Headings of a box of key points, which are trimmed where they run into its first sentence."""

    # Interviews
    question_labels: Words = _EMPTY
    """What stands before the colon of a question: `Q`."""
    answer_labels: Words = _EMPTY
    """What stands before the colon of an answer: `A`."""
    first_person: Words = _EMPTY
    """`i`, `we` and their forms, in lower case."""
    first_person_plural: Words = _EMPTY
    """Those of them that mean `we`, which a publisher also says of itself."""
    you: Pattern = _EMPTY
    """`you` and its forms."""

    # Captions
    reported: Words = _EMPTY
    """Verb forms of reported speech, which need a speaker in the same sentence: German `sei`."""
    pronouns: Words = _EMPTY
    """Third-person pronouns, in lower case."""
    connectives: Words = _EMPTY
    """Lower-case words that, as a sentence's first word, always tie it to an earlier one: `but`, `however`."""
    dangling: Pattern = _EMPTY
    """Openings that need the sentence before: `He`, `But`, `Two days later`."""
    points_back: Pattern = _EMPTY
    """Words anywhere in a sentence that presume another, even in the article's first: `the latter`."""
    refers_back: Words = _EMPTY
    """Words that presume another sentence, unless they stand in the article's first: `also`."""
    signpost: Pattern = _EMPTY
    """Words with which a sentence speaks of the article, or announces its rest: `Here are`, `in this guide`."""
    disowns: Pattern = _EMPTY
    """How a sentence opens that takes back the paragraph so far: `That is what a post claims`."""
    debunks: WholePattern = _EMPTY
    """Words early in a sentence that may take back one of the two before it: `it is fake`, `no truth in`."""
    sourcing: Pattern = _EMPTY
    """How a sentence opens that names the source of the one before: `That is according to`."""
    dispute: WholePattern = _EMPTY
    """Words in or just after such a sentence which show that the claim is one side's: `lawsuit`, `denies`."""
    contrast: Pattern = _EMPTY
    """Matches from the start of a sentence that turns against the one before: `But`, `That figure was wrong`."""
    delicate: WholePattern = _EMPTY
    """Words that mark a story of a crime, a rumour or a drill. Its sentences may be no facts: `arrested`, `libel`."""
    overtaken: tuple[tuple[RulePattern, RulePattern], ...] = ()
    """An array of pairs: words for something that goes on, and words that say it is over: `is closed`, `reopened`."""
    death_toll: WholePattern = _EMPTY
    """Words around a number of dead, which is the last number in them and is written in digits: `9 killed`."""
    number_words: str = ""
    """The words for 1, 2, 3 and so on, in that order and in lower case. `death_toll` sees them as digits."""
    claim_label: Pattern = _EMPTY
    """What opens a claim that a fact check is about to test: `Claim:`."""
    claim_heading: Pattern = _EMPTY
    """A whole line or sentence after which comes such a claim, or a scene that is made up: `What was claimed`."""
    warning: Pattern = _EMPTY
    """How a note opens, or a headline in lower case and without marks, after which an editor must look: `Satire`."""
    later_news: Pattern = _EMPTY
    """The label of a paragraph that overtakes the rest of its story, with its colon: `Update, 4 pm:`."""
    missing_word: ExactPattern = _EMPTY
    """Words that never follow each other, so that one between them was lost: `the of`."""
    known_subject: Pattern = _EMPTY
    """Openings that take their subject as known, unless they open the article: `The deal`."""

    # Shortening a caption
    opening_link: Pattern = _EMPTY
    """An opening that a caption leaves off, with the space after it: `But `, `However, `."""
    setting: Pattern = _EMPTY
    """How an opening phrase starts that may go, up to its comma: `After`. Only where the subject then comes first."""
    aside: Pattern = _EMPTY
    """How words between two commas start that may go: `who`, `a`."""
    day: WholePattern = _EMPTY
    """A day that may go: `on Monday`."""
    filler: WholePattern = _EMPTY
    """Other words that may go, since they add next to nothing: `finally`, or `that` after `said`."""
    offices: Words = _EMPTY
    """Titles that may go from before a person's name even where the sentence's build leaves doubt: `President`."""
    merged_articles: Words = _EMPTY
    """Prepositions with an article in them, which cannot stand before a person's name: French `du`."""
    past: Pattern = _EMPTY
    """How a verb in the past or the perfect starts: `was`, `has been`, `arrested`."""
    singular: Pattern = _EMPTY
    """Matches a noun with the words before it, in lower case, if it is a single thing: `a rusty crane`."""
    deciding_adjective: WholePattern = _EMPTY
    """Adjectives without which a noun is another thing: `former`, `fake`."""
    qualifier: WholePattern = _EMPTY
    """Words that stay for as long as the word that they belong to does: `former`, `alleged`, `almost`."""
    sound_bound: Words = _EMPTY
    """Words whose form depends on whether the next one starts with a vowel: `a`, `an`."""
    closing_clause: Pattern = _EMPTY
    """How a clause starts that a full stop may replace, from its comma or space on: `, which`, ` because`."""
    closing_verbs: Pattern = _EMPTY
    """The verbs that end a clause in a language such as German. A cut before them keeps them."""
    verb: WholePattern = _EMPTY
    """Words that are likely to be a clause's main verb."""
    clause_openers: Words = _EMPTY
    """Words that open a clause of its own: `who`, `because`."""
    phrase_openers: Words = _EMPTY
    """Words before which a cut reads well: `in`, `with`."""
    binding_words: Words = _EMPTY
    """Those of them whose phrase belongs to the word before it: `of`, `and`."""
    list_words: Words = _EMPTY
    """Words before the last item of a list: `and`, `or`."""
    indefinite_articles: Words = _EMPTY
    """A subject that opens on one is a single case, so it may lose a phrase: `a`, `an`."""
    condition: WholePattern = _EMPTY
    """Words that go only with a clause of their own that a mark sets off: `if`, `but`, `according to`."""
    proviso: WholePattern = _EMPTY
    """Those of them whose clause stays whole if it stays at all: `if`, `unless`."""
    unbroken: WholePattern = _EMPTY
    """Words that no cut may part: `between 1979 and 2004`, `more than 40`."""
    verb_with_preposition: Pattern = _EMPTY
    """A verb, a space and the preposition of a phrase that the verb cannot do without: `accused of`, `warnt vor`."""
    denial: WholePattern = _EMPTY
    """Words that are never left off: `denies`, `falsely`."""
    hedge: WholePattern = _EMPTY
    """Negations, hedges and limits, which go only with a clause of their own: `not`, `allegedly`, `on average`."""
    source: WholePattern = _EMPTY
    """Words that give a claim its source, which likewise go only with a clause of their own: `said`."""
    absolute: WholePattern = _EMPTY
    """Words that make a claim depend on its limits, so that no cut follows close on them: `nobody`, `first`."""

    # Furniture
    reader: Pattern = _EMPTY
    """Signs that the publisher addresses the reader: `your`, `Sign up`."""
    other_stories: Pattern = _EMPTY
    """A whole heading above teasers: `Most read`."""
    boilerplate_heading: ExactPattern = _EMPTY
    """A whole line above a paragraph on the author or the company, or a legal notice: `About Fennow Marine`.

    If a group `name` matches, that paragraph must have the name too.
    """
    wall_words: Words = _EMPTY
    """Lower-case words that a robot check or an error page explains itself with: `browser`, `seconds`."""
    moment: Pattern = _EMPTY
    """A date or a time of day."""
    stamp_words: Words = _EMPTY
    """The only lower-case words in a line that just says who wrote the article and when: `by`, `on`, `updated`."""
    pointer: Pattern = _EMPTY
    """All that stands between two brackets, if it only points at something else on the page: `see below`."""
    legal_aside: ExactPattern = _EMPTY
    """All that stands between two brackets after a company's name, for lawyers and traders: `NYSE: FNW`."""
    advert_labels: Words = _EMPTY
    """What stands above an advertisement, and is removed where it is glued to a full stop: `ADVERTISEMENT`."""
    shared_by: Pattern = _EMPTY
    """The verb in the line under an embedded picture: the `shared` of `A post shared by Ina Marl (@inamarl)`."""
    feed_footer: ExactPattern = _EMPTY
    """What a publishing system adds to a feed's text, up to the site's name: `The post … appeared first on`."""
    furniture: tuple[Rule, ...] = ()
    """The `[[furniture]]` tables. Those of the common file come first."""

    @field_validator("stemmer")
    @classmethod
    def _exists(cls, name: str | None) -> str | None:
        if name is not None and name not in Stemmer.algorithms():
            raise ValueError(f"must be one of {', '.join(Stemmer.algorithms())}")
        return name

    @field_validator("starters")
    @classmethod
    def _with_stop_words(cls, listed: frozenset[str], info: ValidationInfo) -> frozenset[str]:
        stop_words = {word.capitalize() for word in info.data.get("stop_words", ()) if len(word) > 1}
        return (listed | stop_words).difference(info.data.get("not_starters", ()))

    @field_validator("furniture", mode="before")
    @classmethod
    def _with_common_rules(cls, own: Any, info: ValidationInfo) -> Any:
        return [*reading_of(info).common.get("furniture", ()), *own] if isinstance(own, list | tuple) else own

    @cached_property
    def shortened(self) -> frozenset[str]:
        """Titles and abbreviations together."""
        return self.titles | self.abbreviations

    @cached_property
    def digits_of_words(self) -> Mapping[str, str]:
        return {word: str(number) for number, word in enumerate(self.number_words.split(), 1)}

    @cached_property
    def elision(self) -> re.Pattern[str]:
        """Matches right after an apostrophe that stands for dropped letters, as in `'t` and `'90s`."""
        return re.compile(rf"(?:{any_of(self.elisions)}|\d\ds?)(?![\w'’])")

    @cached_property
    def names_and_stamps(self) -> re.Pattern[str]:
        """Matches a whole line of names, numbers and stamp words. It has no verb."""
        return re.compile(rf"(?:[\W_]*+(?:[{CAPITALS}\d]\w*+|(?:{any_of(self.stamp_words)})\b))++\W*+")

    @property
    def knows_verbs(self) -> bool:
        return NEVER not in self.verb.pattern

    @property
    def has_closing_verbs(self) -> bool:
        return self.closing_verbs.pattern != NEVER

    @cached_property
    def cues(self) -> frozenset[str]:
        """The cue words of all furniture rules."""
        return frozenset(self.rules_by_cue)

    @cached_property
    def rules_by_cue(self) -> Mapping[str, list[Rule]]:
        return _grouped((word, rule) for rule in self.furniture for word in rule.cues)

    @cached_property
    def rules_by_first_word(self) -> Mapping[str, list[Rule]]:
        return _grouped((word, rule) for rule in self.furniture for word in rule.first)


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these words, the longest first."""
    return "|".join(map(re.escape, sorted(words, key=lambda word: (-len(word), word)))) or NEVER


def _grouped(pairs: Iterable[tuple[str, Rule]]) -> dict[str, list[Rule]]:
    rules: dict[str, list[Rule]] = {}
    for word, rule in pairs:
        rules.setdefault(word, []).append(rule)
    return rules
