"""Runs the samples in a forked process, so that a crash, a hang or a failed stream costs only one of them."""

import multiprocessing
import os
import signal
import warnings
from multiprocessing.connection import Connection
from pathlib import Path

import torch

from .outcome import Outcome, Result
from .samples import Job, described, evenly_spaced
from .trial import try_sample

# A job's index, and the number of one of its samples.
Place = tuple[int, int]


def run(jobs: list[Job], count: int, timeout: float, log: Path) -> list[Result]:
    """This process never opens the device, since torch-npu cannot use it after a fork."""
    results = [Result(job.entry.full_name, job.mode) for job in jobs]
    context = multiprocessing.get_context("fork")
    start = (0, 0)
    while True:
        reader, writer = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(jobs, start, count, writer, log))
        worker.start()
        writer.close()
        # The worker sends what would be the outcome if it died now, and then the true one.
        pending: tuple[int, Outcome] | None = None
        try:
            while reader.poll(timeout):
                if (message := reader.recv()) is None:
                    worker.join()
                    return results
                index, outcome, is_final = message
                pending = None if is_final else (index, outcome)
                if is_final:
                    results[index].outcomes.append(outcome)
                start = (index, outcome.sample + 1)
            ending = f"hang of more than {timeout:g} s"
            worker.kill()
            worker.join()
        except EOFError:
            worker.join()
            status = worker.exitcode or 0
            ending = f"crash with {signal.Signals(-status).name if status < 0 else status}"
        if pending:
            pending[1].differences.append(ending)
            results[pending[0]].outcomes.append(pending[1])
        elif worker.exitcode:
            raise SystemExit(f"{ending} outside a sample, near {results[start[0]].entry}; --log keeps the output")


def _work(jobs: list[Job], start: Place, count: int, results: Connection, log: Path) -> None:
    with log.open("a") as file:
        for stream in [1, 2]:
            os.dup2(file.fileno(), stream)
    warnings.simplefilter("ignore")
    # By default the card rounds the factors of a convolution to 11 bits.
    torch.npu.conv.allow_hf32 = False
    torch.npu.init()
    for index in range(start[0], len(jobs)):
        for number, sample in evenly_spaced(jobs[index], count):
            if (index, number) < start:
                continue
            results.send((index, Outcome(number, described(sample)), False))
            outcome = try_sample(jobs[index], number, sample)
            results.send((index, outcome, True))
            if outcome.differences and _has_stream_failed():
                return
    results.send(None)


def _has_stream_failed() -> bool:
    try:
        return bool(torch.ones(1).npu().mul(2).item() != 2)
    except RuntimeError:
        return True
