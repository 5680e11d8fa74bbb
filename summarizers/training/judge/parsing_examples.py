"""What the network for shortenings learns first: how the sentences of a treebank are built."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from summarizers.captions.shortening.clues import IN_HEADLINE, Clues
from summarizers.captions.shortening.network import Names, look_up, number_names
from summarizers.captions.shortening.sentence import LONGEST_SENTENCE, SplitSentence
from summarizers.captions.shortening.tree import FINITE_VERB, FIRST_NAME, FURTHER_NAME, NO_HEAD, Tree
from summarizers.inputs.treebanks import ParsedSentence, ParsedWord, read_treebank
from summarizers.scoring import Floats
from summarizers.training.examples import Example
from summarizers.training.job import Job, track
from summarizers.training.judge.word_meanings import word_meanings

NO_ANSWER = -100
ROLES = 4
"""A branch stands before or after its head, and hangs on the main verb or lower."""
WAITS = 4
_FEWEST_USES = 12
_MOST_NAMES = 42_000
"""That keeps a model folder small."""
_KINDS_BY_NOTE = {"NER=B-PER": FIRST_NAME, "NER=I-PER": FURTHER_NAME, "VerbForm=Fin": FINITE_VERB}


class Answers(NamedTuple):
    """What the network is to say about a token. Serving needs the first three. The others teach it where parts end."""

    head: int
    kind: int
    relation: int
    opens: int
    """The relation and the role of the largest branch that starts here."""
    closes: int
    waits: int
    """How deep the highest word lies that has come, and whose head is still to come. 0 if there is none."""


def choose_names(job: Job) -> Names:
    """What is common in the job's treebanks. The first name of each list stands for all others."""
    clues, kinds, relations = Counter[str](), Counter[str](), Counter[str]()
    for language, sentence, parsed in _sentences(job, "Counting words"):
        clues.update(clue for row in Clues(sentence, language).of_rows() for clue in row if clue)
        kinds.update(map(_kind, parsed.words))
        relations.update(word.relation for word in parsed.words)

    def common(uses: Counter[str]) -> list[str]:
        return ["", *sorted(name for name, count in uses.most_common(_MOST_NAMES) if count >= _FEWEST_USES)]

    return Names([*common(clues), IN_HEADLINE], common(kinds), common(relations), sorted(job.treebanks))


def clue_meanings(names: Names, encoder: str) -> Floats:
    """A row for each clue. Only a word has a meaning; the others get zeros."""
    words = {number: word for number, clue in enumerate(names.clues) if (word := clue.partition(" word ")[2])}
    of_words = word_meanings(list(words.values()), np.ones(len(words)), encoder)
    meanings = np.zeros((len(names.clues), of_words.shape[1]))
    meanings[list(words)] = of_words
    return meanings


def parsing_examples(job: Job, names: Names) -> Iterator[Example]:
    clue_numbers, kinds, relations = map(number_names, (names.clues, names.kinds, names.relations))
    random = np.random.default_rng(job.seed)
    for language, sentence, parsed in _sentences(job, "Reading treebanks"):
        # A treebank has no headlines. Made-up ones teach the network that they say nothing about grammar.
        clues = Clues(sentence, language, [word for word in sentence.words if random.random() < 0.3])
        edge = [NO_ANSWER] * len(Answers._fields)
        answers = _answers(_tree(sentence, parsed, clues.has_head()[1:-1].tolist()), kinds, relations)
        yield {
            "clues": look_up(clues.of_rows(), clue_numbers).astype(np.int32),
            "answers": np.array([edge, *answers, edge], np.int16),
        }


def _sentences(job: Job, description: str) -> Iterator[tuple[str, SplitSentence, ParsedSentence]]:
    for language, file in job.treebanks.items():
        for parsed in track(read_treebank(file), description):
            if 0 < len(parsed.text) <= LONGEST_SENTENCE:
                yield language, SplitSentence(parsed.text, job.languages.rules_for(language)), parsed


def _kind(word: ParsedWord) -> str:
    return next((kind for note, kind in _KINDS_BY_NOTE.items() if note in word.notes), word.kind)


def _tree(sentence: SplitSentence, parsed: ParsedSentence, has_head: list[bool]) -> Tree:
    """A token may hold several of the treebank's words, as `l'homme` does. The highest of them stands for it."""
    words = parsed.words
    of_words = Tree([word.head - 1 for word in words], [], [])  # CoNLL-U counts from 1, so its root gets `NO_HEAD`.
    tokens = [sentence.token_at(word.start) for word in words]
    heads, relations, kinds = [NO_HEAD] * len(sentence), [""] * len(sentence), [""] * len(sentence)
    for place in sorted(range(len(words)), key=lambda place: -len(of_words.above(place))):
        token, word = tokens[place], words[place]
        if has_head[token] and word.kind != "PUNCT":
            heads[token] = tokens[word.head - 1] if word.head else NO_HEAD
            relations[token], kinds[token] = word.relation, _kind(word)
    return Tree(heads, relations, kinds)


def _answers(tree: Tree, kinds: dict[str, int], relations: dict[str, int]) -> list[Answers]:
    size = len(tree.heads)
    depths = [len(tree.above(token)) for token in range(size)]
    opens, closes, waits = [0] * size, [0] * size, [0] * size
    for token in sorted(range(size), key=depths.__getitem__, reverse=True):
        if (head := tree.heads[token]) != NO_HEAD:
            role = ROLES * relations.get(tree.relations[token], 0) + 2 * (head < token) + (depths[token] > 1)
            opens[tree.branches[token][0]] = closes[tree.branches[token][-1]] = role
            waits[token:head] = [min(depths[token], WAITS - 1)] * max(0, head - token)
    heads = [  # As rows, of which the first is the sentence's start.
        head + 1 if relation else NO_ANSWER for head, relation in zip(tree.heads, tree.relations, strict=True)
    ]
    numbered = [kinds.get(kind, 0) for kind in tree.kinds], [relations.get(name, 0) for name in tree.relations]
    return list(map(Answers, heads, *numbered, opens, closes, waits))
