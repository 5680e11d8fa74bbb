"""A corpus as plain words on disk, a file for each language and a line for each sentence, as gensim reads it."""

from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, TextIO

import orjson

from summarizers.inputs.corpora import CorpusError
from summarizers.training.job import Job, say

FEWEST_WORDS = 20_000


class Text(NamedTuple):
    path: Path
    words: int

    def epochs(self, words_to_see: int, most: int) -> int:
        """More passes over a small corpus than over a large one."""
        return max(1, min(most, round(words_to_see / self.words)))


def write_texts(job: Job, folder: Path, most: int | None = None) -> dict[str, Text]:
    """Writes the files unless an earlier run did. Beside the largest language, those with little text are left out."""
    done = folder / "words.json"
    if not done.exists():
        done.write_bytes(orjson.dumps(_write(job, folder, most)))
    sizes: dict[str, int] = orjson.loads(done.read_bytes())
    if not any(sizes.values()):
        raise CorpusError("the corpus holds no prose to learn from")
    enough = min(FEWEST_WORDS, max(sizes.values()))
    for language in (language for language, size in sizes.items() if size < enough):
        say(f"Left out language '{language}': {sizes[language]:,} words are too few to learn from.")
    return {language: Text(_path(folder, language), size) for language, size in sizes.items() if size >= enough}


def _path(folder: Path, language: str) -> Path:
    """The language tag comes from the corpus, so it does not name a file as it is."""
    return folder / f"{language.encode().hex()}.txt"


def _write(job: Job, folder: Path, most: int | None) -> Counter[str]:
    sizes: Counter[str] = Counter()
    files: dict[str, TextIO] = {}
    with ExitStack() as stack:
        for _, document in job.documents(most):
            language = document.language
            if language not in files:
                files[language] = stack.enter_context(_path(folder, language).open("w", encoding="utf-8"))
            sentences = [document.words[i] for i in document.candidates if document.words[i]]
            files[language].writelines(" ".join(words) + "\n" for words in sentences)
            sizes[language] += sum(map(len, sentences))
    return sizes
