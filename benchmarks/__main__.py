"""Every speed figure of docs/performance.md, in one run.

python -m benchmarks CORPUS
"""

import subprocess
import sys
from pathlib import Path

import typer


def main(corpus: Path) -> None:
    """Each benchmark gets a process of its own, so that none inherits another's memory."""
    for name in ("command", "library", "serve", "worker", "delivery", "device"):
        print(f"\nbenchmarks.{name}\n", flush=True)
        if status := subprocess.call([sys.executable, "-m", f"benchmarks.{name}", corpus]):
            raise typer.Exit(status)


typer.run(main)
