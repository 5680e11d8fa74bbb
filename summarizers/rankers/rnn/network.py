"""The default ranker's network. It sums words into sentences, reads those with a GRU, and then scores both."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import PackedSequence

from summarizers.devices.device import Forward
from summarizers.devices.torch_device import Placement
from summarizers.rankers.rnn.features import SENTENCE_FEATURES, WORD_FEATURES
from summarizers.rankers.rnn.vocabulary import ranker_part

USES = 3
"""For each word, the network says whether a summary would use it at least once, twice and three times."""


class Ranker(nn.Module):
    """`embedding` maps vocabulary rows to vectors of `word_size`. The layers' names are stored in model folders."""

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
        """Takes the fields of `Inputs`. Gives two logits for each sentence (highlight, caption) and `USES` a word."""
        step_sizes = step_sizes.cpu()

        # A word's vector is its embedding plus a layer over its features. Working in place saves large copies.
        words = self.embedding(word_rows).addmm_(word_features, self.word.weight.T).add_(self.word.bias).relu_()

        # A sentence's vector comes from all its words, from the words that are new in it, and from its features.
        all_words = functional.embedding_bag(tokens, words, token_starts, mode="sum", include_last_offset=True)
        new_words = torch.zeros_like(all_words).index_add_(0, first_sentences, words)
        scale = 3 / (token_starts.diff()[:, None] + 4).to(words.dtype)
        sentences = self.sentence(torch.cat([all_words * scale, new_words * scale, sentence_features], 1)).relu_()

        # The GRU adds what comes before and after each sentence.
        packed = self.gru(PackedSequence(sentences.index_select(0, packed_order), step_sizes))[0].data
        states = torch.empty_like(packed).index_copy_(0, packed_order, packed)
        logits = self.head(torch.cat([states, sentences], 1))

        # A word's support is the summed weight of the sentences that hold it. More support makes it likelier in a
        # summary. The weight is the highlight score itself: with an output of its own, some runs never learn to use it.
        highlight, _ = logits.unbind(1)
        support = words.new_full((len(words),), 1e-3).index_add_(0, tokens, highlight.exp()[token_sentences])
        return logits, torch.addr(self.uses(words), support.log(), self.uses_by_support)


def build(placement: Placement) -> Forward:
    """The result gives the sentences' logits and then the words' chances in one flat array, to save a transfer."""
    part = ranker_part(placement.model)
    weights = {name: torch.from_numpy(array) for name, array in part.arrays.items() if name != "rarity"}
    network = Ranker(nn.Embedding(*weights["embedding.weight"].shape), **part.config["sizes"])
    network.load_state_dict(weights)
    network.to(placement.device, placement.dtype).eval()

    def run(*inputs: Tensor) -> Tensor:
        sentences, words = network(*inputs)
        return torch.cat([sentences.flatten(), words.sigmoid_().flatten()])

    return run
