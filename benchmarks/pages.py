"""How well the story is found on whole pages, whatever ranks its sentences.

python -m benchmarks.pages PAGES.jsonl.xz

Each line of the file has a page (`html`) and its true text (`body`).
"""

import hashlib
import lzma
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence

import orjson

from summarizers import Article
from summarizers.text.prepare import prepare

_NAMES = re.compile(r"""(\s(?:class|id)=["'])([^"']*)""")
_DIGITS_TO_CONSONANTS = str.maketrans("0123456789ae", "ghjklmnpqrst")


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def scrambled(html: str) -> str:
    """Gives each class name and id a new name that means nothing. Equal names stay equal."""

    def meaningless(name: re.Match[str]) -> str:
        return hashlib.sha256(name[0].encode()).hexdigest()[:8].translate(_DIGITS_TO_CONSONANTS)

    return _NAMES.sub(lambda names: names[1] + re.sub(r"\S+", meaningless, names[2]), html)


def shares(pages: Sequence[Mapping[str, str]], change: Callable[[str], str]) -> tuple[float, float]:
    """The share of pickable sentences that are true text, and the share of the true text that may be picked."""
    pickable = true = true_letters = all_letters = 0
    for page in pages:
        document = prepare(Article("page", change(page["html"]), format="html"))
        body = letters(page["body"])
        sentences = [letters(document.sentences[index].text) for index in document.candidates]
        found = [sentence for sentence in sentences if sentence in body]
        pickable, true = pickable + len(sentences), true + len(found)
        true_letters, all_letters = true_letters + sum(map(len, set(found))), all_letters + len(body)
    return true / pickable, true_letters / all_letters


def main() -> None:
    with lzma.open(sys.argv[1]) as lines:
        pages = [orjson.loads(line) for line in lines]
    for name, change in (("as published", str), ("names scrambled", scrambled)):
        precision, recall = shares(pages, change)
        print(f"{len(pages)} pages, {name}: precision {precision:.1%}, recall {recall:.1%}")


if __name__ == "__main__":
    main()
