"""Other extractive summarizers, each as a function from an English text to its summary."""

from collections.abc import Callable
from functools import partial
from typing import Any

import lede
from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer
from summa import summarizer as summa
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words


class _TokenizerWithoutData(Tokenizer):
    """sumy's tokenizer needs a download. Untrained Punkt and NLTK's word tokenizer do the same work, or less."""

    def _get_sentence_tokenizer(self, language: str) -> Any:
        return PunktSentenceTokenizer()

    def _get_word_tokenizer(self, language: str) -> Any:
        return NLTKWordTokenizer()


def _sumy(kind: Any) -> Callable[[str], object]:
    tokenizer, summarizer = _TokenizerWithoutData("english"), kind(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return lambda text: summarizer(PlaintextParser.from_string(text, tokenizer).document, 3)


PEERS: dict[str, Callable[[str], object]] = {
    "lede": partial(lede.summarize, max_length=300),
    "summa": partial(summa.summarize, words=50),
    "sumy textrank": _sumy(TextRankSummarizer),
    "sumy lexrank": _sumy(LexRankSummarizer),
}
