"""Rounding, remainders, and the bits of integers."""

import math
import operator
from typing import Any

import torch

from kit import P310B, P910, P950, Scalar, binary, case, given, ints, out, rand, refusal, unary

PLANNING = 561103
NZ: dict[str, Any] = {"format": "FRACTAL_NZ"}
EXACT: dict[str, Any] = {"ulps": 0, "skip": "types"}

for name, function in [("Floor", torch.floor), ("Trunc", torch.trunc), ("Frac", torch.frac), ("Round", torch.round)]:
    unary(name, function, ulps=0)
    case(name, function, given([-2.5, -1.5, 0.5, 1.5, 2.5]), ulps=0)
    refusal(name, rand(2), out("FLOAT16"), says="like")
refusal("Floor", rand(16, 16, **NZ), says="format")
refusal("Round", rand(16, 16, **NZ), says="format")
refusal("Round", rand(1, 1, 1, 2, format="NCHW"), out(), status=PLANNING, says="format")
refusal("Trunc", rand(2), of="INT32")
case("Trunc", torch.trunc, rand(4), of="INT32", soc=P950)
refusal("Frac", rand(2), of="DOUBLE")


def round_to(x: torch.Tensor, decimals: int) -> torch.Tensor:
    return torch.round(x, decimals=decimals)


def round_whole(x: torch.Tensor, decimals: int) -> torch.Tensor:
    return torch.tensor([round(value, decimals) for value in x.tolist()])


unary("RoundDecimals", round_to, 1)
case("RoundDecimals", round_to, given([15.0, 25, -14, 126]), -1, ulps=0)
case("RoundDecimals", round_to, given([1.0]), 400)
case("RoundDecimals", round_whole, given([150, 250, -151, 2**30 + 1]), -2, of="INT32", **EXACT)
case("RoundDecimals", round_whole, given([2**60 + 1, -15]), -1, of="INT64", warns="undocumented", **EXACT)
case("RoundDecimals", lambda *_: torch.tensor([-(2**31)]), given([2**31 - 1]), -1, of="INT32", **EXACT)

unary("NanToNum", torch.nan_to_num, 1.0, 2.0, -3.0, ulps=0)
refusal("NanToNum", rand(2), 0.0, 0.0, 0.0, of="DOUBLE")
refusal("NanToNum", rand(2), 0.0, 0.0, 0.0, soc=P910)
binary("Heaviside", torch.heaviside, ulps=0)
refusal("Heaviside", rand(2, 3), rand(3), rand(6), status=PLANNING, says="shape")
refusal("Heaviside", rand(2), rand(2, dtype="FLOAT16"), status=PLANNING, says="values")
unary("Square", torch.square, soc=P950)
refusal("Square", rand(2), says="Ascend950")

for dtype in ("FLOAT", "INT32"):
    case("AddV3", lambda a, b, alpha: a + alpha * b, 3, rand(2, 3), 2, of=dtype)
case("AddV3", lambda a, b, alpha: a + alpha * b.double(), Scalar(0.5, "DOUBLE"), rand(3), 1, of="INT32", skip="types")
case("AddV3", lambda a, b, alpha: a + alpha * b, 3, rand(0), 2)
refusal("AddV3", 1, rand(2), 1, of="INT64", says="other")
refusal("AddV3", 1, rand(2), 0.5, of="INT32", says="alpha")
refusal("AddV3", 1, rand(2), 1, rand(3), says="shape")

DIVIDENDS, DIVISORS = given([7, -7, 7, -7, 6, 0]), given([2, 2, -2, -2, -3, 5])
for tensors, scalars, function in [
    ("FloorDivide", "FloorDivides", torch.floor_divide),
    ("FmodTensor", "FmodScalar", torch.fmod),
    ("RemainderTensorTensor", "RemainderTensorScalar", torch.remainder),
]:
    binary(tensors, function, other=(0.5, 4), special=tensors != "FloorDivide", ulps=0)
    case(tensors, function, DIVIDENDS, DIVISORS, ulps=0)
    case(tensors, function, given([2**60 + 1, -(2**60) - 1]), given([7]), of="INT64", **EXACT)
    unary(scalars, function, 2, special=tensors != "FloorDivide", ulps=0)
    case(scalars, function, given([1.0, -3]), Scalar(-0.75, "DOUBLE"), **EXACT)
    case(scalars, function, DIVIDENDS, -2, soc=P950, ulps=0)
    refusal(scalars, rand(2), 2j, says="other")
