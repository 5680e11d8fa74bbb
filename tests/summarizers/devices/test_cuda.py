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


def picks(method, device, articles):
    summaries = Summarizer(method, device=device).summarize(articles)
    return [(summary.caption, [highlight.spans for highlight in summary.highlights]) for summary in summaries]


def test_auto_takes_the_gpu():
    assert Summarizer().device == "cuda:0"


@pytest.mark.parametrize("method", ON_THE_DEVICE)
def test_the_gpu_picks_what_the_cpu_picks(method):
    articles = stories(1000)
    pairs = zip(picks(method, "cpu", articles), picks(method, "cuda", articles), strict=True)
    assert sum(on_cpu == on_gpu for on_cpu, on_gpu in pairs) >= 0.995 * len(articles)
