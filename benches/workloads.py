"""The shapes that are measured, their data, and NumPy's answer for each."""

import math
import mmap
from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]

KI = 1 << 10
MI = 1 << 20
HUGE_PAGE = 2 * MI


class Operator(IntEnum):
    """Numbered as in timers.c."""

    GATHER_V3 = 0
    GATHER = 1
    EMBEDDING_DENSE_BACKWARD = 2
    # These three work in place, on an output of zeros.
    SCATTER = 3
    SCATTER_ADD = 4
    INDEX_ADD = 5


class Layout(Enum):
    DENSE = "dense"
    TRANSPOSED = "transposed"
    PADDED = "padded"


class Pattern(Enum):
    UNIFORM = "uniform"
    ZIPF = "Zipf 1.2"
    RUNS = "in runs of 64"
    SORTED = "sorted"


def allocate(shape: Shape, dtype: DTypeLike, layout: Layout = Layout.DENSE) -> Array:
    """Zeros on aligned huge pages, so that the peers get memory as good as aclsim's."""
    stored = {Layout.DENSE: shape, Layout.TRANSPOSED: shape[::-1], Layout.PADDED: (*shape[:-1], shape[-1] + 3)}[layout]
    size = math.prod(stored) * np.dtype(dtype).itemsize
    mapping = mmap.mmap(-1, size + 2 * HUGE_PAGE, flags=mmap.MAP_PRIVATE)
    mapping.madvise(mmap.MADV_HUGEPAGE)
    memory = np.frombuffer(mapping, np.uint8)
    storage = memory[-memory.ctypes.data % HUGE_PAGE :][:size].view(dtype).reshape(stored)
    storage.fill(0)
    return storage.T if layout is Layout.TRANSPOSED else storage[..., : shape[-1]]


