"""`standfirst methods`."""

import sys
from importlib.util import find_spec

import typer

from summarizers.cli.flags import ModelOption, clear_errors
from summarizers.cli.tables import print_table
from summarizers.methods import METHODS, Method
from summarizers.model import Model, find_folder
from summarizers.options import DEFAULT_METHOD
from summarizers.rankers.papers.representations.table import REPRESENTATIONS, TRANSFORMER

_EXTRA_MODULES = {"pos": "HanTa"}


def methods(model: ModelOption = None) -> None:
    """List the methods, each with its paper, what it needs and its options."""
    with clear_errors():
        folder = Model(find_folder(model))
    rows = [_row(method, folder) for method in METHODS.values()]
    if not sys.stdout.isatty():
        for row in rows:
            typer.echo("\t".join(row))
        return
    example = f"The default is {DEFAULT_METHOD}. Options follow the name: mmr:lambda=0.5,representation=sif"
    print_table([["Method", "Paper", "Needs", "Options and defaults"], *rows], example)
    kinds = [[name, kind.about, ", ".join(kind.parts)] for name, kind in REPRESENTATIONS.items()]
    kinds.append([f"{TRANSFORMER}MODEL", "A sentence-transformers model, by name or folder", "extra 'transformers'"])
    print_table([["Representation", "Sentence vectors", "Needs"], *kinds], "")


def missing_needs(method: Method, model: Model) -> list[str]:
    return [need for need, is_met in _needs(method, model).items() if not is_met]


def _needs(method: Method, model: Model) -> dict[str, bool]:
    needs = {f"part '{part}'": part in model for part in method.parts}
    if method.extra:
        needs[f"extra '{method.extra}'"] = find_spec(_EXTRA_MODULES[method.extra]) is not None
    return needs


def _row(method: Method, model: Model) -> list[str]:
    needs = ", ".join(need if is_met else f"{need} (missing)" for need, is_met in _needs(method, model).items())
    options = " ".join(f"{name}={value}" for name, value in method.options.items())
    return [method.name, method.paper, needs or "nothing", options or "-"]
