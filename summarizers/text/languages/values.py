"""The kinds of value in a language file, and how each is read."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, PlainValidator, ValidationInfo

NEVER = "(?!)"
"""A pattern that matches nothing."""
_TERM = re.compile(r"\{([a-z_]+)\}")


class Reading(NamedTuple):
    """What a value needs to know about the file that it stands in."""

    file: Mapping[str, Any]
    common: Mapping[str, Any]
    """The keys of `common.toml`, which hold in every language."""

    def source_of(self, key: str) -> str:
        """A pattern as the language's file writes it, or else as the common file does."""
        return one_pattern(self.file.get(key, self.common.get(key, NEVER)))

    def expanded(self, source: str, inside: tuple[str, ...] = ()) -> str:
        """Puts in the pattern that each `{term}` stands for. `inside` are the terms being put in already."""
        return _TERM.sub(lambda term: self._term(term[1], inside), source)

    def _term(self, name: str, inside: tuple[str, ...]) -> str:
        if name in inside:
            raise ValueError(f"the term {{{name}}} includes itself")
        if name == "reader":
            return f"(?x:{self.expanded(self.source_of(name), (*inside, name))})"
        terms = {"speech": self.source_of("speech"), **_table(self.common, "terms"), **_table(self.file, "terms")}
        if name not in terms:
            raise ValueError(f"{{{name}}} is not in [terms], which has {', '.join(terms)}")
        return f"(?-x:{self.expanded(one_pattern(terms[name]), (*inside, name))})"


def reading_of(info: ValidationInfo) -> Reading:
    assert isinstance(info.context, Reading)
    return info.context


def _table(file: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    if not isinstance(table := file.get(key, {}), dict):
        raise ValueError(f"[{key}] must be a table")
    return table


def one_pattern(value: object) -> str:
    """A long pattern may be written as an array of its alternatives."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and value and all(isinstance(alternative, str) for alternative in value):
        return "|".join(value)
    raise ValueError("must be a regular expression, or an array of them")


def compiled(source: str, flags: re.RegexFlag) -> re.Pattern[str]:
    try:
        return re.compile(source, flags)
    except (re.error, OverflowError) as error:
        raise ValueError(f"is no regular expression: {error}") from error


def _split(value: object) -> frozenset[str]:
    if not isinstance(value, str):
        raise ValueError("must be one string of words with spaces between them")
    return frozenset(value.split())


def _with_common_words(value: object, info: ValidationInfo) -> frozenset[str]:
    return _split(value) | _split(reading_of(info).common.get(info.field_name or "", ""))


def _also_capitalised(words: frozenset[str]) -> frozenset[str]:
    return words | {word[0].upper() + word[1:] for word in words}


def _also_in_capitals(words: frozenset[str]) -> tuple[str, ...]:
    return tuple(form for word in sorted(words) for form in (word, word.upper()))


def _spaced_out_pattern(_: object, info: ValidationInfo) -> re.Pattern[str]:
    reading = reading_of(info)
    return compiled(reading.expanded(reading.source_of(info.field_name or "")), re.IGNORECASE | re.VERBOSE)


def _spaced_out_whole_words(value: object, info: ValidationInfo) -> re.Pattern[str]:
    return compiled(rf"\b(?:{_spaced_out_pattern(value, info).pattern})\b", re.IGNORECASE | re.VERBOSE)


def _whole_words_pattern(_: object, info: ValidationInfo) -> re.Pattern[str]:
    reading = reading_of(info)
    return compiled(rf"\b({reading.expanded(reading.source_of(info.field_name or ''))})\b", re.IGNORECASE)


def _exact_pattern(_: object, info: ValidationInfo) -> re.Pattern[str]:
    reading = reading_of(info)
    return compiled(reading.expanded(reading.source_of(info.field_name or "")), re.NOFLAG)


def _rule_pattern(value: object, info: ValidationInfo) -> re.Pattern[str]:
    return compiled(reading_of(info).expanded(one_pattern(value)), re.IGNORECASE)


Words = Annotated[frozenset[str], PlainValidator(_with_common_words)]
"""Words with spaces between them. Those that the common file has under the same key are added."""
WordsOfEitherCase = Annotated[Words, AfterValidator(_also_capitalised)]
"""`dhr` also stands for `Dhr`."""
Labels = Annotated[tuple[str, ...], PlainValidator(_with_common_words), AfterValidator(_also_in_capitals)]
"""`Update` also stands for `UPDATE`."""
Endings = Annotated[tuple[str, ...], PlainValidator(_with_common_words), AfterValidator(tuple)]
Pattern = Annotated[re.Pattern[str], PlainValidator(_spaced_out_pattern)]
"""Ignores letter case and white space."""
WholePattern = Annotated[re.Pattern[str], PlainValidator(_spaced_out_whole_words)]
"""A `Pattern` that matches whole words only."""
WordPattern = Annotated[re.Pattern[str], PlainValidator(_whole_words_pattern)]
"""Matches whole words only. Ignores letter case."""
ExactPattern = Annotated[re.Pattern[str], PlainValidator(_exact_pattern)]
"""Letter case and spaces count."""
RuleWords = Annotated[frozenset[str], PlainValidator(_split)]
RulePattern = Annotated[re.Pattern[str], PlainValidator(_rule_pattern)]
"""Ignores letter case."""
