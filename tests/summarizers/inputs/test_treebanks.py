"""Reading CoNLL-U."""

import pytest

from summarizers.inputs.corpora import CorpusError
from summarizers.inputs.treebanks import read_treebank

FRENCH = """\
# text = L'eau du port monte.
1 L' le DET _ _ 2 det _ SpaceAfter=No
2 eau eau NOUN _ _ 6 nsubj _ _
3-4 du _ _ _ _ _ _ _ _
3 de de ADP _ _ 5 case _ _
4 le le DET _ _ 5 det _ _
5 port port NOUN _ _ 2 nmod _ _
5.1 _ _ _ _ _ _ _ _ _
6 monte monter VERB _ VerbForm=Fin 0 ROOT _ SpaceAfter=No
7 . . PUNCT _ _ 6 punct _ _
""".replace(" ", "\t")


def read(tmp_path, content):
    (tmp_path / "fr.conllu").write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_treebank(tmp_path / "fr.conllu"))


def test_words_keep_their_places_in_the_written_text(tmp_path):
    [sentence] = read(tmp_path, FRENCH)
    assert sentence.text == "L'eau du port monte."
    assert [(word.start, word.head, word.relation) for word in sentence.words] == [
        (0, 2, "det"),
        (2, 6, "nsubj"),
        (6, 5, "case"),
        (6, 5, "det"),
        (9, 2, "nmod"),
        (14, 0, "root"),
        (19, 6, "punct"),
    ]


def test_a_file_as_windows_saves_it_reads_the_same(tmp_path):
    saved = f"\ufeff{FRENCH}\n \n\n{FRENCH}\n".replace("\n", "\r\n")
    assert read(tmp_path, saved) == read(tmp_path, FRENCH) * 2


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (FRENCH.replace("\t", " "), "10 columns with tabs"),
        (FRENCH.replace("6\tnsubj", "9\tnsubj"), "no word of the sentence"),
        (FRENCH.replace("6\tnsubj", "_\tnsubj"), "'_'"),
        (FRENCH + FRENCH, "not numbered from 1"),
    ],
)
def test_a_faulty_sentence_is_named_by_its_line(tmp_path, wrong, message):
    with pytest.raises(CorpusError, match=rf"fr\.conllu:13 .*{message}"):
        read(tmp_path, f"{FRENCH}\n{wrong}")


def test_another_encoding_is_named(tmp_path):
    with pytest.raises(CorpusError, match="not UTF-8"):
        read(tmp_path, FRENCH.encode("utf-16"))
