"""What is known about each language, read from `data/<code>.toml` on top of `data/common.toml`."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_DATA = Path(__file__).parent / "data"
_COMMON = "common"
_NEVER = "(?!)"

TUNED = tuple(sorted(path.stem for path in _DATA.glob("*.toml") if path.stem != _COMMON))


class Rule(NamedTuple):
    """A kind of page furniture. It is tried only on sentences that hold one of its cue words."""

    reason: str
    pattern: re.Pattern[str]


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    """The fields are the keys of a data file, which docs/text.md describes."""

    aliases: frozenset[str]
    near: frozenset[str]
    stemmer: str | None
    ordinals: bool
    capital_nouns: bool
    stop_words: frozenset[str]
    starters: frozenset[str]
    open_words: frozenset[str]
    titles: frozenset[str]
    abbreviations: frozenset[str]
    shortened: frozenset[str]
    """Titles and abbreviations together."""
    abbreviation_endings: tuple[str, ...]
    before_numbers: frozenset[str]
    before_cardinals: frozenset[str]
    particles: frozenset[str]
    place_words: frozenset[str]
    agencies: frozenset[str]
    question_labels: frozenset[str]
    answer_labels: frozenset[str]
    first_person: frozenset[str]
    time_words: frozenset[str]
    update_words: tuple[str, ...]
    box_headings: tuple[str, ...]
    """As listed, and in capitals."""
    pronouns: frozenset[str]
    speech: re.Pattern[str]
    dangling: re.Pattern[str]
    refers_back: frozenset[str]
    points_back: re.Pattern[str]
    known_subject: re.Pattern[str]
    reported: frozenset[str]
    reader: re.Pattern[str]
    you: re.Pattern[str]
    other_stories: re.Pattern[str]
    cues: frozenset[str]
    rules_by_cue: Mapping[str, list[Rule]]
    rules_by_first_word: Mapping[str, list[Rule]]


def language_for(code: str) -> Language:
    """A language without a file of its own gets what needs no language."""
    return _load(code if code in TUNED else _COMMON)


def stop_words(language: str) -> frozenset[str]:
    """Lower-cased function words; none for a language without a data file."""
    return language_for(language).stop_words


def stemmer_name(language: str) -> str | None:
    """The PyStemmer algorithm, if the language has a data file."""
    return language_for(language).stemmer


def heads_other_stories(heading: str) -> bool:
    """Whether a heading announces teasers. Markup is read before its language is known, so all of them are tried."""
    return any(_load(code).other_stories.fullmatch(" ".join(heading.split()).rstrip(":.…")) for code in TUNED)


@cache
def _load(code: str) -> Language:
    files = [tomllib.loads((_DATA / f"{name}.toml").read_text("utf-8-sig")) for name in dict.fromkeys((_COMMON, code))]
    own = files[-1]

    def listed(key: str) -> frozenset[str]:
        return frozenset(word for file in files for word in file.get(key, "").split())

    def also_capitalised(key: str) -> frozenset[str]:
        return listed(key) | {word[0].upper() + word[1:] for word in listed(key)}

    def pattern(key: str) -> re.Pattern[str]:
        source = own.get(key, _NEVER).replace("{speech}", own.get("speech", _NEVER).replace(" ", r"\ "))
        return re.compile(source, re.IGNORECASE | re.VERBOSE)

    furniture = [entry for file in files for entry in file.get("furniture", ())]
    by_cue = _rules_by("cues", furniture, own)
    starters = {word.capitalize() for word in listed("stop_words") if len(word) > 1 or word in "ai"}
    return Language(
        aliases=listed("aliases"),
        near=listed("near"),
        stemmer=own.get("stemmer"),
        ordinals=own.get("ordinals", False),
        capital_nouns=own.get("capital_nouns", False),
        stop_words=listed("stop_words"),
        starters=(listed("starters") | starters) - listed("not_starters"),
        open_words=listed("open_words"),
        titles=also_capitalised("titles"),
        abbreviations=listed("abbreviations"),
        shortened=also_capitalised("titles") | listed("abbreviations"),
        abbreviation_endings=tuple(listed("abbreviation_endings")),
        before_numbers=also_capitalised("before_numbers"),
        before_cardinals=listed("before_cardinals"),
        particles=listed("particles"),
        place_words=listed("place_words"),
        agencies=listed("agencies"),
        question_labels=listed("question_labels"),
        answer_labels=listed("answer_labels"),
        first_person=listed("first_person"),
        time_words=listed("time_words"),
        update_words=tuple(form for word in sorted(listed("update_words")) for form in (word, word.upper())),
        box_headings=tuple(own.get("box_headings", ())),
        pronouns=listed("pronouns"),
        speech=re.compile(rf"\b({own.get('speech', _NEVER)})\b", re.IGNORECASE),
        dangling=pattern("dangling"),
        refers_back=listed("refers_back"),
        points_back=pattern("points_back"),
        known_subject=pattern("known_subject"),
        reported=listed("reported"),
        reader=pattern("reader"),
        you=pattern("you"),
        other_stories=pattern("other_stories"),
        cues=frozenset(by_cue),
        rules_by_cue=by_cue,
        rules_by_first_word=_rules_by("first", furniture, own),
    )


def _rules_by(key: str, furniture: list[dict[str, str]], own: Mapping[str, Any]) -> dict[str, list[Rule]]:
    rules: dict[str, list[Rule]] = {}
    for entry in furniture:
        source = entry["pattern"].replace("{reader}", own.get("reader", _NEVER))
        for word in entry.get(key, "").split():
            rules.setdefault(word, []).append(Rule(entry["reason"], re.compile(source, re.IGNORECASE)))
    return rules