@dataclass(frozen=True)
class Workload:
    name: str
    dtype: str
    # For an operator that writes through its indices, the updates.
    table: Shape
    index: Shape
    dim: int = 0
    batch_dims: int = 0
    pattern: Pattern = Pattern.UNIFORM
    operator: Operator = Operator.GATHER_V3
    # For such an operator, the length of its result along `dim`.
    rows: int = 0
    index_dtype: str = "int64"
    table_layout: Layout = Layout.DENSE
    index_layout: Layout = Layout.DENSE
    out_layout: Layout = Layout.DENSE
    # Calls to a measurement. More than one means a call too short to time alone, on warm caches.
    calls: int = 1
    # Whether a measurement follows the same call at once, and includes reading the output.
    is_warm: bool = False

    @property
    def out(self) -> Shape:
        if self.operator is Operator.GATHER:
            return self.index
        if self.rows:
            return (*self.table[: self.dim], self.rows, *self.table[self.dim + 1 :])
        return self.table[: self.dim] + self.index[self.batch_dims :] + self.table[self.dim + 1 :]

    @property
    def row_bytes(self) -> int:
        """The size of what one index picks."""
        elements = 1 if self.operator is Operator.GATHER else math.prod(self.table[self.dim + 1 :])
        return elements * np.dtype(self.dtype).itemsize

    @property
    def is_dense(self) -> bool:
        return {self.table_layout, self.index_layout, self.out_layout} == {Layout.DENSE}

    def draw_table(self, random: np.random.Generator) -> Array:
        """Whole numbers, whose sums are exact in any order."""
        table = allocate(self.table, self.dtype, self.table_layout)
        table[...] = random.integers(-1000, 1000, self.table, np.int16)
        return table

    def draw_index(self, random: np.random.Generator) -> Array:
        bound, count = self.rows or self.table[self.dim], math.prod(self.index)
        if self.pattern is Pattern.ZIPF:
            # The popular rows lie anywhere in the table.
            values = random.permutation(bound)[(random.zipf(1.2, count) - 1) % bound]
        elif self.pattern is Pattern.RUNS:
            values = random.integers(0, bound - 63, (count // 64, 1)) + np.arange(64)
        elif self.pattern is Pattern.SORTED:
            values = np.sort(random.integers(0, bound, count))
        else:
            values = random.integers(0, bound, count)
        return values.reshape(self.index)

    def expected(self, table: Array, index: Array) -> Array:
        if self.operator is Operator.GATHER:
            return np.take_along_axis(table, index, self.dim)
        if self.rows:
            result = np.zeros(self.out, self.dtype)
            places: list[Array] = list(np.indices(index.shape, sparse=True))
            places[self.dim] = index
            if self.operator is Operator.SCATTER:
                result[tuple(places)] = table
            else:
                np.add.at(result, tuple(places), table)
            return result
        if self.batch_dims:
            return np.stack([np.take(part, picks, self.dim - 1) for part, picks in zip(table, index, strict=True)])
        return np.take(table, index, self.dim)


GATHER, BACKWARD = Operator.GATHER, Operator.EMBEDDING_DENSE_BACKWARD
SCATTER, SCATTER_ADD, INDEX_ADD = Operator.SCATTER, Operator.SCATTER_ADD, Operator.INDEX_ADD
TRANSPOSED, PADDED = Layout.TRANSPOSED, Layout.PADDED

LARGE = [
    Workload("llm-embedding", "float16", (32000, 4096), (4096,)),
    Workload("bert-embedding", "float32", (30522, 1024), (12288,)),
    Workload("recsys-64B", "float32", (4 * MI, 16), (MI,)),
    Workload("recsys-zipf", "float32", (MI, 64), (256 * KI,), pattern=Pattern.ZIPF),
    Workload("scalar-dram", "float32", (64 * MI,), (4 * MI,)),
    Workload("scalar-cache", "float32", (4096,), (8 * MI,)),
    Workload("last-axis", "float32", (8192, 1024), (512,), dim=1),
    Workload("kv-middle", "float16", (32, 4096, 128), (2048,), dim=1),
    Workload("batched", "float32", (64, 4096, 64), (64, 1024), dim=1, batch_dims=1),
    Workload("runs", "float32", (4 * MI, 8), (MI,), pattern=Pattern.RUNS),
    Workload("odd-12B", "float32", (MI, 3), (2 * MI,)),
]
SMALL = Workload("small", "float32", (1000, 64), (16,), calls=5000)
VIEWS = [
    Workload("transposed-self", "float32", (30522, 1024), (8192,), table_layout=TRANSPOSED),
    Workload("transposed-index", "float32", (4 * MI, 16), (1024, 1024), index_layout=TRANSPOSED),
    Workload("padded-out", "float32", (MI, 64), (256 * KI,), out_layout=PADDED),
]
WARM = [replace(workload, name=f"{workload.name}-warm", is_warm=True) for workload in LARGE]
ELEMENTS = Workload("gather-elements", "float32", (8192, 1024), (8192, 512), dim=1, operator=GATHER)
SCATTERS = [
    Workload("scatter", "float32", (8192, 512), (8192, 512), dim=1, operator=SCATTER, rows=1024),
    Workload("scatter-add", "float32", (8192, 512), (8192, 512), dim=1, operator=SCATTER_ADD, rows=1024),
    Workload("scatter-add-axis-0", "float32", (4096, 1024), (4096, 1024), operator=SCATTER_ADD, rows=8192),
    Workload("histogram", "float32", (4 * MI,), (4 * MI,), operator=SCATTER_ADD, rows=64 * KI),
    Workload("index-add", "float32", (12288, 1024), (12288,), operator=INDEX_ADD, rows=30522),
    Workload("index-add-64B", "float32", (MI, 16), (MI,), operator=INDEX_ADD, rows=256 * KI),
    Workload("embedding-backward", "float32", (12288, 1024), (12288,), operator=BACKWARD, rows=30522),
]
STANDARD = [*LARGE, *WARM, SMALL, *VIEWS, ELEMENTS, *SCATTERS]

# Shapes at the edges of the kernel's strategies, to find cliffs with.
SWEEP = [
    *(
        Workload(f"width-{width}B", "uint8", (128 * MI // width, width), (min(32 * MI // width, 4 * MI),))
        for width in (1, 2, 3, 8, 24, 48, 100, 260, 1200, 100_000, 4 * MI)
    ),
    *(Workload(f"count-{count}", "float32", (100_000, 64), (count,), calls=200) for count in (256, 2048, 16384)),
    Workload("small-cold", "float32", (1000, 64), (16,)),
    Workload("int32-index", "float16", (MI, 32), (MI,), index_dtype="int32"),
    Workload("sorted-scalars", "float32", (16 * MI,), (4 * MI,), pattern=Pattern.SORTED),
    Workload("runs-of-scalars", "float32", (16 * MI,), (4 * MI,), pattern=Pattern.RUNS),
    Workload("cached-rows", "float32", (512, 24), (MI,)),
    Workload("three-columns", "float32", (MI, 8), (3,), dim=1),
    Workload("sparse-columns", "float32", (8192, 4096), (64,), dim=1),
    Workload("long-last-axis", "float32", (16, MI), (512 * KI,), dim=1),
    Workload("byte-columns", "uint8", (8192, 4096), (2048,), dim=1),
    Workload("pixels", "uint8", (4096, 4096, 3), (2048,), dim=1),
    Workload("tiny-batches", "float32", (64 * KI, 4, 8), (64 * KI, 2), dim=2, batch_dims=1),
    Workload("padded-self", "float16", (50_000, 300), (32768,), table_layout=PADDED),
    Workload("padded-index", "float32", (4096,), (MI, 4), index_layout=PADDED),
    Workload("transposed-out", "float32", (30522, 1024), (8192,), out_layout=TRANSPOSED),
    Workload("transposed-narrow", "float32", (MI, 16), (512 * KI,), table_layout=TRANSPOSED),
    Workload("transposed-scalars", "float32", (4096,), (2048, 2048), index_layout=TRANSPOSED),
    Workload("elements-axis-0", "float32", (8192, 1024), (4096, 1024), operator=GATHER),
    Workload("elements-short", "float32", (MI, 16), (MI, 2), dim=1, operator=GATHER),
    Workload("elements-top-k", "float16", (4096, 32000), (4096, 50), dim=1, operator=GATHER),
    Workload("elements-transposed", "float32", (4096, 1024), (4096, 512), 1, operator=GATHER, index_layout=TRANSPOSED),
    Workload("backward-narrow", "float32", (MI, 16), (MI,), operator=BACKWARD, rows=100_000),
    Workload("backward-zipf", "float32", (64 * KI, 128), (64 * KI,), 0, 0, Pattern.ZIPF, BACKWARD, rows=50_000),
    Workload("backward-two-rows", "float32", (8192, 768), (8192,), operator=BACKWARD, rows=2),
]
