"""Logic, extremes of pairs, and tests of values and of whole tensors."""

import math
from typing import Any

import torch

from kit import P310P, P910, P950, Scalar, binary, case, given, out, rand, refusal, unary

PLANNING, TILING = 561103, 561002

for name in ("And", "Or", "Xor"):
    function = getattr(torch, f"logical_{name.lower()}")
    binary(f"Logical{name}", function)
    case(f"Logical{name}", function, given([0, 0, 1, 1]), given([0, 1, 0, 1]), of="BOOL")
    case(f"Logical{name}", lambda *both, f=function: f(*both).double(), given([0, 0.5, 2]), given([1, 0.25, 0]), ulps=0)
    case(f"Logical{name}", function, given([1j, 0j]), given([2j, 1 + 0j]), of="COMPLEX64", skip="types")
refusal("LogicalOr", rand(2), rand(2), of="BF16", soc=P910)
refusal("LogicalOr", rand(2), rand(2), out("UINT32"), says="out")
refusal("LogicalXor", rand(*[1] * 8), rand(1), of="COMPLEX64", says="at most 7")

for name, function in [("Maximum", torch.maximum), ("Minimum", torch.minimum)]:
    binary(name, function, ulps=0)
    refusal(name, rand(2), rand(2), out("INT32"), says="cannot hold")
    # Only Ascend950 converts before it compares, and lets rank 0 count for less.
    wide, narrow = (given([200, 5]), given([1, 6])), {"of": "INT32", "out": out("INT8"), "skip": "types"}
    case(name, lambda a, b, f=function: f(a, b).to(torch.int8), *wide, **narrow)
    case(name, lambda a, b, f=function: f(a.to(torch.int8), b.to(torch.int8)), *wide, soc=P950, **narrow)
    weak = given([0, 100], "INT8"), given(257, "INT32")
    case(name, lambda a, b, f=function: f(a, b % 256), *weak, soc=P950, out=out("INT32"), skip="types")

for name, function in [("IsInf", torch.isinf), ("IsPosInf", torch.isposinf), ("IsNegInf", torch.isneginf)]:
    unary(name, function)
    refusal(name, rand(2), out("BOOL"), of="DOUBLE")
    refusal(name, rand(2), out("BOOL"), soc=P910)
    refusal(name, rand(2), out("BOOL"), of="BF16", soc=P310P)
    refusal(name, rand(2), out("UINT8"), says="out")
refusal("IsInf", rand(*[1] * 9), out("BOOL"), status=TILING, says="dimensions")
unary("Signbit", torch.signbit)
case("Signbit", torch.signbit, given([-0.0, 0.0, -1]), soc=P950, skip="types")
case("Signbit", lambda x: x < 0, given([-0.0, 0.0, -1]))


def is_close(a: torch.Tensor, b: torch.Tensor, rtol: float, atol: float, equal_nan: bool) -> torch.Tensor:
    return torch.isclose(a, b, rtol, atol, equal_nan)


for equal_nan in (False, True):
    binary("IsClose", is_close, 0.5, 1.0, equal_nan)
refusal("IsClose", rand(2), rand(2, dtype="DOUBLE"), 0.0, 0.0, False, out("BOOL"), says="like self")
refusal("IsClose", rand(2), rand(2), 0.0, 0.0, False, status=PLANNING, says="out")

SQUARE = [[1, 0], [0, 1]]
for first, second in [
    (given(SQUARE), given(SQUARE)),
    (given(SQUARE), given([[1, 0], [0, 0]])),
    (given(SQUARE), given([1, 0, 0, 1])),
    (given(SQUARE), given(SQUARE, "INT8")),
    (given(1.0), given(1.0)),
    (given([math.nan]), given([math.nan])),
    (rand(0, 2), rand(0, 2)),
    (rand(0, 2), rand(0)),
]:
    case("Equal", lambda a, b: torch.tensor([torch.equal(a, b.double())]), first, second)
refusal("Equal", rand(2), rand(2), out("BOOL", []), says="shape")
refusal("Equal", rand(1), rand(1), says="out")
refusal("Equal", rand(1), rand(1), out("BOOL"), of="COMPLEX64")


def is_in(element: Any, among: torch.Tensor, unique: bool, invert: bool) -> torch.Tensor:
    return torch.isin(element, among, assume_unique=unique, invert=invert)


for invert in (False, True):
    for among in (given([[1, 2], [3, 4]]), given([1, 4]), given(3.0), rand(0)):
        case("IsInScalarTensor", is_in, 3, among, False, invert)
    unary("IsInTensorScalar", is_in, 2, False, invert)
# Among few values the scalar is rounded to their type.
TENTH = Scalar(0.1, "DOUBLE")
for count in (9, 10):
    case(
        "IsInScalarTensor",
        lambda *_, n=count: n < 10,
        TENTH,
        given([0.1] * count),
        False,
        False,
        skip=["types", "views"],
    )
refusal("IsInScalarTensor", 3, rand(2), False, False, out("BOOL", [1]), says="shape")
refusal("IsInScalarTensor", True, rand(2), False, False, out("BOOL", []), says="element")
refusal("IsInTensorScalar", rand(2), 1, False, False, says="out")


def masked_fill(target: torch.Tensor, mask: torch.Tensor, value: torch.Tensor) -> torch.Tensor:
    return target.masked_fill(mask, value.item())


MASK = given([1, 0, 1], "BOOL")
case("InplaceMaskedFillTensor", masked_fill, given([[1, 1, 0], [1, 0, 1]]), MASK, given(0), ulps=0)
case("InplaceMaskedFillTensor", masked_fill, rand(2, 3), MASK, given(7, "INT64"), ulps=0)
case("InplaceMaskedFillTensor", masked_fill, rand(0, 3), MASK, given(7))
refusal("InplaceMaskedFillTensor", rand(3), MASK, rand(1), says="value")
refusal("InplaceMaskedFillTensor", rand(3), MASK, rand(dtype="DOUBLE"), says="value")
refusal("InplaceMaskedFillTensor", rand(1), MASK, rand(), says="shape")
