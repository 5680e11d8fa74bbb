"""Sentence boundary F1, beside NLTK's Punkt where its `punkt_tab` data is installed.

    python benchmarks/sentences.py CORPORA/sentences/*.jsonl.xz

A record holds `language` and `sentences`. Punctuated sentences are joined in runs of five; the
boundaries inside a run are scored, and its end, which any splitter gets right, is not.
"""

import argparse
import lzma
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import accumulate
from pathlib import Path

import orjson
from nltk.tokenize import PunktTokenizer

from summarizers.text.languages.catalogue import bundled_languages
from summarizers.text.sentences import split_sentences
from summarizers.text.visible import tidy

RUN = 5
PUNCTUATED = re.compile(r"[.!?][\"'”’“»«)]*$")
PUNKT_NAMES = {"en": "english", "nl": "dutch", "de": "german"}

Splitter = Callable[[str], Iterable[tuple[int, int]]]


def read_runs(paths: Iterable[Path]) -> dict[str, list[list[str]]]:
    sentences: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        with lzma.open(path) as lines:
            for record in map(orjson.loads, lines):
                sentences[record["language"]] += filter(PUNCTUATED.search, record["sentences"])
    return {code: [found[i : i + RUN] for i in range(0, len(found), RUN)] for code, found in sentences.items()}


def f1(runs: Iterable[list[str]], split: Splitter, show_errors: bool = False) -> float:
    right = total = 0
    for run in runs:
        text = " ".join(run)
        gold = {end - 1 for end in accumulate(len(sentence) + 1 for sentence in run[:-1])}
        found = {end for _, end in split(text)} - {len(text)}
        right += len(gold & found)
        total += len(gold) + len(found)
        for at in sorted(gold ^ found) if show_errors else ():
            print("missed" if at in gold else "extra ", text[max(0, at - 40) : at], "¦", text[at : at + 30])
    return 200 * right / total


def ours(code: str) -> Splitter:
    return lambda text: split_sentences(tidy(text), 0, len(text), bundled_languages().rules_for(code))


def punkt_f1(runs: Iterable[list[str]], code: str) -> str:
    try:
        return f"{f1(runs, PunktTokenizer(PUNKT_NAMES[code]).span_tokenize):.1f}"
    except LookupError:
        return "no data"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--errors", action="store_true", help="print each boundary that standfirst gets wrong")
    args = parser.parse_args()
    print("| Language | Boundaries | standfirst | Punkt |\n| --- | --- | --- | --- |")
    for code, runs in read_runs(args.corpora).items():
        boundaries = sum(len(run) - 1 for run in runs)
        print(f"| {code} | {boundaries:,} | {f1(runs, ours(code), args.errors):.1f} | {punkt_f1(runs, code)} |")


if __name__ == "__main__":
    main()
