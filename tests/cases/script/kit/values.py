"""Data types, and numbers as a case file has them."""

import math
from typing import Any

import torch

TORCH_TYPES = {
    "FLOAT": torch.float32,
    "FLOAT16": torch.float16,
    "BF16": torch.bfloat16,
    "DOUBLE": torch.float64,
    "INT8": torch.int8,
    "INT16": torch.int16,
    "INT32": torch.int32,
    "INT64": torch.int64,
    "UINT8": torch.uint8,
    "UINT16": torch.uint16,
    "UINT32": torch.uint32,
    "UINT64": torch.uint64,
    "BOOL": torch.bool,
    "COMPLEX64": torch.complex64,
    "COMPLEX128": torch.complex128,
}


def is_whole(dtype: str) -> bool:
    return "INT" in dtype or dtype == "BOOL"


def widened(values: torch.Tensor, dtype: str) -> torch.Tensor:
    """Rounds to `dtype`, and gives the result in the widest type of its kind, in which formulas compute."""
    wide = torch.int64 if is_whole(dtype) else torch.complex128 if "COMPLEX" in dtype else torch.float64
    return values.to(TORCH_TYPES[dtype]).to(torch.bool if dtype == "BOOL" else wide)


def number(value: Any, digits: int = 17) -> Any:
    if isinstance(value, complex):
        return [number(value.real, digits), number(value.imag, digits)]
    if not isinstance(value, float):
        return int(value)
    if not math.isfinite(value):
        return str(value)
    value = float(f"{value:.{digits}g}")
    return int(value) if value.is_integer() and abs(value) < 1e9 and str(value) != "-0.0" else value


def numbers(values: torch.Tensor, dtype: str, digits: int) -> list[Any]:
    """`digits` is for the types that are narrower than DOUBLE."""
    if is_whole(dtype):
        values = values.to(torch.bool if dtype == "BOOL" else torch.int64)
    digits = 17 if dtype in ("DOUBLE", "COMPLEX128") else digits
    return [number(value, digits) for value in values.detach().resolve_conj().flatten().tolist()]


def hexadecimal(data: torch.Tensor) -> str:
    return bytes(data.contiguous().flatten().view(torch.uint8).tolist()).hex()
