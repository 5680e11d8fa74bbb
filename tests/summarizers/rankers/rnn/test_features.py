import random
from itertools import chain

import numpy as np
import pytest

from summarizers import Article, ConfigurationError, model
from summarizers.rankers.rnn.features import ALL_FEATURES, RUN, SENTENCE_FEATURES, WORD_FEATURES, encode, feature_names
from summarizers.rankers.rnn.index import index, join
from summarizers.rankers.rnn.statistics import Statistics
from summarizers.rankers.rnn.vocabulary import UNKNOWN, Vocabulary, hash_words
from summarizers.text.prepare import prepare
from tests.stories import stories

RARITY = np.array([1, 0.1, 0.6, 0.2, 0.9], np.float32)
KNOWN = Vocabulary({"en": ["the", "ferry"], "nl": ["de", "ferry"]}, RARITY)


def document(body, title=None, language="en"):
    return prepare(Article("a", body, title, "text", language))


def test_equal_words_get_one_number_and_other_words_another():
    odd = "Één één een. Werkgelegenheidsbeleid werkgelegenheidsbeeld werkgelegenheid. Паром парома паром 渡船 a b a."
    for one in [document(odd), *map(prepare, stories(20))]:
        words, numbers = list(chain.from_iterable(one.words)), index([one], KNOWN).tokens.tolist()
        assert len(set(words)) == len(set(numbers)) == len(set(zip(words, numbers, strict=True)))


def test_a_hundred_thousand_words_have_as_many_hashes():
    chance = random.Random(0)
    words = list({"".join(chance.choices("aenst1é", k=chance.randint(1, 8))) for _ in range(300_000)})[:100_000]
    assert len(set(hash_words([words]).words.tolist())) == len(words) == 100_000


def test_each_language_has_rows_of_its_own():
    batch = index([document("The ferry de sank.", language=code) for code in ("en", "nl", "fr")], KNOWN)
    rows = batch.words.row[batch.tokens].reshape(3, 4).tolist()
    assert rows == [[1, 2, UNKNOWN, UNKNOWN], [UNKNOWN, 4, 3, UNKNOWN], [UNKNOWN] * 4]


def test_a_title_word_matches_itself_exactly_and_its_inflections_by_their_stem():
    body = "Divers searched the harbour. Searching goes on."
    batch = index([document(body), document(body, title="Search in harbour")], KNOWN)
    features = {name: feature(Statistics(batch, RARITY)) for name, feature in WORD_FEATURES.items()}
    in_title, stem_in_title = (
        features[name][batch.tokens].reshape(2, 7).tolist() for name in ("in_title", "stem_in_title")
    )
    assert in_title == [[0] * 7, [0, 0, 0, 1, 0, 0, 0]]
    assert stem_in_title == [[0] * 7, [0, 1, 0, 1, 1, 0, 0]]


def test_lines_under_pictures_mark_their_words_but_other_furniture_does_not():
    lines = ["A boat of the divers lies at a pier", "Two of the divers rest near the harbour wall"]
    figures = "".join(f"<figure><figcaption>{line}</figcaption></figure>" for line in lines)
    page = f"<nav>We searched for more news from all around town</nav><p>Divers searched the harbour.</p>{figures}"
    batch = index([document("Divers searched the harbour."), prepare(Article("a", page, language="en"))], KNOWN)
    assert batch.words.picture_uses[batch.tokens].tolist() == [0, 0, 0, 0, 2, 0, 3, 1]
    assert batch.words.first_picture[batch.tokens].tolist() == [0, 0, 0, 0, 1, 0, 1, 2]


def test_training_joins_single_articles_into_the_batch_that_serving_makes():
    documents = list(map(prepare, stories(12)))
    for served, trained in zip(index(documents, KNOWN), join([index([one], KNOWN) for one in documents]), strict=True):
        assert np.array_equal(served, trained)


def test_an_articles_features_are_the_same_in_any_batch():
    articles = [index([prepare(story)], KNOWN) for story in stories(12)]
    together, alone = (
        encode(join(articles), RARITY, ALL_FEATURES),
        [encode(article, RARITY, ALL_FEATURES) for article in articles],
    )
    for name, table in (("word_features", WORD_FEATURES), ("sentence_features", SENTENCE_FEATURES)):
        assert getattr(together, name).shape[1] == len(table)
        assert np.array_equal(getattr(together, name), np.concatenate([getattr(one, name) for one in alone]))


def test_a_long_article_is_read_in_runs_side_by_side():
    short, long = (" ".join(f"Ferry number {i} left the quay." for i in range(count)) for count in (2, RUN + 3))
    inputs = encode(index([document(short), document(long)], KNOWN), RARITY, ALL_FEATURES)
    assert inputs.step_sizes.tolist() == [3, 3, 2, *[1] * (RUN - 3)]
    assert inputs.packed_order[:8].tolist() == [2, 2 + RUN, 0, 3, 3 + RUN, 1, 4, 4 + RUN]


def test_phrases_count_pairs_of_neighbours_within_a_sentence():
    batch = index([document("Divers found the old ferry. Ferry crews saw old ropes.", title="The old ferry")], KNOWN)
    assert SENTENCE_FEATURES["title_phrases"](Statistics(batch, RARITY)) ** 2 == pytest.approx([2 / 5, 0])


def test_a_sentences_share_of_its_paragraph():
    batch = index([document("Divers found it. The ferry had lain there since May.\n\nA report is due.")], KNOWN)
    assert SENTENCE_FEATURES["share_of_paragraph"](Statistics(batch, RARITY)) == pytest.approx([0.3, 0.7, 1])


def test_a_ranker_with_a_feature_from_a_later_release_is_refused_by_name(tmp_path):
    model.create(tmp_path)
    model.save_part(tmp_path, "ranker", model.Part({"features": {"words": ["uses"], "sentences": ["rhymes"]}}, {}))
    with pytest.raises(ConfigurationError, match="the feature 'rhymes'"):
        feature_names(model.Model(tmp_path))
