"""Trains the part `ranker`, the network of the default method."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from summarizers import ragged
from summarizers.model import Model, Part, save_part
from summarizers.rankers.papers.representations import word_vectors
from summarizers.rankers.rnn.features import ALL_FEATURES, FeatureNames, encode, feature_names
from summarizers.rankers.rnn.index import join
from summarizers.rankers.rnn.network import USES, Ranker
from summarizers.rankers.rnn.vocabulary import PART, UNKNOWN, Vocabulary, hash_words
from summarizers.scoring import Floats, Numbers
from summarizers.training.examples import Example
from summarizers.training.job import Job
from summarizers.training.loop import Schedule, fit, start
from summarizers.training.rnn.embedding import Embedding, KnownWords, known_words
from summarizers.training.rnn.examples import OPPOSITE, BalancedExamples, Labelled, ranker_examples

SIZES = {"word_size": 16, "sentence_size": 64, "state_size": 16, "style_size": 16}
_WORD_TABLE = "embedding.weight"
_LEARNING_RATE = 6e-3

# How much the other two losses count beside that of the highlight scores.
_CAPTION_WEIGHT = 0.3
_WORD_WEIGHT = 0.1
_USUAL_BEST_OVERLAP = 0.45

# A small archive needs more epochs before the network has had enough steps.
_EXAMPLES_TO_SEE = 50_000
_FEWEST_EPOCHS, _MOST_EPOCHS = 7, 20

# How often an article is shown in each variant, so that the network does not come to rely on one.
_CHANCE_OPPOSITE_INTRO = 0.08
_CHANCE_WITHOUT_TITLE = 0.1
_CHANCE_WITHOUT_VOCABULARY = 0.05


def train_ranker(job: Job, warm_start: bool = False) -> None:
    """With `warm_start`, training goes on from the ranker that is in the folder."""
    model = Model(job.out)
    known = known_words(model)
    earlier = model.part(PART) if warm_start else None
    sizes = earlier.config["sizes"] if earlier else SIZES
    features = model.load(feature_names) if earlier else ALL_FEATURES
    built_on = [model.checksum(word_vectors.PART), warm_start and model.checksum(PART)]
    with job.workspace(PART, sizes, features._asdict(), built_on) as folder:
        examples = BalancedExamples(folder / "examples", ranker_examples(job, Vocabulary(known.words, known.rarity)))
        device = start(job)
        embedding = Embedding(known.vectors, sizes["word_size"])
        network = Ranker(embedding, features, **sizes)
        if earlier:
            _take_over(earlier, known, network, embedding)
        network.to(device)
        epochs = int(np.clip(_EXAMPLES_TO_SEE / len(examples), _FEWEST_EPOCHS, _MOST_EPOCHS))
        schedule = Schedule(epochs, learning_rate=_LEARNING_RATE, decay=True, weight_decay=0.05, clip=2, patience=3)
        loss = partial(_loss, network, known.rarity, features, device)
        fit(network, loss, examples, schedule, job, folder / f"{PART}.safetensors")
        config = {"sizes": sizes, "features": features._asdict(), "words": known.words}
        save_part(job.out, PART, Part(config, _arrays(network, known, device)))


def _take_over(earlier: Part, known: KnownWords, network: Ranker, embedding: Embedding) -> None:
    """Copies the weights of an earlier ranker.

    The folder's words may have changed since. A word that the earlier ranker lacks starts as an unknown one.
    """
    vocabulary = Vocabulary(earlier.config["words"], earlier.arrays["rarity"])
    counts = np.array(list(map(len, known.words.values())))
    rows = vocabulary.rows(hash_words(known.words.values()).words, known.words.keys(), counts)
    embedding.inherited.copy_(torch.from_numpy(earlier.arrays[_WORD_TABLE][np.append(UNKNOWN, rows)]))
    nn.init.zeros_(embedding.project.weight)
    network.load_state_dict({name: torch.from_numpy(array) for name, array in earlier.arrays.items()}, strict=False)


def _arrays(network: Ranker, known: KnownWords, device: torch.device) -> dict[str, Numbers]:
    """The weights to store. The embedding becomes a plain table, in 16 bits."""
    weights = {name: value for name, value in network.state_dict().items() if not name.startswith("embedding.")}
    with torch.no_grad():
        weights[_WORD_TABLE] = network.embedding(torch.arange(len(known.rarity), device=device)).half()
    return {name: value.cpu().numpy() for name, value in weights.items()} | {"rarity": known.rarity}


def _loss(
    network: Ranker, rarity: Floats, features: FeatureNames, device: torch.device, examples: Sequence[Example]
) -> Tensor:
    """Cross-entropy for the highlight scores, the caption scores and the words' chances, for each article."""

    def send(array: Numbers) -> Tensor:
        return torch.from_numpy(array).to(device)

    draws = torch.rand(len(examples), 3).tolist()
    variants = [_variant(example, *draw) for example, draw in zip(examples, draws, strict=True)]
    batch = join([variant.article for variant in variants])
    sentence_logits, word_logits = network(*map(send, encode(batch, rarity, features)))

    # The sentences of an article compete in one softmax.
    shares = send(np.concatenate([variant.shares for variant in variants]))
    articles = send(ragged.owners(batch.sizes.sentences))
    totals = sentence_logits.new_zeros(len(variants), 2).index_add_(0, articles, sentence_logits.exp())
    highlight_losses, caption_losses = (shares * (totals.log()[articles] - sentence_logits)).unbind(1)
    # Where a sentence comes close to the summary, much depends on finding it. Where none does, little.
    stakes = send(np.concatenate([variant.best_overlap for variant in variants])) / _USUAL_BEST_OVERLAP
    highlight_loss, caption_loss = highlight_losses @ stakes[articles], caption_losses.sum()

    uses = send(np.concatenate([variant.uses for variant in variants]))
    is_used_so_often = (uses[:, None] >= torch.arange(1, USES + 1, device=device)).float()
    word_loss = functional.binary_cross_entropy_with_logits(word_logits, is_used_so_often, reduction="sum")
    loss: Tensor = (highlight_loss + _CAPTION_WEIGHT * caption_loss + _WORD_WEIGHT * word_loss) / len(variants)
    return loss


def _variant(example: Example, intro_draw: float, title_draw: float, vocabulary_draw: float) -> Labelled:
    """One way to show the article. Each draw is a random number from 0 to 1."""
    is_opposite = intro_draw < _CHANCE_OPPOSITE_INTRO and f"{OPPOSITE}uses" in example
    labelled = Labelled.from_example(example, OPPOSITE if is_opposite else "")
    words = labelled.article.words
    if title_draw < _CHANCE_WITHOUT_TITLE:
        words = words.without_title()
    if vocabulary_draw < _CHANCE_WITHOUT_VOCABULARY:
        words = words.without_vocabulary()
    return labelled._replace(article=labelled.article._replace(words=words))
