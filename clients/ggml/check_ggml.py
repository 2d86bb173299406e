"""Checks llama.cpp and whisper.cpp on aclsim against ggml's own CPU backend."""

import argparse
import os
import re
import sys
import wave
from collections.abc import Callable
from functools import cached_property
from itertools import product
from pathlib import Path

import numpy as np
from convert import write_smollm2, write_whisper
from operations import check_operations
from projects import LLAMA, WHISPER
from simulator import simulate

# The largest relative squared error. The CPU backend also quantises activations, and the CANN backend does not.
BOUNDS = {"F16": 1e-3, "Q8_0": 1e-1, "Q4_0": 1e-1}
SPEED_RUNS = 7
SPEECH = "and so my fellow americans ask not what your country can do for you ask what you can do for your country"


def made(path: Path, make: Callable[[Path], object]) -> Path:
    if not path.exists():
        draft = path.with_suffix(".draft")
        make(draft)
        draft.rename(path)
    return path


class Checks:
    """Each check gives its problems."""

    def __init__(self, work: Path, cases: str) -> None:
        self.work, self.cases = work, cases

    @cached_property
    def llama(self) -> Path:
        return LLAMA.build(self.work) / "drive-llama"

    def model(self, kind: str) -> Path:
        def quantize(path: Path) -> None:
            if problems := simulate([self.llama, "quantize", self.model("F16"), path, kind]).problems():
                sys.exit(f"cannot quantise the model: {problems}")

        return made(self.work / f"smollm2-{kind}.gguf", write_smollm2 if kind == "F16" else quantize)

    def logits(self) -> list[str]:
        problems = []
        ours, theirs = self.work / "logits-cann", self.work / "logits-cpu"
        for kind, attention in product(BOUNDS, ("flash", "plain")):
            problems += simulate([self.llama, "logits", self.model(kind), "cpu", attention, theirs]).problems()
            for devices in "12":
                name = f"{kind}, {attention} attention, {devices} device(s)"
                run = simulate([self.llama, "logits", self.model(kind), "cann", attention, ours], "--devices", devices)
                problems += [f"{name}: {problem}" for problem in run.problems()]
                expected, actual = np.fromfile(theirs, np.float32), np.fromfile(ours, np.float32)
                error = (
                    np.sum((actual - expected) ** 2) / np.sum(expected**2) if actual.size == expected.size else np.inf
                )
                print(f"{name}: relative squared error {error:.1e}", flush=True)
                problems += [] if error <= BOUNDS[kind] else [f"{name}: the error is above {BOUNDS[kind]}"]
        return problems

    def graphs(self) -> list[str]:
        # The option changes only the backend, whose library takes the place of the plain one.
        backend = LLAMA.make(self.work, "ggml-cann", "USE_ACL_GRAPH") / "bin/libggml-cann.so"
        with_graphs: list[str | Path] = ["env", f"LD_PRELOAD={backend}"]
        problems = []
        for kind, attention, devices in [("F16", "flash", "1"), ("Q8_0", "plain", "1"), ("Q4_0", "flash", "2")]:
            name = f"{kind}, {attention} attention, {devices} device(s)"
            command: list[str | Path] = [self.llama, "tokens", self.model(kind), "cann", attention]
            plain, replayed = (simulate([*start, *command], "--devices", devices) for start in ([], with_graphs))
            print(f"{name}, with graphs:{replayed.output!r}", flush=True)
            problems += [f"{name}: {problem}" for problem in plain.problems() + replayed.problems()]
            problems += [] if replayed.output == plain.output else [f"{name}: without graphs it is {plain.output!r}"]
        if not simulate([*with_graphs, "ACLSIM_FAULT=aclmdlRIExecuteAsync:4", *command]).status:
            problems.append("no graph was replayed")
        return problems

    def transcript(self) -> list[str]:
        source, samples = WHISPER.source(self.work), self.work / "samples"
        header = source / "models/for-tests-ggml-tiny.bin"
        model = made(self.work / "whisper-tiny.bin", lambda path: write_whisper(path, header))
        with wave.open(str(source / "samples/jfk.wav")) as sound:
            (np.frombuffer(sound.readframes(sound.getnframes()), "<i2") / np.float32(1 << 15)).tofile(samples)
        run = simulate([WHISPER.build(self.work) / "drive-whisper", model, samples])
        print(f"whisper-tiny:{run.output}")
        is_right = re.findall("[a-z]+", run.output.lower()) == SPEECH.split()
        return run.problems() + ([] if is_right else ["the transcript is wrong"])

    def operations(self) -> list[str]:
        return check_operations(LLAMA.make(self.work, "test-backend-ops") / "bin/test-backend-ops", self.cases)

    def speed(self) -> list[str]:
        columns = [
            "Prompt: aclsim",
            "CPU",
            "Ratio",
            "Generation: aclsim",
            "CPU",
            "Ratio",
            "Memory",
            "Unmapped",
            "Checks",
        ]
        print("| Weights |", *(f"{column} |" for column in columns), "\n" + "|---" * (1 + len(columns)) + "|")
        contestants = [
            ("speed", "cann"),
            ("speed", "cpu"),
            ("speed-unmapped", "cann"),
            ("speed", "cann", "--no-checks"),
        ]
        for kind in BOUNDS:
            runs = [
                simulate([self.llama, mode, self.model(kind), backend, "flash"], "--devices", "1", *options)
                for mode, backend, *options in contestants * SPEED_RUNS
            ]
            if problems := [problem for run in runs for problem in run.problems()]:
                return problems
            figures = np.array([run.output.split() for run in runs], float).reshape(SPEED_RUNS, len(contestants), -1)
            ours, theirs, unmapped, unchecked = figures.swapaxes(0, 1)
            medians = [np.median(it, axis=0) for it in (ours, theirs, ours / theirs)]
            *speeds, (_, _, memory) = zip(*medians, strict=True)
            checks = np.median(unchecked / ours, axis=0)[:2].max()
            cells = (f"{our:.0f} | {their:.0f} | {ratio:.2f} |" for our, their, ratio in speeds)
            others = (f"{ratio:.2f} |" for ratio in (memory, np.median(unmapped / theirs, axis=0)[2], checks))
            print(f"| {kind} |", *cells, *others, flush=True)
        return []


def main() -> int:
    names = ["logits", "graphs", "transcript", "operations", "speed"]
    parser = argparse.ArgumentParser(prog="clients/ggml/run", description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"any of {', '.join(names)}; the default is all")
    parser.add_argument("--work", type=Path, required=True, help="the folder for sources, builds and models")
    parser.add_argument("--cases", default="", metavar="REGEX", help="picks cases of test-backend-ops")
    arguments = parser.parse_args()
    if unknown := set(arguments.checks) - set(names):
        parser.error(f"there is no check {min(unknown)!r}; choose from {', '.join(names)}")
    # Otherwise ggml starts a debugger each time it aborts.
    os.environ["GGML_NO_BACKTRACE"] = "1"
    arguments.work.mkdir(parents=True, exist_ok=True)
    checks = Checks(arguments.work.resolve(), arguments.cases)
    problems = [problem for name in arguments.checks or names for problem in getattr(checks, name)()]
    print("\n".join(dict.fromkeys(problems)) or "Every check holds.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
