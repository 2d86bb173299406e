"""Times this build of the library beside another in one process, to show what a change did."""

import argparse
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np

from main import largest_cache_bytes, positive
from measure import Bench
from native import Aclsim, Library
from workloads import STANDARD, Array


def time_start(build: Path, other: Path) -> list[float]:
    """The seconds of a whole process with each of the two libraries."""
    seconds = []
    for folder in (build, other.parent):
        start = time.perf_counter()
        subprocess.run([build / "one_gather"], env={"LD_LIBRARY_PATH": str(folder)}, check=True)
        seconds.append(time.perf_counter() - start)
    return seconds


def print_row(name: str, ours: Array, theirs: Array) -> None:
    low, middle, high = np.quantile(theirs / ours, [0.25, 0.5, 0.75])
    times = " | ".join(f"{1e3 * np.median(seconds):.3g}" for seconds in (ours, theirs))
    print(f"| {name} | {times} | {middle:.2f} ({low:.2f}-{high:.2f}) |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/run --against", description=__doc__)
    parser.add_argument("library", type=Path, help="the other libaclsim.so")
    parser.add_argument("names", nargs="*", help="workloads; without any, all")
    parser.add_argument("--rounds", type=positive, default=15, help="measurements of each (%(default)s)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    build, threads = arguments.build.resolve(), len(os.sched_getaffinity(0))
    bench = Bench(build, threads, arguments.rounds, largest_cache_bytes())
    (build / "other").mkdir(exist_ok=True)
    other_path = Path(shutil.copy(arguments.library, build / "other" / "libaclsim.so"))
    other = Library(other_path, threads, checks=True)

    print("| workload | this build, ms | the other, ms | speed over the other, with quartiles |\n" + "|---" * 4 + "|")
    for workload in (it for it in STANDARD if it.name in arguments.names or not arguments.names):
        operands = bench.operands(workload)
        both = [Aclsim(library, bench.timers, operands) for library in (bench.checked, other)]
        ours, theirs = np.array([bench.play_round(operands, both) for _ in range(arguments.rounds + 1)])[1:].T
        for contestant in both:
            contestant.close()
        print_row(workload.name, ours, theirs)
    ours, theirs = np.array([time_start(build, other_path) for _ in range(20 * arguments.rounds)]).T
    print_row("a process with one gather", ours, theirs)
    other.close()
    bench.close()


if __name__ == "__main__":
    main()
