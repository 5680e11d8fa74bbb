import pytest
import torch

from summarizers import Summarizer
from tests.stories import stories

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")

ON_THE_DEVICE = [
    "rnn",
    "rnn-seq2seq",
    "textrank-sum",
    "textrank-idf",
    "textrank-sif",
    "lexrank:representation=autoencoder",
    "lexrank:representation=context-encoder",
]


def picks(summary):
    """The caption with its confidence, and the highlights without their scores."""
    return summary.caption, [highlight.spans for highlight in summary.highlights]


def scores(summary):
    return [sentence.score for sentence in summary.sentences]


def test_auto_takes_the_gpu():
    assert Summarizer().device == "cuda:0"


@pytest.mark.parametrize("method", ON_THE_DEVICE)
def test_the_gpu_gives_the_picks_confidences_and_scores_of_the_cpu(method):
    articles = stories(1000)
    results = [Summarizer(method, device=device).summarize(articles, explain=True) for device in ("cpu", "cuda")]
    pairs = list(zip(*results, strict=True))
    assert sum(picks(on_cpu) == picks(on_gpu) for on_cpu, on_gpu in pairs) >= 0.995 * len(articles)
    # Scores have four decimals. In 32 bits the last may round the other way now and then; in TF32 it mostly does.
    assert sum(scores(on_cpu) == scores(on_gpu) for on_cpu, on_gpu in pairs) >= 0.9 * len(articles)
    for on_cpu, on_gpu in pairs:
        assert scores(on_gpu) == pytest.approx(scores(on_cpu), abs=0.00025)


@pytest.mark.slow
@pytest.mark.usefixtures("pretrained_encoder")
def test_the_careful_judge_gives_the_captions_of_the_cpu():
    summarizers = [Summarizer(judge="careful", caption_chars=60, device=device) for device in ("cpu", "cuda")]
    on_cpu, on_gpu = ([summary.caption for summary in one.summarize(stories(100))] for one in summarizers)
    assert sum(one.text == other.text for one, other in zip(on_cpu, on_gpu, strict=True)) >= 99
    assert sum(one == other for one, other in zip(on_cpu, on_gpu, strict=True)) >= 95


def test_a_method_without_a_network_leaves_the_gpu_alone():
    assert Summarizer("textrank").device == "cpu"


def test_the_hosts_precision_comes_back():
    before = torch.backends.cudnn.allow_tf32
    Summarizer(device="cuda")
    assert torch.backends.cudnn.allow_tf32 == before
