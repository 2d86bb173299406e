"""Measures the time and the peak memory of each job in benches/jobs, at its size and at ten times the size."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
JOBS = {path.stem: path for path in sorted((HERE / "jobs").glob("*.c"))}
FACTOR = 10
ROUNDS = 5
HEADER = ("job", "size", "CPU ms", "at ten times", "growth", "peak MiB", "at ten times")


@dataclass
class Measurement:
    size: int
    unit: str
    seconds: float
    peak_bytes: int


def build(source: Path, library: Path, folder: Path) -> Path:
    program = folder / source.stem
    flags = ["-O2", "-g", "-Wall", "-Wextra", "-Werror", "-pthread", f"-I{HERE.parent / 'include'}"]
    link = [str(library), f"-Wl,-rpath,{library.parent}"]
    subprocess.run([os.environ.get("CC", "cc"), *flags, str(source), "-o", str(program), *link], check=True)
    return program


def measure(program: Path, factor: int) -> Measurement:
    """Findings are made and written as under `aclsim run`, since they are part of some jobs."""
    report = program.with_suffix(".json")
    environment = {**os.environ, "ACLSIM_REPORT": str(report)}
    run = subprocess.run([program, str(factor)], env=environment, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        sys.exit(f"{program.name} ended with status {run.returncode}: {run.stdout}{run.stderr[-2000:]}")
    return Measurement(**json.loads(run.stdout))


def row(program: Path, rounds: int) -> list[str]:
    pairs = [(measure(program, 1), measure(program, FACTOR)) for _ in range(rounds)]
    small, large = zip(*pairs, strict=True)
    return [
        program.name,
        f"{small[0].size:,} {small[0].unit}",
        *(f"{statistics.median(run.seconds for run in runs) * 1e3:.1f}" for runs in (small, large)),
        f"{statistics.median(after.seconds / before.seconds for before, after in pairs):.1f}",
        *(f"{statistics.median(run.peak_bytes for run in runs) / (1 << 20):.1f}" for runs in (small, large)),
    ]


def print_table(library: Path, names: list[str], rounds: int) -> None:
    for cells in (HEADER, ["---"] * len(HEADER)):
        print(f"| {' | '.join(cells)} |")
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            program = build(JOBS[name], library.resolve(), Path(folder))
            print(f"| {' | '.join(row(program, rounds))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run --scaling", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"without any, all of {', '.join(JOBS)}")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="measurements at each size (%(default)s)")
    parser.add_argument("--library", type=Path, required=True, help="another libaclsim.so than the one just built")
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(JOBS):
        parser.error(f"no job is named {name!r}; there are {', '.join(JOBS)}")
    if arguments.rounds < 1:
        parser.error(f"--rounds is {arguments.rounds}; it must be at least 1")
    if not arguments.library.is_file():
        parser.error(f"{arguments.library} is not a file")
    print_table(arguments.library, arguments.names or list(JOBS), arguments.rounds)


if __name__ == "__main__":
    main()
