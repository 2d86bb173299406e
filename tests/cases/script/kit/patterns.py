"""All the cases of an element-wise operator at once. Those of its in-place form follow from them."""

import math
from collections.abc import Callable
from typing import Any

from .cases import SIGNATURES, case, cases_so_far, refusal
from .tensors import Tensor, given, out, rand
from .values import is_whole

SPECIAL = [math.nan, math.inf, -math.inf, 0.0]


def unary(
    operator: str,
    formula: Callable[..., Any],
    /,
    *rest: Any,
    low: float = -4,
    high: float = 4,
    special: bool = True,
    empty: bool = True,
    refuses: str | None = "UINT1",
    misshapen: int | None = 161002,
    **options: Any,
) -> None:
    """An operator of one tensor, and of the attributes or scalars in `rest`. `options` are those of `case`.

    low, high: the range of the inputs.
    special: whether NaN, the infinities and 0 give what `formula` gives.
    empty: whether an empty tensor is legal.
    refuses: a type that gives 161002.
    misshapen: the status for an output of another shape.
    """
    inputs = [rand(3, 4, low=low, high=high), *(given(row) for row in _whole_rows(low, high))]
    inputs += [given(SPECIAL)] * (special and not is_whole(options.get("of", "FLOAT"))) + [rand(0, 2)] * empty
    for tensor in inputs:
        case(operator, formula, tensor, *rest, **options)
    _refusals(operator, 1, rest, refuses, misshapen, options)


def binary(
    operator: str,
    formula: Callable[..., Any],
    /,
    *rest: Any,
    low: float = -4,
    high: float = 4,
    other: tuple[float, float] | None = None,
    broadcasts: bool = True,
    special: bool = True,
    empty: bool = True,
    refuses: str | None = "UINT1",
    misshapen: int | None = 161002,
    **options: Any,
) -> None:
    """The same for two tensors. `other` is the range of the second, if it is not that of the first."""
    other_low, other_high = other or (low, high)

    def drawn(first: tuple[int, ...], second: tuple[int, ...]) -> tuple[Tensor, Tensor]:
        return rand(*first, low=low, high=high), rand(*second, low=other_low, high=other_high)

    def every_pair(first: list[Any], second: list[Any]) -> tuple[Tensor, Tensor]:
        return given([a for a in first for _ in second]), given(second * len(first))

    pairs = [drawn((2, 3), (2, 3))] + [drawn((2, 1, 2), (3, 1))] * broadcasts + [drawn((0, 2), (0, 2))] * empty
    rows = zip(_whole_rows(low, high), _whole_rows(other_low, other_high), strict=False)
    pairs += [every_pair(first, second) for first, second in rows]
    if special and not is_whole(options.get("of", "FLOAT")):
        pairs.append(every_pair(SPECIAL, SPECIAL))
    for pair in pairs:
        case(operator, formula, *pair, *rest, **options)
    _refusals(operator, 2, rest, refuses, misshapen, options)


def _whole_rows(low: float, high: float) -> list[list[int]]:
    """Values for the signed types, and values that every type holds."""
    rows = [[value for value in row if low <= value <= high] for row in ((-3, -1, 0, 2), (0, 1))]
    return [row for row in rows if row]


def _refusals(
    operator: str, count: int, rest: tuple[Any, ...], dtype: str | None, misshapen: int | None, options: dict[str, Any]
) -> None:
    parameters = SIGNATURES[f"aclnn{operator}"]["parameters"]
    inputs = [parameter["name"] for parameter in parameters if parameter["use"] != "out"]
    outputs = [parameter["name"] for parameter in parameters if parameter["use"] == "out"]
    shared = {key: value for key, value in options.items() if key in ("of", "soc", *inputs)}

    def refuse(tensor: Tensor, **more: Any) -> None:
        refusal(operator, **dict(zip(inputs, [tensor] * count + list(rest), strict=False)), **shared, **more)

    if dtype:
        refuse(rand(8, dtype=dtype))
    if misshapen and outputs:
        # The same type as in a legal case, so that only the shape is wrong.
        legal = next(one for one in reversed(cases_so_far()) if "status" not in one)
        refuse(rand(2, 3), status=misshapen, **{name: out(legal["args"][name]["dtype"], (2, 4)) for name in outputs})
