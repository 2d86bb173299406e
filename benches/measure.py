"""Times contestants in turn, on fresh indices and cold or warm caches, and checks what they compute."""

import json
import re
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from contestant import Contestant, Operands
from native import Aclsim, Library, PlainCopy, Timers
from workloads import Array, Workload, allocate

OURS, UNCHECKED, COPY = "aclsim", "unchecked", "copy"


@dataclass
class Timing:
    name: str
    spelling: str
    # One for each round.
    seconds: Array

    @property
    def median(self) -> float:
        return float(np.median(self.seconds))


@dataclass
class Result:
    workload: Workload
    spellings: list[Timing]

    @cached_property
    def timings(self) -> dict[str, Timing]:
        """The fastest spelling of each contestant."""
        return {timing.name: timing for timing in sorted(self.spellings, key=lambda timing: -timing.median)}

    @property
    def best_peer(self) -> Timing:
        peers = (timing for name, timing in self.timings.items() if name not in (OURS, UNCHECKED, COPY))
        return min(peers, key=lambda timing: timing.median)

    def speed_over(self, other: Timing) -> Array:
        """How many times as fast aclsim was, round by round."""
        return np.asarray(other.seconds / self.timings[OURS].seconds)


@dataclass
class Scaling:
    workload: Workload
    # The time with ten times the indices over the time with the workload's own, round by round.
    ratios: Array
    # How far the larger call raised the peak of resident memory.
    extra_bytes: int


def wait_for_quiet() -> None:
    """Thread pools spin for a while after their work, which would slow whoever runs next."""
    for _ in range(500):
        before = time.process_time()
        time.sleep(0.005)
        if time.process_time() - before < 0.0005:
            return


def peak_resident_bytes() -> int:
    return int(re.findall(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())[0]) << 10


class Bench:
    def __init__(self, build: Path, threads: int, rounds: int, cache_bytes: int) -> None:
        self.build, self.threads, self.rounds = build, threads, rounds
        self.random = np.random.default_rng(1)
        self.timers = Timers(build, threads, cache_bytes)
        self.unchecked = Library(build / "libaclsim-unchecked.so", threads, checks=False)
        self.checked = Library(build / "libaclsim.so", threads, checks=True)

    def operands(self, workload: Workload) -> Operands:
        index = allocate(workload.index, workload.index_dtype, workload.index_layout)
        out = allocate(workload.out, workload.dtype, workload.out_layout)
        return Operands(workload, workload.draw_table(self.random), index, out, self.threads)

    def play_round(self, operands: Operands, contestants: Sequence[Contestant]) -> Array:
        """The seconds of each contestant. They take their turns in random order."""
        workload, seconds = operands.workload, np.zeros(len(contestants))
        operands.index[...] = workload.draw_index(self.random)
        expected = workload.expected(operands.table, operands.index)
        bits = f"u{expected.itemsize}"
        for turn in self.random.permutation(len(contestants)):
            contestant = contestants[turn]
            contestant.prepare()
            self.timers.evict_caches()
            wait_for_quiet()
            seconds[turn] = contestant.measure()
            if workload.is_warm:
                contestant.read_output(self.timers)
                seconds[turn] = contestant.measure() + contestant.read_output(self.timers)
            result = contestant.result()
            if result is not None and not np.array_equal(result.view(bits), expected.view(bits)):
                raise RuntimeError(f"{contestant.name} ({contestant.spelling}) differs from NumPy on {workload.name}")
        return seconds

    def compare(self, workload: Workload, peers: Callable[[Operands], Sequence[Contestant]]) -> Result:
        operands = self.operands(workload)
        ours = [Aclsim(library, self.timers, operands) for library in (self.checked, self.unchecked)]
        contestants: list[Contestant] = [*ours, *peers(operands), PlainCopy(self.timers, operands)]
        # The first round starts threads and fills the peers' memory pools.
        seconds = np.array([self.play_round(operands, contestants) for _ in range(self.rounds + 1)])[1:]
        for contestant in ours:
            contestant.close()
        timings = [Timing(it.name, it.spelling, column) for it, column in zip(contestants, seconds.T, strict=True)]
        return Result(workload, timings)

    def scale(self, workload: Workload) -> Scaling:
        sizes = [self.operands(it) for it in (workload, replace(workload, index=(10 * workload.index[0],)))]
        base, tenfold = (Aclsim(self.checked, self.timers, operands) for operands in sizes)
        tenfold.prepare()
        # Writing 5 resets the peak.
        Path("/proc/self/clear_refs").write_text("5")
        before = peak_resident_bytes()
        tenfold.measure()
        extra_bytes = peak_resident_bytes() - before
        ratios = [
            self.play_round(sizes[1], [tenfold])[0] / self.play_round(sizes[0], [base])[0] for _ in range(self.rounds)
        ]
        base.close()
        tenfold.close()
        return Scaling(workload, np.array(ratios), extra_bytes)

    def launches(self) -> dict[str, Any]:
        """What launches.c prints, with the fastest time of five runs for each stage, since these are not interleaved.

        It inherits the settings of the library that was loaded last, with checks on.
        """
        wait_for_quiet()
        runs = [json.loads(subprocess.check_output([self.build / "launches"])) for _ in range(5)]
        for number, stage in enumerate(runs[0]["stages"]):
            stage["seconds_each"] = min(run["stages"][number]["seconds_each"] for run in runs)
        return {**runs[0], "idle_cpu_share": max(run["idle_cpu_share"] for run in runs)}

    def close(self) -> None:
        self.checked.close()
        self.unchecked.close()
