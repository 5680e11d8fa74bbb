"""Parses news sentences with a spaCy pipeline, and prints them as a treebank for `standfirst train --treebank`.

python -m benchmarks.treebank en_core_web_md en-news --sentences 170000 > en.conllu

It needs spaCy and that pipeline, which standfirst does not install.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from summarizers.inputs.corpora import read_records, training_files
from summarizers.training.job import prose

_SHORTEST, _LONGEST = 50, 500
_VERBS = ("VERB", "AUX")

# spaCy's English and German pipelines have their own names for the relations of Universal Dependencies.
_OWN_NAMES = {
    "nsubj": "nsubjpass csubjpass sb ep",
    "obj": "dobj attr oprd dative acomp oa oa2 da og pd",
    "obl:arg": "agent op sbp cvc",
    "nmod": "mnr pg ag",
    "acl:relcl": "relcl rc",
    "appos": "app",
    "parataxis": "par",
    "conj": "cd cj",
    "ccomp": "re",
    "root": "ROOT",
}
_UNIVERSAL = {own: universal for universal, names in _OWN_NAMES.items() for own in names.split()}


def _relation(word: Any) -> str:
    """Some of their names stand for several relations, which the words tell apart."""
    name: str = word.dep_
    if name == "oc":
        return "ccomp" if _is_finite(word) else "xcomp"
    if name == "cj" and word.head.dep_ == "cd":
        return "pobj"  # In these schemes, "und" heads what it joins, as a preposition heads its object.
    if name == "mo" and word.pos_ != "ADP":
        return "advcl" if word.pos_ in _VERBS else "advmod"
    if name in ("prep", "npadvmod", "mo"):
        return "obl" if word.head.pos_ in _VERBS else "nmod"
    return _UNIVERSAL.get(name, name)


def _is_finite(word: Any) -> bool:
    return "Fin" in word.morph.get("VerbForm")


def _lines(sentence: Any) -> Iterator[str]:
    for word in sentence:
        head = 0 if word.head == word else word.head.i + 1
        features = "VerbForm=Fin" if _is_finite(word) else "_"
        notes = [] if word.whitespace_ else ["SpaceAfter=No"]
        notes += [f"NER={word.ent_iob_}-PER"] if word.ent_type_.startswith("PER") else []
        fields = (word.i + 1, word.text, "_", word.pos_, "_", features, head, _relation(word), "_", "|".join(notes))
        yield "\t".join(str(field) or "_" for field in fields)


def _sentences(corpus: list[Path], count: int) -> list[str]:
    """Every article's first sentence, then every second one, and so on. Captions come from the early ones."""
    places: dict[str, int] = {}
    for record in read_records(training_files(corpus)):
        for document in filter(None, map(prose, record.articles)):
            for place, index in enumerate(document.candidates):
                places.setdefault(" ".join(document.sentences[index].text.split()), place)
    return [text for text in sorted(places, key=places.__getitem__) if _SHORTEST <= len(text) <= _LONGEST][:count]


def main(pipeline: str, corpus: list[Path], sentences: int = 80_000) -> None:
    import spacy

    parser = spacy.load(pipeline, exclude=["lemmatizer"])

    def unsplit(text: str) -> Any:
        sentence = parser.make_doc(text)
        for word in sentence[1:]:
            word.is_sent_start = False
        return sentence

    for sentence in parser.pipe(map(unsplit, _sentences(corpus, sentences)), batch_size=64):
        print(*_lines(sentence), sep="\n", end="\n\n")


if __name__ == "__main__":
    typer.run(main)
