"""Circular, hyperbolic, logarithmic and special functions."""

import math
from typing import Any

import torch

from kit import P310B, P310P, P910, P950, Scalar, binary, case, given, out, rand, refusal, unary

PLANNING, NAN = 561103, math.nan
NZ: dict[str, Any] = {"format": "FRACTAL_NZ"}
COMPLEX: dict[str, Any] = {"of": "COMPLEX128", "skip": "types", "tolerance": {"rtol": 1e-13}}

for name, function, low, high in [
    ("Acos", torch.acos, -1, 1),
    ("Asin", torch.asin, -1, 1),
    ("Atan", torch.atan, -4, 4),
    ("Tan", torch.tan, -4, 4),
    ("Sinh", torch.sinh, -4, 4),
    ("Cosh", torch.cosh, -4, 4),
    ("Asinh", torch.asinh, -4, 4),
    ("Acosh", torch.acosh, 1, 8),
    ("Atanh", torch.atanh, -1, 1),
    ("Exp2", torch.exp2, -4, 4),
    ("Expm1", torch.expm1, -4, 4),
    ("Log1p", torch.log1p, -1, 4),
    ("Log2", torch.log2, 0.25, 8),
    ("Log10", torch.log10, 0.25, 8),
    ("Erf", torch.erf, -4, 4),
    ("Erfc", torch.erfc, -2, 2),
    ("Erfinv", torch.erfinv, -1, 1),
]:
    unary(name, function, low=low, high=high)
    case(name, function, given(1.0))
    refusal(name, rand(2), of="INT64", says="out")
    refusal(name, rand(*[1] * 9), says="dimensions")
    if name != "Log10":
        refusal(name, rand(2), of="BF16", soc=P910)
for name in ("Tan", "Sinh", "Cosh", "Asinh", "Acosh", "Atanh", "Log2", "Log10"):
    case(name, getattr(torch, name.lower()), given([0.5 + 1j, -2 - 0.25j, -3 + 0j, 2 + 0j, 0.5j]), **COMPLEX)
case("Tan", torch.tan, given([1 + 400j]), **COMPLEX)
for name in ("Acos", "Asin", "Atanh", "Erfinv", "Acosh", "Log1p"):
    case(name, getattr(torch, name.lower()), given([-2.0, -(2.0**14)]))
for name in ("Asinh", "Atanh", "Expm1", "Log1p", "Erfinv"):
    case(name, getattr(torch, name.lower()), given([2.0**-60, -(2.0**-20), 1 - 2.0**-24]), skip="types")
for name in ("Cosh", "Asinh", "Acosh"):
    refusal(name, rand(16, 16, **NZ), soc=P950, says="format")
for name in ("Acosh", "Log2", "Tan"):
    refusal(name, rand(2), out("FLOAT"), of="COMPLEX64", says="cannot hold")
refusal("Log10", rand(2), out("DOUBLE"), says="out")
refusal("InplaceLog10", rand(2), of="BF16", soc=P910)
refusal("Expm1", rand(2), of="DOUBLE")
refusal("Erf", rand(2), out("FLOAT"), of="INT32")
# FLOAT has no 2^24 + 1, so these convert straight to the type of the output.
case("Log1p", lambda x: x.double().log1p(), given([2**24 + 1], "INT32"), out=out("DOUBLE"), skip="types")
case("Sinh", lambda x: x.double().sinh(), given([100], "INT32"), out=out("DOUBLE"), skip="types")

for name, function in [("Lgamma", torch.lgamma), ("Digamma", torch.digamma)]:
    unary(name, function, tolerance={"atol": 1e-13})
    case(name, function, given([2.0**-10, 12.5, 1000, -100.25]))
    refusal(name, rand(2), of="BF16")
    refusal(name, rand(2), out("DOUBLE"), says="like self")
    refusal(name, rand(1, 1, 1, 2), out(format="NCHW"), says="format")

unary("Sinc", torch.sinc, soc=P950, tolerance={"atol": 2e-7})
case("Sinc", torch.sinc, rand(6), tolerance={"atol": 2e-7}, skip="types")


def sinc_in_steps(x: torch.Tensor) -> torch.Tensor:
    angle = x.half() * torch.tensor(math.pi).half()
    return (angle.sin() / angle).double()


case("Sinc", sinc_in_steps, given([0.25, 3, -2.5]), of="FLOAT16", skip="types")
refusal("Sinc", None, rand(2), status=PLANNING, says="self")
refusal("Sinc", rand(2), None, status=PLANNING, says="out")
refusal("InplaceSinc", None, status=PLANNING, says="selfRef")

