"""One argument, as the case file has it and as the formula gets it."""

from typing import Any

import torch

from .tensors import Scalar, Tensor
from .values import TORCH_TYPES, hexadecimal, is_whole, number, numbers, widened

SCALAR_TYPES = {bool: "BOOL", int: "INT64", float: "FLOAT", complex: "COMPLEX64"}
TILED_FORMATS = ("FRACTAL", "NC1", "NDC1")
# So many bring any FLOAT back, and one fewer leaves it within half a unit of its last place.
FLOAT_DIGITS = 9


def members(argument: Any) -> list[Any]:
    return list(argument) if isinstance(argument, list | tuple) else [argument]


def describe(tensor: Tensor, dtype: str) -> dict[str, Any]:
    if tensor.shape is None:
        raise ValueError("an output without a result needs a shape")
    return {"shape": list(tensor.shape), "dtype": tensor.dtype or dtype, **tensor.layout}


def bind(kind: str, argument: Any, dtype: str, seed: str, with_values: bool) -> tuple[Any, Any]:
    if argument is None:
        return None, None
    if kind.endswith(("_list", "_array")):
        member = kind.rpartition("_")[0]
        pairs = [bind(member, item, dtype, f"{seed} {at}", with_values) for at, item in enumerate(argument)]
        return [written for written, _ in pairs], [passed for _, passed in pairs]
    if kind == "tensor":
        if not isinstance(argument, Tensor):
            raise TypeError(f"{seed} is {argument!r}; it must come from rand, ints, given, raw or out")
        written = describe(argument, dtype)
        elements = argument.elements(written["dtype"], seed) if with_values else None
        if argument.data is not None and with_values:
            written["bytes"] = hexadecimal(argument.data)
        elif elements is not None:
            written["values"] = numbers(elements, written["dtype"], FLOAT_DIGITS)
        return written, elements
    if kind == "scalar":
        scalar = argument if isinstance(argument, Scalar) else Scalar(argument, SCALAR_TYPES[type(argument)])
        exact = torch.tensor(scalar.value, dtype=torch.float64 if isinstance(scalar.value, float) else None)
        return {"value": number(scalar.value), "dtype": scalar.dtype}, widened(exact, scalar.dtype).item()
    if kind in ("float", "double"):
        exact = torch.tensor(argument, dtype=torch.float64)
        return number(float(argument)), widened(exact, kind.upper()).item()
    return argument, argument


def result_type(result: torch.Tensor, dtype: str) -> str:
    """The type of an output that names none, in a case of type `dtype`."""
    if result.dtype == torch.bool:
        return "BOOL"
    if result.is_complex():
        return "COMPLEX128" if dtype in ("DOUBLE", "COMPLEX128") else "COMPLEX64"
    if result.is_floating_point():
        return "FLOAT" if is_whole(dtype) else {"COMPLEX64": "FLOAT", "COMPLEX128": "DOUBLE"}.get(dtype, dtype)
    return dtype if is_whole(dtype) and dtype != "BOOL" else "INT64"


def expectation(tensor: Tensor, written: dict[str, Any], result: Any, tolerance: dict[str, float]) -> dict[str, Any]:
    if result is None or tensor.compared is False:
        return {}
    dtype, tolerance = written["dtype"], tolerance | tensor.tolerance
    if dtype not in TORCH_TYPES or tensor.data is not None or written.get("format", "").startswith(TILED_FORMATS):
        return {"bytes": hexadecimal(result)}
    values = numbers(result, dtype, FLOAT_DIGITS if tolerance.get("ulps") == 0 else FLOAT_DIGITS - 1)
    mask = torch.as_tensor(tensor.compared).expand(result.shape).flatten().tolist()
    expect: dict[str, Any] = {"values": [value if kept else None for value, kept in zip(values, mask, strict=True)]}
    if list(result.shape) != written["shape"]:
        expect["shape"] = list(result.shape)
    if tolerance and (not is_whole(dtype) or tolerance.keys() != {"ulps"}):
        expect["tolerance"] = tolerance
    return expect
