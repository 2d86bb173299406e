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
from workloads import LARGE, MI, OTHER_OPERATORS, SMALL, VIEWS, Array, Workload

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


def targets(results: Sequence[Result], scaling: Scaling, launches: dict[str, Any]) -> str:
    def of(workloads: Iterable[Workload]) -> list[Result]:
        return [result for result in results if result.workload in workloads]

    def at_least(figure: str, target: float, ratios: Array) -> tuple[str, str, str, bool]:
        return figure, f"at least {target:g}", spread(ratios), bool(np.median(ratios) >= target)

    def worst(figure: str, target: float, chosen: list[Result], rival: str = "") -> tuple[str, str, str, bool]:
        ratios = {it.workload.name: it.speed_over(it.timings[rival] if rival else it.best_peer) for it in chosen}
        name = min(ratios, key=lambda name: float(np.median(ratios[name])))
        return at_least(f"{figure} (lowest: {name})", target, ratios[name])

    large, wide = of(LARGE), of([workload for workload in LARGE if workload.row_bytes >= 256])
    checks = 1 / geometric_mean(result.speed_over(result.timings[UNCHECKED]) for result in large)
    first, *_, last = launches["stages"]
    slowdown, growth = last["seconds_each"] / first["seconds_each"], last["resident_bytes"] - first["resident_bytes"]
    per_launch, idle = growth / (last["launches"] - first["launches"]), launches["idle_cpu_share"]
    mean = geometric_mean(result.speed_over(result.best_peer) for result in large)
    (small,) = of([SMALL])
    (index_select,) = (timing for timing in small.spellings if timing.spelling == "index_select")
    rows = [
        at_least("speed over the best peer, geometric mean of the large workloads", 2.2, mean),
        worst("speed over the best peer, each large workload", 1, large),
        worst("speed over the copy, rows of 256 bytes and more", 0.9, wide, COPY),
        at_least("speed over PyTorch's `index_select`, small", 1, small.speed_over(index_select)),
        worst("speed over the best peer, views", 1, of(VIEWS)),
        worst("speed over PyTorch, other operators", 1, of(OTHER_OPERATORS), "PyTorch"),
        (
            f"time for ten times the indices of {scaling.workload.name}",
            "at most 11",
            spread(scaling.ratios),
            np.median(scaling.ratios) <= 11,
        ),
        ("memory that this call takes", "none", f"{scaling.extra_bytes / MI:.2f} MiB", scaling.extra_bytes < MI),
        ("time with checks over time without, large workloads", "below 1.05", spread(checks), np.median(checks) < 1.05),
        (
            f"time per launch up to 100,000 and up to a million, with {launches['allocations']:,} allocations",
            "flat",
            f"{duration(first['seconds_each'])}, {duration(last['seconds_each'])}",
            slowdown < 1.2,
        ),
        ("memory kept per launch between those", "none", f"{per_launch:.2f} bytes", per_launch < 1),
        ("CPU use of the idle library", "none", f"{idle:.3%}", idle < 1e-5),
    ]
    return table(["figure", "target", "measured", "met"], ([*row[:3], "yes" if row[3] else "NO"] for row in rows))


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
