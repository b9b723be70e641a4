"""`python -m benchmarks DATA [--only JOB] [--quick]`."""

import os
import platform
import signal
import sys
import traceback
from importlib import import_module
from pathlib import Path
from time import perf_counter

import click

from benchmarks.harness import Bench, Figure, WrongAnswer


def _job_names() -> list[str]:
    """Found by their text, because importing a job imports its peers."""
    here = Path(__file__).parent
    sources = {file.stem: file for file in here.glob("*.py")}
    sources |= {file.parent.name: file for file in here.glob("*/__init__.py")}
    return sorted(name for name, file in sources.items() if "\ndef measure(" in file.read_text(encoding="utf-8"))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(_job_names()), help="Run this job. May be given again.")
@click.option("--quick", is_flag=True, help="Small sizes: answers are checked, but figures are not held to targets.")
def main(data: Path, only: tuple[str, ...], quick: bool) -> None:
    """Measure Pathmark beside its peers, and exit with 1 on a wrong answer or a missed target.

    DATA holds the folders grids, roads, tiles and connect4: see docs/performance.md.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that a job ends its server.
    click.echo(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    faults = [fault for name in only or _job_names() for fault in _run(name, Bench(data, quick))]
    click.echo("\n".join(["", *faults]) if faults else "\nEvery answer was right.")
    sys.exit(bool(faults))


def _run(name: str, bench: Bench) -> list[str]:
    """Print a job's figures, and return what went wrong. One job's failure does not cost the others their turn."""
    faults, started = [], perf_counter()
    click.echo(f"\n{name}")
    try:
        for figure in import_module(f"benchmarks.{name}").measure(bench):
            click.echo(_line(figure, bench))
            if not (figure.on_target or bench.quick):
                faults.append(f"MISSED {name}: {figure.what}")
    except WrongAnswer as wrong:
        faults.append(f"WRONG {name}: {wrong}")
    except ModuleNotFoundError as missing:
        faults.append(f"NOT RUN {name}: {missing}. Install the extra: pip install '.[benchmarks]'")
    except FileNotFoundError as missing:
        faults.append(f"NOT RUN {name}: {missing.filename} is missing.")
    except Exception as error:
        traceback.print_exc()
        faults.append(f"FAILED {name}: {error!r}")
    click.echo(f"  ({perf_counter() - started:.0f} s)")
    return faults


def _line(figure: Figure, bench: Bench) -> str:
    verdict = "" if bench.quick else ": met" if figure.on_target else ": MISSED"
    target = f"  [target {figure.target}{verdict}]" if figure.target else ""
    value = f"{figure.value:,.0f}" if abs(figure.value) >= 100 else f"{figure.value:.3g}"
    return f"  {figure.what}: {value} {figure.unit}{target}" + (f"\n      {figure.basis}" if figure.basis else "")


if __name__ == "__main__":
    main()
