"""Shorthand for the text tests, which need no ranker: they make up the order of the sentences."""

import html
import re
import unicodedata

import pytest

from summarizers import Article
from summarizers.captions.judge.judge import judge_for
from summarizers.captions.judge.opening import Excerpt
from summarizers.captions.pick import Picker
from summarizers.model import Model
from summarizers.options import Options
from summarizers.text.prepare import prepare

JUDGE = judge_for(Model())
FORMATS = ("text", "html", "markdown")

STORIES = {
    "en": (
        "Fennow Quay will replace its old harbour crane in the spring.",
        "Shipping firms in the town have asked for a larger crane for years.",
    ),
    "nl": (
        "Wierdam vervangt in het voorjaar de oude kraan in de haven.",
        "Rederijen in het dorp vragen al jaren om een grotere kraan.",
    ),
    "de": (
        "Süderöhr ersetzt im Frühjahr den alten Kran im Hafen.",
        "Reedereien im Ort fordern seit Jahren einen größeren Kran.",
    ),
}
TUNED_STORIES = STORIES | {
    "fr": (
        "Valcreux remplacera la vieille grue de son port au printemps.",
        "Les armateurs de la ville réclament une grue plus grande depuis des années.",
    ),
    "es": (
        "Puerto Almar sustituirá la vieja grúa del muelle en primavera.",
        "Las navieras de la ciudad piden una grúa más grande desde hace años.",
    ),
}


def each(*tables):
    """Runs a test for every text in tables of texts by language."""
    cases = [(code, text) for table in tables for code in table for text in table[code]]
    return pytest.mark.parametrize(("language", "text"), cases)


def written_as(format_, *paragraphs):
    if format_ == "html":
        return "".join(f"<p>{html.escape(paragraph, quote=False)}</p>" for paragraph in paragraphs)
    return "\n\n".join(paragraphs)


def read(body, language="en", format_=None, title=None):
    return prepare(Article("a", body, title, format_, language))


def texts(document):
    return [sentence.text for sentence in document.sentences]


def pickable(document):
    return [document.sentences[i].text for i in document.candidates]


def caption(document, favourite=None, max_chars=300):
    """The caption and its flags when sentence `favourite` has the best score, and otherwise the earliest."""
    order = sorted(document.candidates, key=lambda index: index != favourite)
    [verdicts] = JUDGE.verdicts([Excerpt.opening_of(document)])
    passage = Picker(document, JUDGE, verdicts, order).captions(Options(caption_chars=max_chars)).main
    return passage, passage.flags


def every_caption(document):
    """What any ranker could make of a document."""
    return {caption(document, favourite)[0].text for favourite in range(len(document.sentences))}


def pieces(body, passage):
    """What the spans cut out of the body, having checked that both units cut the same."""
    cut = [body[span.start : span.end] for span in passage.spans]
    units = body.encode("utf-16-le", "surrogatepass")
    in_units = [units[2 * span.start_utf16 : 2 * span.end_utf16] for span in passage.spans]
    assert in_units == [piece.encode("utf-16-le", "surrogatepass") for piece in cut]
    return cut


def letters(text):
    return "".join(re.findall(r"[^\W_]", unicodedata.normalize("NFD", text)))
