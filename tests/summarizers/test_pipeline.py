import hashlib
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from unicodedata import normalize

import pytest
import torch
from threadpoolctl import threadpool_info, threadpool_limits

from summarizers import Article, ConfigurationError, Summarizer
from summarizers.devices.torch_device import TorchDevice
from summarizers.errors import DeviceError, DeviceMemoryError
from summarizers.model import Model
from summarizers.options import Options
from summarizers.rankers.rnn.network import Ranker
from tests.stories import stories


@pytest.fixture(scope="module")
def summarizer():
    return Summarizer(device="cpu")


def test_a_result_does_not_depend_on_its_batch(summarizer):
    articles = stories(200)
    assert summarizer.summarize(articles) == [summarizer.summarize([article])[0] for article in articles]


def test_each_article_of_a_batch_may_have_options_of_its_own(summarizer):
    choices = [{}, {"method": "textrank", "caption_chars": 50}, {"highlight_words": 5, "patterns": ["bridge|brug"]}]
    articles = [*stories(8), Article("empty", "")]
    alone = [Summarizer(device="cpu", **choice).summarize(articles) for choice in choices]
    mixed = summarizer.summarize(articles, options=[Options(**choice) for choice in choices] * 3)
    assert mixed == [alone[place % 3][place] for place in range(9)] != alone[0]


def test_results_keep_their_order_among_skipped_and_rejected_articles(summarizer):
    good = stories(1)[0]
    summaries = summarizer.summarize([Article("empty", ""), good, Article("huge", "word " * 10**6), good])
    assert [(s.id, s.status) for s in summaries] == [("empty", "skipped"), (0, "ok"), ("huge", "error"), (0, "ok")]


def test_an_article_is_ranked_alike_on_any_page(summarizer):
    def picks(article):
        [summary] = summarizer.summarize([article])
        return summary.caption.text, [(highlight.text, highlight.score) for highlight in summary.highlights]

    for story in [story for story in stories(20) if story.title]:
        paragraphs = "".join(f"<p>{paragraph}</p>" for paragraph in story.body.split("\n\n"))
        page = f"<nav>{paragraphs}</nav><h1>{story.title}</h1>{paragraphs}<aside>Ferry and bus times.</aside>"
        assert picks(Article("a", page, language=story.language)) == picks(story)


@pytest.mark.parametrize(
    ("opening", "detail"),
    [
        ("Oil prices fell on Monday after producers raised output.", "Brent crude was down $2.10 at $77.01 by noon."),
        ("A ferry sank off Crete on Sunday.", "Coastguard chief Nikos Pappas said all 41 passengers were rescued."),
        ("Bij een brand in Wierdam is een school verwoest.", "Brandweerman Joop Kok telde twaalf verkoolde lokalen."),
        ("Ein Sturm hat den Hafen von Eschenfurt verwüstet.", "Hafenmeister Uwe Lang zählte 14 gesunkene Boote."),
    ],
)
def test_a_news_briefs_caption_is_its_opening(summarizer, opening, detail):
    [summary] = summarizer.summarize([Article("a", f"{opening}\n\n{detail}")])
    assert summary.caption.text == opening


def test_a_brief_that_opens_on_a_teaser_gets_its_news(summarizer):
    news = "The Wierdam ferry will sail again from 3 May after a winter of repairs."
    [summary] = summarizer.summarize([Article("a", f"It was a long wait.\n\n{news}")])
    assert summary.caption.text == news


def test_accents_that_are_stored_apart_from_their_letters_leave_the_confidence_as_it_is(summarizer):
    title, body = "Café reopens", "The café on Marl quay reopened on Monday after a fire. It has forty seats."
    forms = [Article("a", normalize(form, body), title=normalize(form, title)) for form in ("NFC", "NFD")]
    composed, decomposed = summarizer.summarize(forms)
    assert composed.caption.confidence == decomposed.caption.confidence


def test_short_articles_get_fewer_highlights(summarizer):
    articles = sorted(stories(30), key=lambda article: len(article.body))
    shortest, longest = summarizer.summarize([articles[0], articles[-1]])
    assert (len(shortest.highlights), len(longest.highlights)) == (1, 5)


@pytest.mark.parametrize("method", ["rnn", "lead", "textrank"])
def test_highlights_do_not_repeat_each_other(method):
    body = (
        "The ferry to Wierdam will stop sailing in March.\n\n"
        "The ferry to Wierdam will stop sailing in March, the council said.\n\n"
        "Too few people use the crossing to pay for a crew."
    )
    [summary] = Summarizer(method, highlight_words=100).summarize([Article("a", body)])
    assert len(summary.highlights) == 2
    assert not any("ferry" in one.text and "ferry" in other.text for one, other in combinations(summary.highlights, 2))


