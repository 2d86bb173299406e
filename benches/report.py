"""The results as Markdown tables and as a chart."""

# Matplotlib is installed only where the benchmark runs.
# mypy: disable-error-code="import-not-found, import-untyped"

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from measure import COPY, OURS, UNCHECKED, Result, Scaling
from workloads import LARGE, MI, SCATTERS, SMALL, VIEWS, WARM, Array, Workload

PEERS = ("NumPy", "PyTorch", "ONNX Runtime", "TensorFlow")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.3g} µs" if seconds < 1e-4 else f"{seconds * 1e3:.3g}"


def spread(ratios: Array) -> str:
    """The median and the quartiles."""
    low, median, high = np.percentile(ratios, [25, 50, 75])
    return f"{median:.2f} ({low:.2f}-{high:.2f})"


def geometric_mean(ratios: Iterable[Array]) -> Array:
    """Over the workloads, round by round."""
    return np.asarray(np.exp(np.mean(np.log(list(ratios)), axis=0)))


def timings(results: Sequence[Result]) -> str:
    def row(result: Result) -> list[str]:
        best, found = result.best_peer, result.timings
        times = [duration(found[name].median) if name in found else "" for name in (OURS, *PEERS, COPY)]
        ratios = [spread(result.speed_over(timing)) for timing in (best, found[COPY])]
        return [result.workload.name, *times, f"{best.name} `{best.spelling}`", *ratios]

    return table(["workload", OURS, *PEERS, COPY, "best peer", "over best peer", "over copy"], map(row, results))


def summary(results: Sequence[Result], scaling: Scaling, launches: dict[str, Any]) -> str:
    def of(workloads: Iterable[Workload]) -> list[Result]:
        return [result for result in results if result.workload in workloads]

    def group(figure: str, workloads: Iterable[Workload], rival: str = "") -> tuple[str, str]:
        ratios = {it.workload.name: it.speed_over(it.timings[rival] if rival else it.best_peer) for it in of(workloads)}
        name = min(ratios, key=lambda name: float(np.median(ratios[name])))
        return figure, f"{spread(geometric_mean(ratios.values()))}; lowest {np.median(ratios[name]):.2f}, {name}"

    checks = 1 / geometric_mean(result.speed_over(result.timings[UNCHECKED]) for result in of(LARGE))
    first, *_, last = launches["stages"]
    per_launch = (last["resident_bytes"] - first["resident_bytes"]) / (last["launches"] - first["launches"])
    (small,) = of([SMALL])
    rows = [
        group("large gathers over the best peer", LARGE),
        group("the same on warm caches, with the output read", WARM),
        group("those with rows of 256 bytes and more over the copy", [it for it in LARGE if it.row_bytes >= 256], COPY),
        group("strided views over the best peer", VIEWS),
        group("scatters over PyTorch", SCATTERS, "PyTorch"),
        ("small over PyTorch", spread(small.speed_over(small.timings["PyTorch"]))),
        (f"time for ten times the indices of {scaling.workload.name}", spread(scaling.ratios)),
        ("memory that this call takes", f"{scaling.extra_bytes / MI:.2f} MiB"),
        ("time with checks over time without, large gathers", spread(checks)),
        (
            f"time per launch up to 100,000 and up to a million, with {launches['allocations']:,} allocations",
            f"{duration(first['seconds_each'])}, {duration(last['seconds_each'])}",
        ),
        ("memory kept per launch between those", f"{per_launch:.2f} bytes"),
        ("CPU use of the idle library", f"{launches['idle_cpu_share']:.3%}"),
    ]
    return table(["figure", "value"], rows)


def chart(results: Sequence[Result], caption: str, path: Path) -> None:
    """A bar for aclsim's speed over the best peer, and a mark for each peer on the same scale."""
    large = [result for result in results if result.workload in LARGE]
    large.sort(key=lambda result: float(np.median(result.speed_over(result.best_peer))))
    ratios = [result.speed_over(result.best_peer) for result in large]
    low, median, high = np.percentile(ratios, [25, 50, 75], axis=1)
    places = np.arange(len(large))

    figure = Figure(figsize=(8, 4.6), layout="constrained")
    axes = figure.subplots()
    axes.barh(places, median, 0.66, xerr=(median - low, high - median), color="#9ecae1", ecolor="#444", label=OURS)
    for place, value, end in zip(places, median, high, strict=True):
        axes.annotate(
            f"{value:.1f}\N{MULTIPLICATION SIGN}", (end, place), (5, 0), textcoords="offset points", va="center"
        )
    for name, marker, colour in zip(PEERS, "osD^", ("#08519c", "#d7301f", "#333333", "#e08214"), strict=True):
        speeds = [result.best_peer.median / result.timings[name].median for result in large]
        axes.scatter(speeds, places, 22, colour, marker=marker, label=name, zorder=3)
    axes.axvline(1, color="#444", linewidth=0.8)
    axes.set_yticks(places, [result.workload.name for result in large])
    axes.set_xlim(0, high.max() * 1.1)
    axes.set_xlabel(f"speed relative to the fastest peer (median and quartiles)\n{caption}")
    mean = np.median(geometric_mean(ratios))
    axes.set_title(
        f"Gather with all checks on: {mean:.1f} times as fast as the best peer (geometric mean)", fontsize=11
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "aclsim"}):
        figure.savefig(path, metadata={"Date": None})
