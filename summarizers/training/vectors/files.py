"""Reads word vectors that were trained elsewhere: word2vec (text or binary), GloVe and fastText."""

import gzip
import struct
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors

from summarizers.errors import ConfigurationError
from summarizers.scoring import Floats
from summarizers.text.words import words

MOST_IMPORTED = 200_000
_FASTTEXT_MAGIC = struct.pack("<i", 793712314)


def read_vectors(path: Path) -> tuple[list[str], Floats]:
    """The file's first entries that are single words, lower-cased. Of two spellings, the more frequent one stays."""
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    read = _binary if ".bin" in map(str.lower, path.suffixes) else _text
    try:
        keys, vectors = read(path, opener)
    except (OSError, ValueError, EOFError, IndexError, NotImplementedError, struct.error, zlib.error) as error:
        raise ConfigurationError(f"{path} cannot be read as word2vec, GloVe or fastText vectors: {error}") from error
    rows: dict[str, int] = {}
    for row, key in enumerate(keys):
        if words(key) == [key.lower()]:
            rows.setdefault(key.lower(), row)
    if not rows or not vectors.size or not np.isfinite(vectors).all():
        raise ConfigurationError(f"{path} holds no words with vectors of finite numbers")
    return list(rows), vectors[list(rows.values())]


def _binary(path: Path, opener: Any) -> tuple[list[str], Floats]:
    with opener(path, "rb") as file:
        is_fasttext = file.read(4) == _FASTTEXT_MAGIC
    # An absolute path, which gensim cannot take for an address to download from.
    name = str(path.resolve())
    if is_fasttext:
        loaded = load_facebook_vectors(name)
    else:
        loaded = KeyedVectors.load_word2vec_format(name, binary=True, limit=MOST_IMPORTED, unicode_errors="replace")
    return loaded.index_to_key[:MOST_IMPORTED], loaded.vectors[:MOST_IMPORTED]


def _text(path: Path, opener: Any) -> tuple[list[str], Floats]:
    """A word and its numbers on each line. word2vec and fastText add a first line of two counts; GloVe does not.

    gensim's reader is not used here. It fails on a byte order mark, on a blank line and on GloVe's entries with a
    space in them, and it reads tabs and lines with one number wrongly without an error.
    """
    keys: list[str] = []
    vectors: list[Floats] = []
    with opener(path, "rt", encoding="utf-8-sig") as lines:
        entries = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
        for number, line in islice(entries, MOST_IMPORTED):
            fields = line.rstrip().replace("\t", " ").split(" ")
            if not keys and len(fields) == 2 and all(map(str.isdecimal, fields)):
                continue
            size = len(vectors[0]) if vectors else len(fields) - 1
            if not 0 < size < len(fields):
                raise ValueError(f"line {number} has too few numbers")
            keys.append(" ".join(fields[:-size]))
            vectors.append(np.array(fields[-size:], np.float32))
    return keys, np.array(vectors)
