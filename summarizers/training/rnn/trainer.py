"""Trains the part `ranker`, the network of the default method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from summarizers.model import Model, Part, save_part
from summarizers.rankers.papers.representations import word_vectors
from summarizers.rankers.rnn.features import encode
from summarizers.rankers.rnn.index import Indexed, join
from summarizers.rankers.rnn.network import USES, Ranker
from summarizers.rankers.rnn.vocabulary import PART, UNKNOWN, Vocabulary, hash_words
from summarizers.scoring import Floats
from summarizers.training.examples import Example
from summarizers.training.job import Job
from summarizers.training.loop import Schedule, fit, start
from summarizers.training.rnn.examples import WITH_INTRO, BalancedExamples, ranker_examples

WORDS_PER_LANGUAGE = 20_000
SIZES = {"word_size": 16, "sentence_size": 32, "state_size": 16}
_CAPTION_WEIGHT = 0.3
_WORD_WEIGHT = 0.1
_TABLE = "embedding.weight"
_EPOCHS = 6
_EXAMPLES_TO_SEE = 50_000
# A word's own vector would soon learn the training articles by heart.
_OWN_PACE = 0.3
_OWN_DROPOUT = 0.2


@dataclass(frozen=True, slots=True)
class Chances:
    """How often an article is shown in another guise, so that the network does not come to rely on one."""

    with_intro: float = 0.25
    without_title: float = 0.25
    without_vocabulary: float = 0.08


def train_ranker(job: Job, warm_start: bool = False) -> None:
    """With `warm_start`, training goes on from the ranker that is in the folder."""
    model = Model(job.out)
    words, rarity, vectors = _known_words(model)
    vocabulary = Vocabulary(words, rarity)
    earlier = model.part(PART) if warm_start else None
    sizes = earlier.config["sizes"] if earlier else SIZES
    with job.workspace(PART, sizes, model.checksum(word_vectors.PART), warm_start and model.checksum(PART)) as folder:
        examples = BalancedExamples(folder / "examples", ranker_examples(job, vocabulary))
        device = start(job)
        embedding = _Embedding(vectors, sizes["word_size"])
        network = Ranker(embedding, **sizes)
        if earlier:
            _take_over(earlier, words, network, embedding)
        network.to(device)
        # A small archive needs more passes before the network has had enough steps.
        epochs = int(np.clip(_EXAMPLES_TO_SEE / len(examples), _EPOCHS, 20))
        schedule = Schedule(epochs, learning_rate=6e-3, decay=True, weight_decay=0.05, clip=2, patience=3)
        fit(network, partial(_loss, network, rarity, device), examples, schedule, job, folder / f"{PART}.safetensors")
        with torch.no_grad():
            weights = {name: value for name, value in network.state_dict().items() if not name.startswith("embedding.")}
            weights[_TABLE] = embedding(torch.arange(len(rarity), device=device)).half()
        arrays = {name: value.cpu().numpy() for name, value in weights.items()} | {"rarity": rarity}
        save_part(job.out, PART, Part({"sizes": sizes, "words": words}, arrays))


def _take_over(earlier: Part, words: Mapping[str, Sequence[str]], network: Ranker, embedding: "_Embedding") -> None:
    """The folder's vectors may have changed since. A word that the earlier ranker lacks starts as an unknown one."""
    known = Vocabulary(earlier.config["words"], earlier.arrays["rarity"])
    rows = known.rows(hash_words(words.values()).words, words, np.array(list(map(len, words.values()))))
    embedding.inherited.copy_(torch.from_numpy(earlier.arrays[_TABLE][np.append(UNKNOWN, rows)]))
    nn.init.zeros_(embedding.project.weight)
    network.load_state_dict({name: torch.from_numpy(array) for name, array in earlier.arrays.items()}, strict=False)


