from pathlib import Path

import pytest

from summarizers import Article, ConfigurationError
from summarizers.text.languages.catalogue import Languages, bundled_languages
from summarizers.text.prepare import prepare
from tests.summarizers.text.reading import pickable

ITALIAN = """
aliases = "ita"
stemmer = "italian"
stop_words = "il la di a che è"
titles = "dott"

[[furniture]]
reason = "related"
first = "leggi"
pattern = ['^leggi anche', '^leggi tutto']
"""
STORY = "Il dott. Bassi apre il ponte a maggio.\n\nLeggi anche la storia del ponte vecchio."


def folder_with(tmp_path, text, name="it.toml"):
    tmp_path.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return tmp_path


def test_only_tuned_languages_have_stop_words_and_a_stemmer():
    languages = bundled_languages()
    assert all(language.stop_words and language.stemmer for language in languages.tuned.values())
    assert (languages.rules_for("it").stop_words, languages.rules_for("it").stemmer) == (frozenset(), None)


def test_a_users_file_adds_a_language_on_top_of_the_common_rules(tmp_path):
    article = Article("a", f"{STORY}\n\nFoto: il ponte visto dal fiume.", language="ita")
    document = prepare(article, (), Languages(folder_with(tmp_path, ITALIAN)))
    assert (document.language, document.flags, document.rules.stemmer) == ("it", (), "italian")
    assert pickable(document) == ["Il dott. Bassi apre il ponte a maggio."]
    assert "untuned_language" in prepare(article).flags


def test_a_users_file_replaces_a_bundled_one_and_leaves_the_others(tmp_path):
    languages = Languages(folder_with(tmp_path, 'stop_words = "the"', "en.toml"))
    assert languages.tuned["en"].stop_words == {"the"}
    assert languages.tuned["nl"].stop_words == bundled_languages().tuned["nl"].stop_words


def test_the_checksum_follows_the_content_and_not_how_it_was_saved(tmp_path):
    plain = Languages(folder_with(tmp_path / "plain", ITALIAN))
    windows = Languages(folder_with(tmp_path / "windows", "\ufeff" + ITALIAN.replace("\n", "\r\n"), "IT.TOML"))
    changed = Languages(folder_with(tmp_path / "changed", ITALIAN.replace("dott", "avv")))
    assert plain.checksum == windows.checksum != changed.checksum
    assert windows.tuned["it"].titles == plain.tuned["it"].titles
    assert bundled_languages().checksum is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('stop_word = "il"', "`stop_word` is no known key; did you mean `stop_words`?"),
        ('zzz = "il"', "the keys are terms, aliases, near, "),
        ('titles = ["dott"]', "`titles`: must be one string of words"),
        ("dangling = '(lui|lei'", "`dangling`: is no regular expression: missing )"),
        ("speech = 3", "`speech`: must be a regular expression"),
        ('stemmer = "italiano"', "`stemmer`: must be one of arabic, "),
        ('ordinals = "often"', "`ordinals`: Input should be a valid boolean"),
        (ITALIAN.replace("^leggi tutto", "[a"), "`pattern` of furniture rule 1: is no regular expression"),
        (ITALIAN.replace("first", "frist"), "`frist` of furniture rule 1 is no known key; did you mean `first`?"),
        (ITALIAN.replace('first = "leggi"', ""), "furniture rule 1: needs words in `first` or `cues`"),
        (ITALIAN.replace('"leggi"', '"Leggi"'), "lower-case words without punctuation, not 'Leggi'"),
        ("dangling = '{mese}'", "`dangling`: {mese} is not in [terms], which has speech, capital, "),
        ("[terms]\nmese = '{mese}'", "`mese` of `terms`: the term {mese} includes itself"),
        ("terms = 3", "`terms`: Input should be a valid dictionary"),
        ("titles = dott", "is not valid TOML"),
        (ITALIAN.encode("utf-16"), "is not UTF-8 text"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_key(tmp_path, text, message):
    with pytest.raises(ConfigurationError, match=r"it\.toml") as refusal:
        Languages(folder_with(tmp_path, text))
    assert message in str(refusal.value)


def test_a_folder_that_cannot_be_meant_is_refused(tmp_path):
    with pytest.raises(ConfigurationError, match="cannot read the languages folder"):
        Languages(tmp_path / "missing")
    with pytest.raises(ConfigurationError, match="has no language file"):
        Languages(tmp_path)
    with pytest.raises(ConfigurationError, match="name a language file by its code"):
        Languages(folder_with(tmp_path, ITALIAN, "italian.toml"))


def test_the_manuals_example_works(tmp_path):
    manual = (Path(__file__).parents[4] / "docs" / "languages.md").read_text("utf-8")
    example = manual.partition("```toml")[2].partition("```")[0]
    article = Article("a", f"{STORY}\n\nLeggi la notizia del ponte.", language="it")
    document = prepare(article, (), Languages(folder_with(tmp_path, example)))
    assert pickable(document) == ["Il dott. Bassi apre il ponte a maggio."]
