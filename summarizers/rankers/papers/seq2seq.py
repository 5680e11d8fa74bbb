"""The encoder-decoder of de Haas (2017), section 5.2.2."""

from collections.abc import Sequence

from summarizers.devices.device import Kernel
from summarizers.document import Document
from summarizers.rankers.papers.graph import of_candidates
from summarizers.rankers.papers.networks.kernels import build_seq2seq
from summarizers.rankers.papers.representations.bags import mean
from summarizers.rankers.papers.representations.batches import device_bags, in_pieces, join
from summarizers.scoring import Floats, Ints, Resources, Scored

PART = "seq2seq"
_KERNEL = Kernel("seq2seq", build_seq2seq, (PART,))


def seq2seq(documents: Sequence[Document], resources: Resources) -> list[Scored[None]]:
    """Each sentence's chance of belonging in the summary."""

    def run(piece: list[Document], sizes: Ints) -> Floats:
        bags = join([device_bags(mean, document, resources.model) for document in piece])
        return resources.device.run(_KERNEL, bags.rows, bags.weights, bags.offsets, sizes)

    return [of_candidates(one, scores, None) for one, scores in zip(documents, in_pieces(documents, run), strict=True)]
