"""The page that `standfirst summarize --html` writes."""

from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from summarizers.cli.display import note_on, other_captions, paragraphs_of, verdict
from summarizers.cli.templates import templates_in
from summarizers.document import Summary


def write_page(file: TextIO, results: Iterable[tuple[str | None, Summary]], *, explain: bool) -> None:
    """Streams titles and explained summaries into one page. It shows visible text only, never an article's markup."""
    environment = templates_in(Path(__file__).parent)
    environment.globals.update(
        note_on=note_on, other_captions=other_captions, paragraphs_of=paragraphs_of, verdict=verdict
    )
    template = environment.get_template("page.html")
    file.writelines(template.generate(results=results, explain=explain))
