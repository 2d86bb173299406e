"""Tensors and scalars as a script describes them.

A tensor without a `dtype` takes the case's own (`of`, FLOAT by default) and is varied with it; one with a `dtype`
keeps it. Other keywords go into the case as they are: `format`, `strides`, `offset` and `storage`.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from .values import is_whole, widened

# How many values a range is divided into, at least. Few digits keep the files small.
STEPS = 64


@dataclass(frozen=True)
class Scalar:
    """A plain number will do for FLOAT, INT64, BOOL and COMPLEX64."""

    value: complex
    dtype: str


@dataclass(frozen=True)
class Tensor:
    shape: Sequence[int] | None
    dtype: str | None = None
    layout: dict[str, Any] = field(default_factory=dict)
    bounds: tuple[float, float] | None = None
    values: torch.Tensor | None = None
    # The whole storage, where elements have no addresses of their own.
    data: torch.Tensor | None = None
    tolerance: dict[str, float] = field(default_factory=dict)
    compared: torch.Tensor | bool = True

    def elements(self, dtype: str, seed: str) -> torch.Tensor | None:
        """What the formula gets."""
        if self.data is not None:
            return self.values
        if self.values is not None:
            return widened(self.values, dtype)
        if self.bounds is None or self.shape is None:
            return None
        generator, count = random.Random(f"{seed} {self.shape}"), math.prod(self.shape)
        grid = _grid(*self.bounds, dtype)
        parts = [_draw(generator, grid, count) for _ in range(2 if "COMPLEX" in dtype else 1)]
        return widened((torch.complex(*parts) if len(parts) == 2 else parts[0]).reshape(tuple(self.shape)), dtype)


def _grid(low: float, high: float, dtype: str) -> Sequence[float]:
    if is_whole(dtype):
        least = max(low, 0) if dtype.startswith("U") else low
        return range(2) if dtype == "BOOL" else range(math.ceil(least), math.floor(high) + 1)
    step = 2.0 ** math.floor(math.log2((high - low) / STEPS))
    points = torch.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=torch.float64) * step
    exact = points[(widened(points, "BF16") == points) & (widened(points, "FLOAT16") == points)]
    return list((exact if len(exact) > 1 else points).tolist())


def _draw(generator: random.Random, grid: Sequence[float], count: int) -> torch.Tensor:
    drawn = generator.sample(grid, count) if count <= len(grid) else generator.choices(grid, k=count)
    return torch.tensor(drawn, dtype=torch.float64)


def rand(*shape: int, low: float = -4, high: float = 4, dtype: str | None = None, **layout: Any) -> Tensor:
    """Seeded values from `low` to `high` that are exact in FLOAT16 and BF16, and all different if there are enough."""
    return Tensor(shape, dtype, layout, bounds=(low, high))


def ints(*shape: int, below: int, low: int = 0, dtype: str = "INT64", **layout: Any) -> Tensor:
    """Seeded indices, all different if there are enough."""
    return Tensor(shape, dtype, layout, bounds=(low, below - 1))


def given(values: Any, dtype: str | None = None, **layout: Any) -> Tensor:
    """These very values: nested lists, or a tensor of PyTorch or NumPy."""
    tensor = torch.as_tensor(values)
    if tensor.is_floating_point() or tensor.is_complex():
        tensor = torch.as_tensor(values, dtype=torch.complex128 if tensor.is_complex() else torch.float64)
    return Tensor(tuple(tensor.shape), dtype, layout, values=tensor)


def raw(values: torch.Tensor, data: torch.Tensor, dtype: str, **layout: Any) -> Tensor:
    """A packed or tiled input. The formula gets `values`, which also give the shape; the library gets `data`'s bytes."""
    return Tensor(tuple(values.shape), dtype, layout, values=values, data=data)


def out(
    dtype: str | None = None,
    shape: Sequence[int] | None = None,
    *,
    compared: torch.Tensor | bool = True,
    tolerance: dict[str, float] | None = None,
    **layout: Any,
) -> Tensor:
    """An output that is not as the formula's result suggests.

    If the result's shape is not `shape`, the operator must rewrite the descriptor. `compared` is False or a mask. The
    result for a packed or tiled output, or one of 8-bit floats, is the bytes of its storage, and it needs `shape`.
    """
    return Tensor(shape, dtype, layout, tolerance=tolerance or {}, compared=compared)


def pack_nibbles(values: torch.Tensor) -> torch.Tensor:
    """INT4 values as bytes, the first of each pair in the low half."""
    pairs = values.flatten().to(torch.int64).reshape(-1, 2) & 15
    return (pairs[:, 0] | pairs[:, 1] << 4).to(torch.uint8)


def to_fractal_nz(matrix: torch.Tensor, c0: int = 16) -> torch.Tensor:
    """[..., m, n] as [..., n / c0, m / 16, 16, c0], padded with zeros. The result's shape is the storage's."""
    *batch, rows, columns = matrix.shape
    padded = torch.nn.functional.pad(matrix, (0, -columns % c0, 0, -rows % 16))
    return padded.reshape(*batch, -(-rows // 16), 16, -(-columns // c0), c0).movedim(-2, -4).contiguous()
