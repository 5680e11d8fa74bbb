"""The default ranker's network: words into sentences, a bidirectional GRU over those, and back to the words."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import PackedSequence

from summarizers.model import Model
from summarizers.rankers.rnn.features import SENTENCE_FEATURES, WORD_FEATURES
from summarizers.rankers.rnn.vocabulary import ranker_part

USES = 3
"""For each word, the network says whether a summary would use it once, twice and three times."""


class Ranker(nn.Module):
    """`embedding` maps vocabulary rows to vectors of `word_size`."""

    def __init__(self, embedding: nn.Module, word_size: int, sentence_size: int, state_size: int) -> None:
        super().__init__()
        self.embedding = embedding
        self.word = nn.Linear(WORD_FEATURES, word_size)
        self.sentence = nn.Linear(2 * word_size + SENTENCE_FEATURES, sentence_size)
        self.gru = nn.GRU(sentence_size, state_size, bidirectional=True)
        self.head = nn.Sequential(
            nn.Linear(2 * state_size + sentence_size, sentence_size), nn.ReLU(inplace=True), nn.Linear(sentence_size, 2)
        )
        self.uses = nn.Linear(word_size, USES)
        self.uses_by_support = nn.Parameter(torch.full((USES,), 0.5))

    def forward(
        self,
        word_rows: Tensor,
        word_features: Tensor,
        tokens: Tensor,
        token_sentences: Tensor,
        token_starts: Tensor,
        first_sentences: Tensor,
        sentence_features: Tensor,
        packed_order: Tensor,
        step_sizes: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """Logits for each sentence (highlight, caption) and for each word (`USES`), from an `Inputs`."""
        step_sizes = step_sizes.cpu()
        words = self.embedding(word_rows).addmm_(word_features, self.word.weight.T).add_(self.word.bias).relu_()
        every = functional.embedding_bag(tokens, words, token_starts, mode="sum", include_last_offset=True)
        new = torch.zeros_like(every).index_add_(0, first_sentences, words)
        scale = 3 / (token_starts.diff()[:, None] + 4).to(words.dtype)
        sentences = self.sentence(torch.cat([every * scale, new * scale, sentence_features], 1)).relu_()

        packed = self.gru(PackedSequence(sentences.index_select(0, packed_order), step_sizes))[0].data
        states = torch.empty_like(packed).index_copy_(0, packed_order, packed)
        logits = self.head(torch.cat([states, sentences], 1))

        # A word is likelier in a summary the more the sentences that hold it matter. That is the highlight score
        # itself: given an output of its own, training now and then leaves it unused.
        support = words.new_full((len(words),), 1e-3).index_add_(0, tokens, logits[:, 0].exp()[token_sentences])
        return logits, torch.addr(self.uses(words), support.log(), self.uses_by_support)


def build(model: Model, device: torch.device, dtype: torch.dtype) -> Callable[..., Tensor]:
    """Gives the sentences' logits and then the words' probabilities, flat, so that they come back in one transfer."""
    part = ranker_part(model)
    weights = {name: torch.from_numpy(array) for name, array in part.arrays.items() if name != "rarity"}
    network = Ranker(nn.Embedding(*weights["embedding.weight"].shape), **part.config["sizes"])
    network.load_state_dict(weights)
    network.to(device, dtype).eval()

    def run(*inputs: Tensor) -> Tensor:
        sentences, words = network(*inputs)
        return torch.cat([sentences.flatten(), words.sigmoid_().flatten()])

    return run
