"""Makes a corpus of saved web pages, so that a graded file can name them.

python -m benchmarks.saved_pages FOLDER... > saved-pages.jsonl

A page's id follows from its content. Files that are not UTF-8 are left out.
"""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import orjson


def pages_in(folders: Iterable[Path]) -> Iterator[dict[str, str]]:
    """An article event for each different `.html` file in or below the folders."""
    seen = set()
    for file in sorted(file for folder in folders for file in folder.rglob("*.html") if file.is_file()):
        content = file.read_bytes()
        page_id = hashlib.sha256(content).hexdigest()[:16]
        try:
            body = content.decode()
        except UnicodeDecodeError:
            continue
        if page_id not in seen:
            seen.add(page_id)
            yield {"id": page_id, "body": body, "format": "html"}


def main() -> None:
    for page in pages_in(map(Path, sys.argv[1:])):
        sys.stdout.buffer.write(orjson.dumps(page, option=orjson.OPT_APPEND_NEWLINE))


if __name__ == "__main__":
    main()
