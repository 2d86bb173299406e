"""Differences, quotients, powers, bounds and other arithmetic on several operands."""

from typing import Any

import torch
from torch import Tensor

from kit import P310P, P950, Scalar, binary, case, given, out, rand, refusal, unary

TENTH = Scalar(0.1, "DOUBLE")


def subtract(a: Any, b: Any, alpha: float) -> Any:
    return a - alpha * b


def subtract_from(a: Any, b: Any, alpha: float) -> Any:
    return b - alpha * a


binary("Sub", subtract, 2)
case("Sub", subtract, rand(2, 3), rand(3, dtype="INT8"), 1, soc=P950)
case("Sub", subtract, given([1024]), given([0.125]), 2, of="FLOAT16", out=out("FLOAT"), ulps=0, skip="types")
refusal("Sub", rand(2), rand(2), 0.5, of="INT32", says="cannot hold alpha")
refusal("Sub", rand(2), rand(2), 1, out("INT32"), says="cannot hold the difference")
refusal("Sub", rand(2), rand(3), 1, says="equal or 1")
unary("Subs", subtract, 3, 2)
case("Subs", subtract, rand(4, dtype="INT32"), 0.5, 1, out=out("FLOAT"), soc=P950)
refusal("Subs", rand(2), 0.5, 1, of="INT32", says="cannot hold the difference")
binary("Rsub", subtract_from, 2)
refusal("Rsub", rand(2), rand(2), 1, of="BOOL")
unary("Rsubs", subtract_from, 1, 2)
case("Rsubs", subtract_from, rand(4, dtype="INT64"), Scalar(1.5, "DOUBLE"), 1, out=out("FLOAT"))
refusal("Rsubs", rand(2), True, 1, says="other")


def divide(a: Tensor, b: Any, mode: int = 0) -> Tensor:
    return torch.div(a if mode else a * 1.0, b, rounding_mode=[None, "trunc", "floor"][mode])


binary("Div", divide, other=(0.5, 4))
case("Div", divide, rand(4), rand(4, low=1), of="INT32", soc=P950, skip="types")
case("Div", torch.div, rand(4), rand(4, low=1), of="COMPLEX64", tolerance={"atol": 1e-6}, skip="types")
refusal("Div", rand(2), rand(2), of="INT32", soc=P950, says="cannot hold the quotient")
refusal("Div", rand(2), rand(2), out("INT32"), says="cannot hold the quotient")
refusal("Div", rand(16, 16, format="FRACTAL_NZ"), rand(16, 16), says="private")
unary("Divs", divide, 4)
case("Divs", divide, rand(4), TENTH, soc=P950)
case("Divs", divide, given([1024]), 65536.0, of="FLOAT16", ulps=0, skip="types")
# As a DOUBLE, the same divisor is first rounded to FLOAT16.
case("Divs", lambda a, _: a * 0, given([1024]), Scalar(65536, "DOUBLE"), of="FLOAT16", ulps=0, skip="types")
refusal("Divs", rand(2), Scalar(2, "UINT32"), says="other")
for mode in range(3):
    binary("DivMod", divide, mode, other=(0.5, 4), special=False)
    unary("DivMods", divide, 2, mode, special=False)
for soc in (None, P950):
    for mode in (1, 2):
        large = given([7, -7, 7, -7, 2**31 - 1])
        case("DivMod", divide, large, given([2, 2, -2, -2, 3]), mode, of="INT32", soc=soc, skip="types")
        case("DivMods", divide, large, Scalar(-3, "INT32"), mode, of="INT32", soc=soc, skip="types")
        refusal("DivMod", rand(2), rand(2), mode, of="COMPLEX64", soc=soc, says="it must be 0")
case("DivMod", lambda *_: [2**32 - 1, -1], given([5, -5]), given([0, 0]), 1, of="INT64", soc=P950, skip="types")
refusal("DivMod", rand(2), rand(2), 3, says="mode")
refusal("DivMods", rand(2), 2, -1, says="mode")

binary("PowTensorTensor", torch.pow, low=0.5, high=4, other=(0, 2), tolerance={"rtol": 1e-6})
case("PowTensorTensor", torch.pow, given([3, -1, -1, 2, 3]), given([39, -3, -2, -1, 2**40]), of="INT64", skip="types")
refusal("PowTensorTensor", rand(2), rand(2), of="BOOL", says="only one")
refusal("PowTensorTensor", rand(2), rand(2), out("INT32"), says="cannot hold the power")
unary("PowTensorScalar", torch.pow, 2)
for exponent in (1, 3, 0.5, -0.5, -2.0, 1.5):
    case("PowTensorScalar", torch.pow, rand(6, low=0.25), exponent, tolerance={"rtol": 1e-6})
