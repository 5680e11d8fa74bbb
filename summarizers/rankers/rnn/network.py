"""The default ranker's network. It sums words into sentences, reads those with a GRU, and then scores both."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import PackedSequence

from summarizers.devices.device import Forward
from summarizers.devices.torch_device import Placement
from summarizers.rankers.rnn.features import FeatureNames, feature_names
from summarizers.rankers.rnn.vocabulary import ranker_part

USES = 3
"""For each word, the network says whether a summary would use it at least once, twice and three times."""


class Ranker(nn.Module):
    """`embedding` maps vocabulary rows to vectors of `word_size`. The layers' names are stored in model folders.

    A ranker whose folder names no `style_size` has neither the layer `style` nor `copying`.
    """

    def __init__(
        self,
        embedding: nn.Module,
        features: FeatureNames,
        word_size: int,
        sentence_size: int,
        state_size: int,
        style_size: int = 0,
    ) -> None:
        super().__init__()
        context_size = 2 * state_size + sentence_size + style_size
        self.embedding = embedding
        self.word = nn.Linear(len(features.words), word_size)
        self.sentence = nn.Linear(2 * word_size + len(features.sentences), sentence_size)
        self.gru = nn.GRU(sentence_size, state_size, bidirectional=True)
        self.head = nn.Sequential(
            nn.Linear(context_size, sentence_size), nn.ReLU(inplace=True), nn.Linear(sentence_size, 2)
        )
        self.uses = nn.Linear(word_size, USES)
        self.uses_by_support = nn.Parameter(torch.full((USES,), 0.5))
        self.style = nn.Linear(sentence_size, style_size) if style_size else None
        self.copying = nn.Linear(context_size, 2) if style_size else None

    def forward(
        self,
        word_rows: Tensor,
        word_features: Tensor,
        tokens: Tensor,
        token_sentences: Tensor,
        token_starts: Tensor,
        first_sentences: Tensor,
        sentence_counts: Tensor,
        sentence_articles: Tensor,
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
        new_words = _sum_by(first_sentences, words, len(all_words))
        scale = 3 / (token_starts.diff()[:, None] + 4).to(words.dtype)
        sentences = self.sentence(torch.cat([all_words * scale, new_words * scale, sentence_features], 1)).relu_()

        # The GRU adds what comes before and after each sentence.
        packed = self.gru(PackedSequence(sentences.index_select(0, packed_order), step_sizes))[0].data
        context = [torch.empty_like(packed).index_copy_(0, packed_order, packed), sentences]

        # Outlets differ in where their key sentence stands. The mean sentence tells what kind of article this is.
        if self.style is not None:
            mean = _sum_by(sentence_articles, sentences, len(sentence_counts)) / sentence_counts[:, None]
            context.append(self.style(mean).tanh().index_select(0, sentence_articles))
        in_context = torch.cat(context, 1)
        logits = self.head(in_context)

        # A word's support is the summed weight of the sentences that hold it. More support makes it likelier in a
        # summary. The weight is the highlight score itself: with an output of its own, some runs never learn to use it.
        highlight, _ = logits.unbind(1)
        weights = highlight.exp()
        if self.copying is None:
            support = words.new_full((len(words),), 1e-3).index_add_(0, tokens, weights[token_sentences])
            return logits, torch.addr(self.uses(words), support.log(), self.uses_by_support)

        # A summary may also copy a sentence whole, with all its small words. That is a second way for a word to get in.
        shares = weights / _sum_by(sentence_articles, weights, len(sentence_counts))[sentence_articles]
        copy_logits, word_bias = self.copying(in_context).unbind(1)
        support = _sum_by(tokens, shares[token_sentences], len(words)) + 1e-4
        copy_rate = _sum_by(tokens, (shares * functional.softplus(copy_logits))[token_sentences], len(words))
        own = torch.addr(self.uses(words) + word_bias[first_sentences, None], support.log(), self.uses_by_support)
        once, *more_often = own.unbind(1)
        return logits, torch.stack([_either(once, copy_rate), *more_often], 1)


def _either(logit: Tensor, rate: Tensor) -> Tensor:
    """The logit that one of two independent things happens. The second has the chance `1 - exp(-rate)`.

    A logit of 0 and a rate of log 2 are two chances of 1/2. They give log 3, the logit of 3/4.
    """
    total_rate = functional.softplus(logit) + rate + 1e-7
    return total_rate + torch.log(-torch.expm1(-total_rate))


def _sum_by(groups: Tensor, values: Tensor, group_count: int) -> Tensor:
    """The sum of each group. Groups [0, 1, 0] and values [5, 6, 2] give [7, 6]."""
    return values.new_zeros(group_count, *values.shape[1:]).index_add_(0, groups, values)


def build(placement: Placement) -> Forward:
    """The result gives the sentences' logits and then the words' chances in one flat array, to save a transfer."""
    part = ranker_part(placement.model)
    weights = {name: torch.from_numpy(array) for name, array in part.arrays.items() if name != "rarity"}
    network = Ranker(
        nn.Embedding(*weights["embedding.weight"].shape), feature_names(placement.model), **part.config["sizes"]
    )
    network.load_state_dict(weights)
    network.to(placement.device, placement.dtype).eval()

    def run(*inputs: Tensor) -> Tensor:
        sentences, words = network(*inputs)
        return torch.cat([sentences.flatten(), words.sigmoid_().flatten()])

    return run
