"""The command line without the service's commands, which `stream.cli` adds."""

import typer

from summarizers.cli.summarize import summarize

app = typer.Typer(
    help="Captions and highlights for news articles.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(summarize)


@app.callback()
def _commands() -> None:
    """Keeps a command's name required, however few there are."""