case("PowTensorScalar", torch.pow, given([100], "INT8"), 2, out=out("INT32"), skip="types")
refusal("PowTensorScalar", rand(2), -1, of="INT32", soc=P950, says="exponent")
refusal("PowTensorScalar", rand(2), 1e5, of="FLOAT16", soc=P950, says="exponent")
refusal("PowTensorScalar", rand(2), 0.5, of="INT32", says="cannot hold the power")
case("PowScalarTensor", torch.pow, 2, rand(2, 3), tolerance={"rtol": 1e-6})
case("PowScalarTensor", torch.pow, 2, given([0, 1, 5]), tolerance={"rtol": 1e-6})
case("PowScalarTensor", torch.pow, 1, given([torch.nan, 2]), soc=P950)
refusal("PowScalarTensor", 2, rand(2), out(shape=[3]))
refusal("PowScalarTensor", 1, rand(2), out("UNDEFINED"), soc=P950, status=561103, says="out")
refusal("PowScalarTensor", True, rand(2), of="BOOL", says="only one")

unary("Clamp", torch.clamp, 0, 1, ulps=0)
case("Clamp", torch.clamp, rand(8), -1.5, 2, ulps=0, skip="types")
case("Clamp", torch.clamp, rand(4), 2, 1, ulps=0)
case("Clamp", torch.clamp, rand(4), None, 1, ulps=0)
case("Clamp", torch.clamp, rand(4), torch.nan, None, skip="types")
case("Clamp", torch.clamp, rand(6, dtype="INT32"), -0.5, 1.5, out=out("FLOAT"), soc=P950)
refusal("Clamp", rand(2), None, None, status=161001)
refusal("Clamp", rand(2), 0, 1, out("INT32"), says="cannot hold")
refusal("Clamp", rand(2), 0.5, 1, of="INT32", soc=P950, says="cannot hold")
unary("ClampMin", torch.clamp_min, 1, ulps=0)
unary("ClampMax", torch.clamp_max, 1, ulps=0)
binary("ClampMinTensor", torch.clamp_min, ulps=0)
binary("ClampMaxTensor", torch.clamp_max, ulps=0)
case("ClampTensor", torch.clamp, rand(2, 3), rand(3), rand(2, 1), ulps=0)
case("ClampTensor", torch.clamp, given([0, 2, 5]), given([1]), given(3), ulps=0)
case("ClampTensor", torch.clamp, rand(3), None, rand(2, 1, dtype="INT8"), ulps=0)
refusal("ClampTensor", rand(2), None, None, status=161001)
refusal("ClampTensor", rand(2), rand(2), rand(3), says="equal or 1")
refusal("ClampTensor", rand(2), rand(2, dtype="FLOAT"), of="INT32", says="cannot hold")

case("Addcmul", lambda x, a, b, value: x + value * a * b, rand(2, 3), rand(3), rand(2, 1), 0.5)
case("Addcmul", lambda x, a, b, value: x + value * a * b, given([1, 2]), given([3, 0]), given([2, 1]), 2)
refusal("Addcmul", rand(2), rand(2, dtype="INT8"), rand(2, dtype="UINT8"), 1, of="INT8", says="the result")
refusal("Addcmul", rand(2), rand(2), rand(16, 2, format="FRACTAL_NZ"), 1, out(shape=[16, 2]), says="private")
case("Addcdiv", lambda x, a, b, value: x + value * a / b, rand(2, 3), rand(3), given([[2], [-4]]), 0.5)
case("Addcdiv", lambda x, a, b, value: x + value * a / b, given([1, 2]), given([6, 0]), given([2, 1]), 2)
for name in ("Addcmul", "Addcdiv"):
    refusal(name, rand(2), rand(2), rand(2), 1, of="INT16")
    refusal(name, rand(2), rand(2), rand(3), 1, says="equal or 1")
    refusal(name, rand(2), rand(2), rand(2), 1, out("INT64"), says="cannot hold")

case("Lerp", torch.lerp, rand(2, 3), rand(3), rand(2, 3, low=-1, high=2))
refusal("Lerp", rand(2), rand(2), rand(2, dtype="FLOAT16"), says="like self")
refusal("Lerp", rand(2), rand(2), rand(3), says="equal or 1")
for weight in (0.25, 0.75):
    binary("Lerps", torch.lerp, weight, special=False)
refusal("Lerps", rand(2), rand(2), 0.5, out("INT32"), says="out")

case("Sum", sum, [rand(2, 3), rand(3), rand(2, 1), rand()])
case("Sum", sum, [given([1, 2]), given([3, 4])])
case("Sum", sum, [given([2048]), given([1]), given([1], "INT8")], of="FLOAT16", ulps=0, skip="types")
refusal("Sum", [rand(2), rand(2)], of="INT64")
refusal("Sum", [rand(2), rand(3)], says="equal or 1")
refusal("Sum", [rand(2), rand(2, dtype="FLOAT16")], status=561103)
refusal("Sum", [], out(shape=[2]), says="at least one")

for name, function in [("BitwiseAndTensor", torch.bitwise_and), ("BitwiseOrTensor", torch.bitwise_or)]:
    binary(name, function, of="INT32", refuses="FLOAT")
    case(name, function, given([3, 2, 1]), given([1, 1, 0], "BOOL"), of="INT64", soc=None)
    refusal(name, rand(2), rand(2), out("BOOL"), of="INT32", says="cannot hold")
case("BitwiseAndTensor", torch.bitwise_and, rand(4), rand(4), of="UINT16", soc=P310P, skip="inplace")
refusal("BitwiseAndTensor", rand(2), rand(2), of="UINT32")
