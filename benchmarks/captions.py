"""The share of captions with a fault that a pattern can see.

    python -m benchmarks.captions CORPUS...

The patterns share nothing with the rules that pick the caption, and they err on the strict side.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from summarizers import Article, Summarizer
from summarizers.inputs.corpora import read_records
from summarizers.options import CAPTION_CHARS

BATCH = 64
OPENERS = {
    "en": "he she it they we i his her its their this that these those such but and or so yet however meanwhile also "
    "still then instead moreover therefore nevertheless both",
    "nl": "hij zij ze we ik zijn haar hun dit dat deze die maar en of want dus toch ook echter bovendien daarom "
    "daarnaast daarna daardoor daarmee daarbij verder intussen zo",
    "de": "er sie es wir ich sein seine ihr ihre dies diese dieser dieses aber und oder denn doch jedoch auch außerdem "
    "zudem deshalb daher dabei damit danach dennoch trotzdem allerdings so",
}
FAULTS = ("opener", "quote", "dateline", "ending", "length")

_FIRST_WORD = re.compile(r"\W*([\w-]+)")
_DATELINE = re.compile(
    r"(?:[A-ZÀ-Þ][\w.,/-]* ){0,4}\([\w/ .]+\) ?(?:--?|[–—])|(?:[A-ZÀ-Þ][A-ZÀ-Þ.,/]+ ){1,3}(?:--?|[–—]) "
)
_ENDING = re.compile(r"[.!][\"'”’“»«)\]]*$")
_OPENS_SINGLE = re.compile(r"(?<![\w.,!?])['‘‚](?![stn]\b|\d\ds?\b)(?=\S)")
_CLOSES_SINGLE = re.compile(r"(?<=\S)['’‘](?!\w)")
_ENDS_QUOTATION = re.compile(r"[.,!?]['’](?!\w)")


def faults(caption: str, language: str) -> list[str]:
    first = _FIRST_WORD.match(caption)
    found = (
        first is not None and first[1].lower() in OPENERS.get(language, "").split(),
        _has_unbalanced_quote(caption),
        _DATELINE.match(caption) is not None,
        _ENDING.search(caption) is None,
        len(caption) > CAPTION_CHARS,
    )
    return [fault for fault, is_found in zip(FAULTS, found, strict=True) if is_found]


def _has_unbalanced_quote(text: str) -> bool:
    """A single mark that closes nothing may be an apostrophe, unless it follows punctuation."""
    opened = len(_OPENS_SINGLE.findall(text))
    odd = sum(map(text.count, ('"', "“", "”", "„", "«", "»", ",,"))) % 2 == 1
    return odd or not len(_ENDS_QUOTATION.findall(text)) <= opened <= len(_CLOSES_SINGLE.findall(text))


def _captions(summarizer: Summarizer, corpus: Path) -> Iterator[tuple[Article, str]]:
    articles = (article for record in read_records([corpus]) for article in record.articles)
    while batch := list(islice(articles, BATCH)):
        for article, summary in zip(batch, summarizer.summarize(batch), strict=True):
            yield article, summary.caption.text if summary.caption else ""


def _row(name: str, counts: Counter[str]) -> str:
    share = f"{counts['any'] / counts['articles']:.1%}"
    return " | ".join(["", name, f"{counts['articles']:,}", *(str(counts[f]) for f in FAULTS), share, ""]).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--errors", action="store_true", help="print each caption that has a fault")
    args = parser.parse_args()
    summarizer = Summarizer()
    columns = ["Corpus", "Articles", *map(str.capitalize, FAULTS), "Any fault"]
    rows = [f"| {' | '.join(columns)} |", "| --- " * len(columns) + "|"]
    total: Counter[str] = Counter()
    for corpus in args.corpora:
        counts: Counter[str] = Counter()
        for article, caption in _captions(summarizer, corpus):
            found = faults(caption, article.language or "")
            counts.update(found, articles=1, any=bool(found))
            if found and args.errors:
                print(article.id, *found, caption)
        rows.append(_row(corpus.parent.name, counts))
        total += counts
    print(*rows, _row("All", total), sep="\n")


if __name__ == "__main__":
    main()
