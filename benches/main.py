"""Measures aclsim beside NumPy, PyTorch, ONNX Runtime, TensorFlow and a plain copy."""

import argparse
import fnmatch
import os
import platform
import re
import sys
from pathlib import Path

import scaling
from workloads import LARGE, STANDARD, SWEEP, Workload


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def parse_arguments() -> tuple[argparse.Namespace, list[Workload]]:
    parser = argparse.ArgumentParser(
        prog="benches/run",
        description=__doc__,
        epilog="--scaling, as the first argument, runs only the jobs of that part",
    )
    parser.add_argument(
        "names", nargs="*", help="workloads or patterns of them; without any, all figures and the chart"
    )
    parser.add_argument("--sweep", action="store_true", help="measure the shapes at the edges of the strategies")
    parser.add_argument("--rounds", type=positive, default=15, help="measurements of each contestant (%(default)s)")
    parser.add_argument("--threads", type=positive, default=len(os.sched_getaffinity(0)), help="for all (%(default)s)")
    parser.add_argument("--chart", type=Path, default=Path("docs/performance.svg"), help="where to write (%(default)s)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not arguments.chart.parent.is_dir():
        parser.error(f"the folder of {arguments.chart} does not exist")
    chosen = list(SWEEP) if arguments.sweep else []
    for pattern in arguments.names:
        matches = [workload for workload in STANDARD + SWEEP if fnmatch.fnmatch(workload.name, pattern)]
        if not matches:
            parser.error(f"no workload matches {pattern!r}; there are {', '.join(it.name for it in STANDARD + SWEEP)}")
        chosen += matches
    return arguments, chosen


def describe_cpu() -> str:
    fields = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    family = f" (family {fields['cpu family']}, model {fields['model']})" if "cpu family" in fields else ""
    return f"{fields.get('model name', platform.machine())}{family}"


def largest_cache_bytes() -> int:
    sizes = Path("/sys/devices/system/cpu/cpu0/cache").glob("index*/size")
    return max((int(size.read_text().strip().removesuffix("K")) << 10 for size in sizes), default=0)


def main() -> None:
    arguments, chosen = parse_arguments()
    # These take seconds to import, which a mistyped option should not wait for.
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    import peers
    import report
    from measure import Bench

    peers.use_threads(arguments.threads)
    bench = Bench(arguments.build.resolve(), arguments.threads, arguments.rounds, largest_cache_bytes())
    results = []
    for workload in chosen or STANDARD:
        print(f"measuring {workload.name}", file=sys.stderr)
        results.append(bench.compare(workload, peers.peers))

    caption = f"{describe_cpu()}, {arguments.threads} threads"
    print(f"{caption}; {', '.join(f'{name} {version}' for name, version in peers.VERSIONS.items())}.")
    print(f"Median milliseconds of {arguments.rounds} rounds; ratios of speed with their quartiles.\n")
    print(report.timings(results))
    if not chosen:
        scaled = next(workload for workload in LARGE if workload.name == "recsys-64B")
        print(f"\n{report.summary(results, bench.scale(scaled), bench.launches())}\n")
        scaling.print_table(arguments.build / "libaclsim.so", list(scaling.JOBS), scaling.ROUNDS)
        report.chart(results, caption, arguments.chart)
    bench.close()


if __name__ == "__main__":
    main()
