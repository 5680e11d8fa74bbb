"""The encoder-decoder of de Haas (2017), section 5.2.2."""

from collections.abc import Sequence

from summarizers.devices.device import Kernel
from summarizers.document import Document
from summarizers.rankers.papers.graph import of_candidates
from summarizers.rankers.papers.representations.bags import mean
from summarizers.rankers.papers.representations.batches import device_bags, in_pieces, join
from summarizers.scoring import Floats, Ints, Resources, Scored

PART = "seq2seq"


def seq2seq(documents: Sequence[Document], resources: Resources) -> list[Scored]:
    """Each sentence's chance of belonging in the summary."""

    def run(piece: list[Document], sizes: Ints) -> Floats:
        bags = join([device_bags(mean, document, resources.model) for document in piece])
        return resources.device.run(
            Kernel("papers.networks.seq2seq", (PART,)), bags.rows, bags.weights, bags.offsets, sizes
        )

    return list(map(of_candidates, documents, in_pieces(documents, run)))
