"""Each publisher's articles are summarized as if the whole summarizer had that publisher's settings."""

import re
from dataclasses import replace
from pathlib import Path

import orjson
import pytest
from typer.testing import CliRunner

from summarizers import Article, ConfigurationError, Summarizer
from summarizers.cli.app import app
from tests.stories import stories

ROOT = Path(__file__).parents[2]
OTHER_MODEL = ROOT / "tests" / "released" / "1.0.0" / "model"
FERRY = "The Wierdam ferry will sail again from May. Subscribe for ferry news today. It was laid up in October."


@pytest.fixture
def profiles(tmp_path):
    def write(content):
        (tmp_path / "profiles.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "profiles.toml"

    return write


def test_a_mixed_batch_gives_each_publisher_what_its_own_summarizer_would(profiles):
    path = profiles(f"""
        [publishers.short]
        caption_chars = 50
        captions = {{ push = 30 }}
        review_below = 0.1
        [publishers.trained]
        model = '{OTHER_MODEL}'
        [publishers.plain]
        method = "textrank"
        highlight_words = 5
        patterns = ["bridge|brug"]
    """)
    choices = {
        "short": {"caption_chars": 50, "captions": {"push": 30}, "review_below": 0.1},
        "trained": {"model": OTHER_MODEL},
        "plain": {"method": "textrank", "highlight_words": 5, "patterns": ["bridge|brug"]},
        "unlisted": {},
        None: {},
    }
    unusual = [Article("empty", ""), Article("wrong", FERRY, format="pdf")]
    articles = [replace(story, publisher=name) for story in [*stories(4), *unusual] for name in choices]
    alone = {name: Summarizer(device="cpu", alternatives=1, **choice) for name, choice in choices.items()}
    together = Summarizer(device="cpu", alternatives=1, profiles=path)

    summaries = together.summarize(articles)

    assert summaries == [alone[article.publisher].summarize([article])[0] for article in articles]
    assert [summary.publisher for summary in summaries] == [article.publisher for article in articles]
    assert all(together.profile_for(name).fingerprint == alone[name].fingerprint for name in choices)


def test_a_profiles_patterns_add_to_the_general_ones_and_may_stand_in_a_file_beside_it(profiles, tmp_path):
    (tmp_path / "courier.txt").write_text("# Promotion\n^the wierdam\n")
    path = profiles('[publishers.courier]\npatterns = "courier.txt"')
    summarizer = Summarizer("lead", profiles=path, patterns=["^subscribe"])

    own, other = summarizer.summarize([Article(1, FERRY, publisher=" COURIER "), Article(2, FERRY)], explain=True)

    assert [sentence.excluded for sentence in own.sentences] == ["pattern", "pattern", None]
    assert [sentence.excluded for sentence in other.sentences] == [None, "pattern", None]


def test_a_profiles_language_serves_articles_that_name_none(profiles):
    summarizer = Summarizer("lead", profiles=profiles('[publishers.p]\nlanguage = "nl-BE"'))
    articles = [Article(1, FERRY, language=tag, publisher="p") for tag in (None, "", "und", "de")]

    assert [summary.language for summary in summarizer.summarize(articles)] == ["nl", "nl", "nl", "de"]


def test_the_fingerprint_covers_every_profile_but_not_their_order_or_spelling(profiles):
    def fingerprints(content):
        summarizer = Summarizer("lead", profiles=content and profiles(content))
        return summarizer.fingerprint, summarizer.settings_fingerprint

    a, b = "[publishers.a]\ncaption_chars = 90\n", "[publishers.b]\nlanguage = 'nl'\n"
    different = [fingerprints(content) for content in (None, a, a + b, a + b.replace("nl", "de"))]

    assert len({fingerprint for pair in different for fingerprint in pair}) == 8
    assert fingerprints("\ufeff" + (b + "\n" + a.replace(".a", ".A")).replace("\n", "\r\n")) == different[2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no profile"),
        ("[publishers.a", "not valid TOML"),
        ("[publishers.é]".encode("utf-16"), "save the file as UTF-8"),
        ("[publisher.a]", r"'publisher' does not stand under a line \[publishers.NAME\]"),
        ("[[publishers]]", "'publishers' does not stand under"),
        ("[publishers]\na = 3", "'a' .* must be a table"),
        ("[publishers.news.example]", "'news' .* needs quotes"),
        ("[publishers.a]\n[publishers.A]", "same publisher as 'a'"),
        ("[publishers.' ']", "name is empty"),
        ("[publishers.a]\ncaption_length = 90", "unknown key 'caption_length': choose from .*caption_chars"),
        ("[publishers.a]\ncaption_chars = 3", "'a' .* 10 or more"),
        ("[publishers.a]\nreview_below = true", "review_below: cannot be true"),
        ("[publishers.a]\npatterns = ['(']", "no regular expression"),
        ("[publishers.a]\npatterns = ['']", "would match every sentence"),
        ("[publishers.a]\npatterns = 3", "must be a list"),
        ("[publishers.a]\npatterns = 'gone.txt'", "cannot read the patterns in .*gone.txt"),
        ("[publishers.a]\nmethod = 'guess'", "'a' .* unknown method"),
        ("[publishers.a]\nmodel = 'gone'", "'a' .* is not a model folder"),
        ("[publishers.a]\nmodel = 3", "model: must be a string"),
        ("[publishers.a]\nlanguage = 'whatever'", "is no tag"),
    ],
)
def test_a_mistake_is_named_at_start(profiles, content, message):
    with pytest.raises(ConfigurationError, match=message):
        Summarizer("lead", profiles=profiles(content))


def test_summarize_takes_the_manuals_profiles_also_for_a_rejected_article(profiles):
    [example] = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "publishers.md").read_text("utf-8"), re.DOTALL)
    events = [{"publisher": "courier", "body": FERRY}, {"publisher": "courier"}, {"publisher": {}, "body": FERRY}]
    arguments = ["summarize", "-", "--json", "--profiles", str(profiles(example))]

    result = CliRunner().invoke(app, arguments, input=b"\n".join(map(orjson.dumps, events)))

    lines = map(orjson.loads, result.stdout.splitlines())
    assert [(line["status"], line.get("publisher"), list(line.get("captions", ()))) for line in lines] == [
        ("ok", "courier", ["push"]),
        ("error", "courier", ["push"]),
        ("ok", None, []),
    ]
