"""The command line without the service's commands, which `stream.cli.app` adds."""

import typer

from summarizers.cli.evaluate import evaluate
from summarizers.cli.methods import methods
from summarizers.cli.summarize import summarize
from summarizers.cli.train import train

app = typer.Typer(
    help="Captions and highlights for news articles.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (summarize, methods, train, evaluate):
    app.command()(command)
