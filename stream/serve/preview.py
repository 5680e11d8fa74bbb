"""The editor's page. Its templates escape everything, and show an article's visible text, never its markup."""

from pathlib import Path

from summarizers import Article, Summarizer
from summarizers.cli.display import paragraphs_of, percent
from summarizers.cli.summarize import article_or_rejection
from summarizers.cli.templates import templates_in
from summarizers.inputs.files import Entry
from summarizers.options import Options

FOLDER = Path(__file__).with_name("page")

EXAMPLE_LENGTHS = {"push": 90, "card": 160}
EXAMPLE_ALTERNATIVES = 3

_FORM_FIELDS = {"intro": "intro"}
"""The page sends an event in the standard schema, whatever `--fields` says."""
_NOTES = {
    "caption_cut": "Shortened to fit",
    "caption_damaged": "Has a word missing, or other text glued in",
    "caption_in_doubt": "The article may be a fact check, satire, a letter or out of date",
    "caption_needs_context": "May not be clear on its own",
    "caption_partial_quotation": "Part of a quotation",
    "language_mismatch": "The text is not in the language that was expected.",
    "no_full_sentence": "The text has no full sentence, so fragments were used.",
    "truncated": "The article is very long, so only its start was read.",
    "untuned_language": "There are no rules for this language, so check the result with care.",
}


class Preview:
    def __init__(self, summarizer: Summarizer) -> None:
        self._summarizer = summarizer
        self._templates = templates_in(FOLDER)
        self._templates.filters.update(percent=percent, note=_note)

    def page(self) -> str:
        """The form, without a result."""
        publishers = sorted(filter(None, (profile.name for profile in self._summarizer.profiles.values())))
        return self._templates.get_template("index.html").render(publishers=publishers)

    def result(self, entry: Entry) -> str:
        """The part of the page that shows one article's captions and highlights."""
        template = self._templates.get_template("result.html")
        article = article_or_rejection(self._summarizer, entry, _FORM_FIELDS, explain=True)
        if not isinstance(article, Article):
            return template.render(summary=article, paragraphs=[])
        options = _with_examples(self._summarizer.profile_for(article.publisher).options)
        [summary] = self._summarizer.summarize([article], explain=True, options=[options])
        return template.render(
            summary=summary,
            title=article.title,
            options=options,
            article_flags=summary.article_flags,
            paragraphs=paragraphs_of(summary),
        )


def _with_examples(options: Options) -> Options:
    """Where the settings ask for no lengths or alternatives, the page shows some. The main caption stays the same."""
    return options.model_copy(
        update={
            "captions": options.captions or EXAMPLE_LENGTHS,
            "alternatives": options.alternatives or EXAMPLE_ALTERNATIVES,
        }
    )


def _note(flag: str) -> str:
    return _NOTES.get(flag, flag.replace("_", " "))
