import pytest

from summarizers import Article
from summarizers.text.words import length_in_words, words
from tests.summarizers.samples import summarizer


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Café-owners’ 2nd try", ["café", "owners", "2nd", "try"]),
        ("Su\u0308der\xado\u0308hr", ["süderöhr"]),
        ("新船闸，5月", ["新", "船", "闸", "5", "月"]),
        ("«Мост» 🚢", ["мост"]),
    ],
)
def test_words_are_lower_cased_and_composed(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The lock – at last – opens.", 7),
        ("항구는 오월에 열린다.", 3),
        ("港口将于五月开放新船闸。", 6),
        ("港はNorrow Groupが運営する。", 6),
        ("ท่าเรือจะเปิดในเดือนหน้า", 5),
    ],
)
def test_a_script_without_spaces_counts_by_its_characters(text, expected):
    assert length_in_words(text) == expected


@pytest.mark.parametrize("method", ["rnn", "lead", "lb2010"])
def test_a_chinese_article_gets_the_words_asked_for_and_not_as_many_sentences(method):
    twenty_characters_each = ["".join(chr(0x4E00 + 20 * n + i) for i in range(20)) + "。" for n in range(40)]
    article = Article("a", "".join(twenty_characters_each), language="zh")
    (summary,) = summarizer(method, highlight_words=50).summarize([article])
    assert len(summary.highlights) == 5