def _known_words(model: Model) -> tuple[dict[str, list[str]], Floats, list[Floats]]:
    """Each language's commonest words, the rarity of every row, and each language's word vectors."""
    words, frequencies, tables = {}, [np.full(1, 1e-9)], []
    for language in word_vectors.languages(model):
        vectors = word_vectors.word_vectors(model, language)
        words[language] = [word for word in islice(vectors.index or (), WORDS_PER_LANGUAGE) if word.split() == [word]]
        rows = vectors.rows(words[language])
        frequencies.append(vectors.frequencies[rows])
        tables.append(vectors.table[rows])
    # 0 for a word that is one in a hundred, 1 for one in a million.
    rarity = np.clip(-np.log10(np.concatenate(frequencies) + 1e-12) / 4 - 0.5, 0, 1)
    return words, rarity.astype(np.float32), tables


class _Embedding(nn.Module):
    """A word's word2vec vector, projected for its language, plus a vector of its own. The model stores the sum."""

    vectors: Tensor
    languages: Tensor
    inherited: Tensor

    def __init__(self, tables: Sequence[Floats], size: int) -> None:
        super().__init__()
        centred = [functional.normalize(torch.from_numpy(table - table.mean(axis=0))) for table in tables]
        languages = torch.arange(len(tables)).repeat_interleave(torch.tensor(list(map(len, tables))))
        self.register_buffer("vectors", functional.pad(torch.cat(centred), (0, 0, 1, 0)), persistent=False)
        self.register_buffer("languages", functional.pad(languages, (1, 0)), persistent=False)
        self.register_buffer("inherited", torch.zeros(len(self.vectors), size), persistent=False)
        self.project = nn.Linear(self.vectors.shape[1], len(tables) * size, bias=False)
        self.own = nn.Parameter(torch.zeros(len(self.vectors), size))

    def forward(self, rows: Tensor) -> Tensor:
        distinct, which = rows.unique(return_inverse=True)
        by_language = self.project(self.vectors[distinct]).unflatten(1, (-1, self.own.shape[1]))
        own = functional.dropout(self.own.index_select(0, distinct), _OWN_DROPOUT, self.training)
        table: Tensor = by_language[torch.arange(len(distinct)), self.languages[distinct]] + _OWN_PACE * own
        return (table + self.inherited[distinct]).index_select(0, which)


def _loss(network: Ranker, rarity: Floats, device: torch.device, batch: Sequence[Example]) -> Tensor:
    draws = torch.rand(len(batch), 3).tolist()
    guises = [_in_a_guise(example, *draw) for example, draw in zip(batch, draws, strict=True)]
    inputs = encode(join([Indexed(*(guise[name] for name in Indexed._fields)) for guise in guises]), rarity)
    sentences, words = network(*(torch.from_numpy(array).to(device) for array in inputs))
    shares, uses = (
        torch.from_numpy(np.concatenate([g[name] for g in guises])).to(device) for name in ("shares", "uses")
    )

    owners = torch.from_numpy(np.arange(len(guises)).repeat([len(guise["shares"]) for guise in guises])).to(device)
    totals = sentences.new_zeros(len(guises), 2).index_add_(0, owners, sentences.exp())
    highlight, caption = totals.log().sum(0) - (sentences * shares).sum(0)
    used = (uses[:, None] > torch.arange(USES, device=device)).float()
    forecast = functional.binary_cross_entropy_with_logits(words, used, reduction="sum")
    loss: Tensor = (highlight + _CAPTION_WEIGHT * caption + _WORD_WEIGHT * forecast) / len(guises)
    return loss


def _in_a_guise(example: Example, intro_draw: float, title_draw: float, vocabulary_draw: float) -> Example:
    chances = Chances()
    prefix = WITH_INTRO if intro_draw < chances.with_intro and f"{WITH_INTRO}uses" in example else ""
    guise = {name: example[prefix + name] for name in (*Indexed._fields, "shares", "uses")}
    words = guise["words"] = guise["words"].copy()
    if title_draw < chances.without_title:
        words[:, 3:5] = 0
    if vocabulary_draw < chances.without_vocabulary:
        words[:, 0] = UNKNOWN
    return guise
