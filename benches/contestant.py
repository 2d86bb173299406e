"""What the measuring loop needs from each way of doing a workload."""

import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from workloads import Array, Workload


@dataclass
class Operands:
    """Host arrays in the workload's layouts. The index changes between rounds."""

    workload: Workload
    table: Array
    index: Array
    out: Array
    threads: int


class Reader(Protocol):
    def time_read(self, array: Array) -> float:
        """The seconds that one thread takes to read a dense array."""


class Contestant(Protocol):
    # The library, and which of its functions is used.
    name: str
    spelling: str

    def prepare(self) -> None:
        """Takes up the round's indices and clears the output, untimed."""

    def measure(self) -> float:
        """The seconds of one call."""

    def read_output(self, reader: Reader) -> float:
        """The seconds that it takes to read what the last call wrote."""

    def result(self) -> Array | None:
        """What the last call computed; None if it is no gather."""


@dataclass
class PythonCall:
    """A peer's function. It writes to the shared output, or returns a new array."""

    name: str
    spelling: str
    operands: Operands
    call: Callable[[], Any]
    returned: Any = None

    def prepare(self) -> None:
        self.returned = None
        self.operands.out.fill(0)

    def measure(self) -> float:
        calls = self.operands.workload.calls
        earlier = timeit.timeit(self.call, number=calls - 1) if calls > 1 else 0
        start = time.perf_counter()
        self.returned = self.call()
        return (earlier + time.perf_counter() - start) / calls

    def read_output(self, reader: Reader) -> float:
        return reader.time_read(self.result())

    def result(self) -> Array:
        out = self.operands.out
        return out if self.returned is None else np.asarray(self.returned).reshape(out.shape)
