"""Tells who published each article of a corpus."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from summarizers.document import Document
from summarizers.inputs.corpora import Record
from summarizers.training.job import Job


def with_outlets(job: Job) -> Iterator[tuple[Record, Document, str | Path]]:
    """A record that names no outlet belongs to the folder that its file is in."""
    for folder in dict.fromkeys(file.parent for file in job.files):
        own = replace(job, files=tuple(file for file in job.files if file.parent == folder))
        for record, document in own.documents():
            yield record, document, record.outlet or folder