def test_the_fingerprint_follows_the_settings_that_change_results(summarizer):
    others = [{"method": "lead"}, {"highlight_words": 9}, {"caption_chars": 99}, {"patterns": ["advert"]}]
    assert Summarizer().fingerprint == summarizer.fingerprint
    assert len({summarizer.fingerprint, *(Summarizer(**options).fingerprint for options in others)}) == 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "choose from .*lead"),
        ({"device": "tpu"}, "choose auto, cpu"),
        ({"device": "cuda:99"}, "is not there"),
        ({"highlight_words": 0}, "1 or more"),
        ({"caption_chars": 3}, "10 or more"),
        ({"patterns": ["("]}, "no regular expression"),
        ({"patterns": "advert"}, "a list"),
        ({"caption_length": 90}, "caption_length"),
        ({"model": "no-such-folder"}, "not a model folder"),
    ],
)
def test_what_cannot_work_fails_at_once(options, message):
    with pytest.raises(ConfigurationError, match=message):
        Summarizer(**options)


def test_a_device_out_of_memory_halves_the_batch_and_goes_on(summarizer, monkeypatch):
    forward, room = Ranker.forward, 100

    def in_little_memory(self, *inputs):
        if len(inputs[-2]) > room:
            raise torch.OutOfMemoryError
        return forward(self, *inputs)

    articles = stories(20)
    expected = summarizer.summarize(articles)
    monkeypatch.setattr(Ranker, "forward", in_little_memory)
    assert summarizer.summarize(articles) == expected
    room = 0
    with pytest.raises(DeviceMemoryError):
        summarizer.summarize(articles)


def test_a_network_that_gives_no_numbers_is_a_fault_of_the_device(monkeypatch):
    device = TorchDevice("cpu", Model())
    forward = Ranker.forward
    monkeypatch.setattr(Ranker, "forward", lambda *inputs: [output * torch.nan for output in forward(*inputs)])
    with pytest.raises(DeviceError, match="not finite"):
        Summarizer(device=device)


def test_the_network_takes_one_thread_and_the_hosts_settings_come_back(summarizer, monkeypatch):
    def threads():
        return {
            torch.get_num_threads(),
            *(one["num_threads"] for one in threadpool_info() if "numpy" in one["filepath"]),
        }

    seen, forward, before = [], Ranker.forward, torch.get_num_threads()
    monkeypatch.setattr(Ranker, "forward", lambda *inputs: seen.append(threads()) or forward(*inputs))
    torch.set_num_threads(2)
    try:
        with threadpool_limits(2, "blas"):
            summarizer.summarize(stories(2))
            assert (seen, threads()) == ([{1}], {2})
    finally:
        torch.set_num_threads(before)


def output_and_imports(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "stream", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, input='{"body": "The lock opens in May."}')
    return done.stdout, {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize("method", ["lead", "textrank"])
def test_a_method_without_a_network_does_not_import_torch(method):
    output, imported = output_and_imports("summarize", "-", "--json", "--method", method)
    assert "The lock opens in May." in output
    assert "numpy" in imported
    assert "torch" not in imported


def test_help_answers_without_importing_the_heavy_packages():
    output, imported = output_and_imports("--help")
    assert "summarize" in output
    assert "typer" in imported
    assert not imported & {"torch", "gensim", "faust", "nltk", "matplotlib"}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("body", None),
        ("body", b"The ferry sails."),
        ("body", [{"text": "The ferry sails."}]),
        ("body", [["The ferry sails.", 3]]),
        *((name, float("nan")) for name in ("body", "title", "format", "language", "publisher", "intro")),
    ],
)
def test_a_field_of_the_wrong_type_fails_only_its_own_article(summarizer, name, value):
    good = stories(1)[0]
    bad, other = summarizer.summarize([replace(good, **{name: value}), good])
    assert (bad.status, other.status) == ("error", "ok")
    assert bad.reason.startswith(f"'{name}' is")


def test_a_body_with_a_lone_surrogate_has_a_hash():
    assert Article("a", "\ud800").body_sha256() == hashlib.sha256(b"\xed\xa0\x80").hexdigest()


def test_an_empty_or_impossible_pattern_is_refused():
    with pytest.raises(ConfigurationError, match="is no regular expression"):
        Summarizer("lead", patterns=["a{99999999999}"])
    with pytest.raises(ConfigurationError, match="patterns: an empty one would match every sentence"):
        Summarizer("lead", patterns=[""])


def test_no_alternative_repeats_the_source_that_another_has_taken_along(summarizer):
    claim, source = (
        "The mayor of Marl took bribes from a crane maker.",
        "That is according to a new lawsuit.",
    )
    body = f"Two skippers have taken the town of Marl to court over its new crane. {claim} {source}"
    [summary] = summarizer.summarize([Article("a", body, "Skippers sue Marl")], options=[Options(alternatives=3)])
    assert [caption.text for caption in summary.alternatives] == [f"{claim} {source}"]


def test_chinese_sentences_are_joined_without_a_space(summarizer):
    body = "港口的新船闸将于五月正式向所有船只开放。大型货船届时可以直接驶入港口的北码头。"
    [summary] = summarizer.summarize([Article("a", body, language="zh")], options=[Options(captions={"long": 400})])
    assert summary.captions["long"].text == body