binary("Atan2", torch.atan2)
case("Atan2", lambda a, b: torch.atan2(a, b).long(), rand(4), rand(4), out=out("INT32"), skip="types")
for name, function in [("LogAddExp", torch.logaddexp), ("LogAddExp2", torch.logaddexp2)]:
    binary(name, function)
    case(name, function, given([1000.0, -1000]), given([999.0, -1001]))
    refusal(name, rand(2), rand(2), of="DOUBLE", says="out")
    refusal(name, rand(1, 1, 1, 2), rand(1, 1, 1, 2, format="NCHW"), soc=P950, says="format")

binary("XLogYTensor", torch.xlogy, other=(0, 8))
refusal("XLogYTensor", rand(2), rand(2), of="DOUBLE")
for value in (2.0, 0.0, NAN):
    case("XLogYScalarOther", torch.xlogy, given([0.0, 1, -3]), Scalar(value, "DOUBLE"))
    case("XLogYScalarSelf", torch.xlogy, Scalar(value, "DOUBLE"), given([0.0, 1, 3, NAN]))
refusal("XLogYScalarOther", rand(2), 2.0, of="INT32", says="cannot hold")
refusal("XLogYScalarOther", rand(2), 2j, says="other")
refusal("XLogYScalarSelf", 2.0, rand(2), rand(3), says="shape")
binary("Xlog1py", torch.special.xlog1py, other=(-1, 8), soc=P950, misshapen=PLANNING)
refusal("Xlog1py", rand(2), rand(2), status=PLANNING, says="Ascend950")
refusal("Xlog1py", rand(2), rand(2, dtype="FLOAT16"), soc=P950, says="like x")


def logit_gradient(x: torch.Tensor, dy: torch.Tensor, eps: float) -> torch.Tensor:
    return torch.ops.aten.logit_backward(dy, x, eps if eps >= 0 else None)


for eps in (-1.0, 0.25):
    unary("Logit", torch.logit, eps, low=0, high=1, misshapen=None, tolerance={"atol": 1e-7})
    case("LogitGrad", logit_gradient, given([-1, 0.125, 0.25, 0.5, 0.875, 2]), rand(6), eps)
case("Logit", lambda x, _: torch.logit(x), given([-1.0, 2]), -1.0)
case("Logit", lambda x, eps: torch.logit(x).flatten(), given([[0.25, 0.75]]), -1.0, warns="undocumented", skip="views")
case("LogitGrad", logit_gradient, rand(0, 2), rand(0, 2), -1.0)
refusal("Logit", rand(4), -1.0, rand(3), says="shape")
refusal("Logit", rand(4), -1.0, soc=P310P)
refusal("LogitGrad", rand(4), rand(3), -1.0, says="dy")
refusal("LogitGrad", rand(4), rand(4), -1.0, of="DOUBLE")
refusal("LogitGrad", rand(4), rand(4), -1.0, soc=P310B)

case("Complex", torch.complex, rand(2, 1), rand(3), ulps=0)
case("Complex", torch.complex, rand(2), rand(2), of="DOUBLE", ulps=0)
case("Complex", torch.complex, rand(0), rand(0))
HALVES: dict[str, Any] = {"of": "FLOAT16", "out": out("COMPLEX32", [2]), "skip": ["types", "views", "threads"]}
case("Complex", lambda *parts: torch.stack(parts, 1).half(), rand(2), rand(2), **HALVES)
refusal("Complex", rand(2), rand(2), out("COMPLEX32"), of="FLOAT16", soc=P910, status=PLANNING)
refusal("Complex", rand(2), rand(2), out("COMPLEX128"), says="real")
refusal("Complex", rand(2), rand(2, dtype="DOUBLE"), out("COMPLEX64"), says="imag")
binary("Polar", torch.polar, special=False)
refusal("Polar", rand(2), rand(2), out("COMPLEX128"), of="DOUBLE")
for dtype in ("COMPLEX64", "COMPLEX128", "FLOAT"):
    case("Real", torch.real, rand(2, 3), of=dtype, ulps=0)
refusal("Real", rand(2), out("DOUBLE"), of="COMPLEX64", says="out")
refusal("Real", rand(2), out("DOUBLE"), of="COMPLEX128", soc=P950)
refusal("Real", rand(2), of="DOUBLE")
unary("AngleV2", torch.angle)
case("AngleV2", torch.angle, given([1 + 1j, -2j, -3 + 0j, 0j]), of="COMPLEX64", skip="types")
refusal("AngleV2", rand(2), of="INT32", says="out")
refusal("AngleV2", rand(2), soc=P310P)
