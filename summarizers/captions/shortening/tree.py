"""How a sentence is built: which word each word depends on, and in what way.

The names of relations and of kinds of words are those of Universal Dependencies. The network guesses them, and is wrong
about one word in ten. So a tree proposes and refuses parts, and never overrules what `meaning.py` protects.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Self

NO_HEAD = -1
"""The head of the main verb, and of every mark."""
FIRST_NAME, FURTHER_NAME, FINITE_VERB = "FIRST_NAME", "FURTHER_NAME", "FINITE_VERB"
"""Kinds of words that we add: the words of a person's name, and a verb with a tense."""

VERBS = frozenset((FINITE_VERB, "VERB", "AUX"))
PERSON = frozenset((FIRST_NAME, FURTHER_NAME))
NAMES = PERSON | {"PROPN"}
IN_A_TITLE = frozenset(("NOUN", "PROPN", "ADJ"))
SUBJECTS = frozenset(("nsubj", "nsubj:pass", "csubj"))
COMPLEMENTS = SUBJECTS | {"obj", "iobj", "pobj", "ccomp", "xcomp"}
NEEDED = COMPLEMENTS | {"conj"}
PHRASES = frozenset(("obl", "obl:mod", "obl:tmod", "nmod"))
CLAUSES = frozenset(("acl", "acl:relcl", "advcl", "appos", "parataxis"))
"""Those that say more about something, and complete nothing."""
_REACH_OF_A_NAME = 2


class Tree:
    """Each list has an item for each token. A token's *branch* is itself and all that depends on it."""

    def __init__(
        self, heads: Sequence[int], relations: Sequence[str], kinds: Sequence[str], sure: Sequence[int] = ()
    ) -> None:
        """`sure` has the tokens whose head the network has little doubt about."""
        self.heads, self.relations, self.kinds, self._sure = heads, relations, kinds, sure

    @classmethod
    def unknown(cls, size: int) -> Self:
        """For a language that the network has not learned. It proposes nothing and refuses nothing."""
        return cls([NO_HEAD] * size, [""] * size, [""] * size)

    @cached_property
    def main_verb(self) -> int | None:
        return self.relations.index("root") if "root" in self.relations else None

    def above(self, token: int) -> list[int]:
        """Its head, that one's head, and so on. A wrong guess can make a circle, which is followed once."""
        found: list[int] = []
        while (token := self.heads[token]) != NO_HEAD and token not in found:
            found.append(token)
        return found

    @cached_property
    def branches(self) -> list[range]:
        """For each token, from the first token of its branch to the last."""
        firsts, lasts = list(range(len(self.heads))), list(range(len(self.heads)))
        for token in range(len(self.heads)):
            for head in self.above(token):
                if token < firsts[head]:
                    firsts[head] = token
                elif token > lasts[head]:
                    lasts[head] = token
        return [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]

    def opened_by(self, token: int) -> str:
        """The relation of the largest branch that starts at this token."""
        starting_here = (head for head in reversed(self.above(token)) if self.branches[head].start == token)
        return self.relations[next(starting_here, token)]

    def dependants(self, head: int) -> list[int]:
        return [token for token, own in enumerate(self.heads) if own == head]

    def tops(self, tokens: range) -> list[int]:
        """Those of the tokens that depend on a word outside them."""
        return [token for token in tokens if self.heads[token] != NO_HEAD and self.heads[token] not in tokens]

    def is_closed(self, tokens: range) -> bool:
        """Whether they can go without leaving a word behind that depends on them, and without the main verb."""
        others = (*self.heads[: tokens.start], *self.heads[tokens.stop :])
        return not any(head in tokens for head in others) and "root" not in self.relations[tokens.start : tokens.stop]

    def surely_needs(self, tokens: range) -> bool:
        """Whether the rest is no sentence without these tokens, even where the guesses in doubt are wrong."""
        for token in self._sure:
            if token not in tokens:
                if self.heads[token] in tokens:
                    return True
            elif self.heads[token] not in tokens and self.relations[token] in COMPLEMENTS | {"root"}:
                return True
        return False

    def is_title(self, start: int, end: int) -> bool:
        """Whether a full name follows these tokens, which have no verb. They then limit nothing."""
        is_before_name = list(self.kinds[end : end + 2]) == [FIRST_NAME, FURTHER_NAME]
        return is_before_name and {*IN_A_TITLE, "DET"}.issuperset(self.kinds[start:end])

    def has_person(self, start: int, noun: int) -> bool:
        """Whether a person's name stands from `start` on, up to just past a noun: "the mayor, Ann Lee"."""
        return not PERSON.isdisjoint(self.kinds[start : noun + 1 + _REACH_OF_A_NAME])

    def is_named(self, start: int, noun: int) -> bool:
        return self.kinds[noun] in NAMES or self.has_person(start, noun)

    def is_article(self, token: int) -> bool:
        """Or a possessive, which does the same."""
        return self.kinds[token] == "DET" or self.relations[token] == "poss"

    def subject_of(self, verb: int) -> int | None:
        return next((token for token in self.dependants(verb) if self.relations[token] in SUBJECTS), None)

    def subject_around(self, token: int) -> int | None:
        """The largest subject that has this token in its branch."""
        return next((head for head in reversed(self.above(token)) if self.relations[head] in SUBJECTS), None)

    @cached_property
    def claims(self) -> dict[int, int]:
        """For each verb that reports a clause before it, as in "…, she complained", the verb of that clause."""
        reported = (token for token, relation in enumerate(self.relations) if relation == "ccomp")
        claims = {self.heads[token]: token for token in reported if self.heads[token] > token}
        if self.main_verb is not None:
            claims |= dict.fromkeys(self._verbs_before_their_subjects(self.main_verb), self.main_verb)
        return claims

    def _verbs_before_their_subjects(self, main_verb: int) -> Iterator[int]:
        """After a whole clause and a mark, a verb without a subject before it is nearly always one of saying."""
        for token in range(main_verb + 1, len(self.heads)):
            if self.kinds[token] == FINITE_VERB and not self.kinds[token - 1]:
                verb = max(token, self.heads[token]) if self.relations[token].startswith("aux") else token
                subject = self.subject_of(verb)
                is_listed = self.relations[verb] == "conj" and self.heads[verb] != NO_HEAD
                if (subject is None and not is_listed) or (subject is not None and subject > token):
                    yield verb
