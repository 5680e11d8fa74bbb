"""The entry point: the library's commands and the service's."""

from summarizers.cli.app import app


def main() -> None:
    app()
