"""Scorers that do not read the words."""

from collections.abc import Sequence

import numpy as np

from summarizers.document import Document
from summarizers.scoring import Resources, Scored


def lead(documents: Sequence[Document], resources: Resources) -> list[Scored]:
    """Earlier is better (de Haas 2017, section 3.1.1)."""
    return [Scored(1 / np.arange(1, len(document.sentences) + 1)) for document in documents]