# Unlike PyTorch, the card rounds the quotient first.
case("FloorDivide", lambda a, b: (a.float() / b.float()).floor(), given([1.0, 1, -1]), given([0.1, 0, 0]), **EXACT)
refusal("FloorDivide", rand(2), rand(2), out("INT32"), soc=P950, says="cannot hold")
refusal("FmodTensor", rand(2), rand(2, dtype="UINT8"), of="INT8", says="INT16")
refusal("FmodScalar", rand(2), True, says="other")
case("FmodTensor", lambda *_: torch.tensor([-1, 0]), given([5, -(2**63)]), given([0, -1]), of="INT64", **EXACT)
case(
    "RemainderTensorTensor", lambda *_: torch.tensor([5, 0]), given([5, -(2**63)]), given([0, -1]), of="INT64", **EXACT
)
case("RemainderTensorTensor", lambda a, b: (a % b)[0], given([7.0]), given(4.0), ulps=0)
refusal("RemainderTensorTensor", rand(1), rand(), rand(), soc=P950, says="shape")
refusal("InplaceRemainderTensorTensor", rand(), rand(1), says="shape")
refusal("RemainderTensorTensor", rand(2), rand(2), of="INT8")
refusal("RemainderTensorTensor", rand(2), rand(2), soc=P310B)
for soc in (None, P950):
    case("RemainderScalarTensor", torch.remainder, 7, DIVISORS, soc=soc, ulps=0)
case("RemainderScalarTensor", lambda a, b: int(a) % b, 7.5, given([2, -2]), of="INT32", **EXACT)
case("RemainderScalarTensor", torch.remainder, 7, rand(0))
refusal("RemainderScalarTensor", 7.5, rand(2), of="INT32", soc=P950, says="cannot hold")
refusal("RemainderScalarTensor", 7, rand(2), out("INT32"), of="INT8", soc=P950, status=PLANNING)
refusal("RemainderScalarTensor", None, rand(2), status=PLANNING, says="self")
refusal("RemainderScalarTensor", 7, None, rand(2), status=PLANNING, says="other")
refusal("RemainderScalarTensor", 7, rand(2), None, status=PLANNING, says="out")

binary("Gcd", torch.gcd, low=-60, high=60, of="INT32")
case("Gcd", torch.gcd, given([12, 0, 35]), given([18, 9, 49]), of="INT32", soc=P950)
refusal("Gcd", rand(2), rand(2), of="INT8")
refusal("Gcd", rand(2), rand(2), of="INT64", soc=P910)
refusal("Gcd", rand(2), rand(2), out("FLOAT"), of="INT32", says="out")

binary("BitwiseXorTensor", operator.xor, of="INT32", refuses="FLOAT")
case("BitwiseXorTensor", operator.xor, given([0, 1, 1]), given([1, 1, 0]), of="BOOL")
case("BitwiseXorTensor", operator.xor, given([5, 9]), given([3, 9]), of="UINT64", soc=P950)
binary("BitwiseAndTensorOut", operator.and_, of="INT32", refuses="FLOAT", soc=P950)
refusal("BitwiseAndTensorOut", rand(1, 1, 1, 2), rand(1, 1, 1, 2, format="NCHW"), of="INT32", says="format")
for name, function in [("And", operator.and_), ("Or", operator.or_), ("Xor", operator.xor)]:
    for soc in (None, P950):
        unary(f"Bitwise{name}Scalar", function, 6, of="INT32", refuses="FLOAT", soc=soc)
    case(f"Bitwise{name}Scalar", function, given([0, 1]), True, of="BOOL")
    case(f"Bitwise{name}Scalar", function, given([3, -1]), 2**40 + 1, of="INT64", skip="types")
    refusal(f"Bitwise{name}Scalar", rand(2), 1, of="BOOL", says="cannot hold")
    refusal(f"Bitwise{name}Scalar", rand(2), 1.0, of="INT32", says="other")

for name, function in [("LeftShift", operator.lshift), ("RightShift", operator.rshift)]:
    binary(name, function, low=-15, high=15, other=(0, 3), of="INT32", refuses="BOOL")
    # A distance is held within the width of the type.
    held = lambda a, b, function=function: function(a.int(), b.clamp(0, 31).int())
    case(name, held, given([-5, 5, 5]), given([40, 32, -1]), of="INT32", skip="types")
    case(name, function, given([5]), given([60]), of="UINT64", skip="types")
    refusal(name, rand(2), rand(2, dtype="UINT32"), of="INT32", says="common type")
unary("LeftShifts", operator.lshift, 3, of="INT32", refuses="BOOL")
case("LeftShifts", lambda x, _: x * 0, ints(2, below=9, dtype="INT8"), 8, warns="undocumented", skip="types")
refusal("LeftShifts", rand(2), math.pi, of="INT32", says="shiftBits")
