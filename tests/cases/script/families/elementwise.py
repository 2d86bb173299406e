"""Arithmetic, conversions and functions of one element."""

import torch

from kit import P950, Scalar, binary, case, given, out, pack_nibbles, rand, raw, refusal, unary

unary("Exp", torch.exp)

binary("Add", lambda a, b, alpha: a + alpha * b, 2)
case("Add", lambda a, b, alpha: a + alpha * b, rand(2, 3), rand(3, dtype="INT8"), -0.5, soc=P950)
refusal("Add", rand(2), rand(2), 0.5, of="INT32", says="cannot hold alpha")
unary("Adds", lambda a, b, alpha: a + alpha * b, 3, 2)
case("Adds", lambda a, b, alpha: a | (alpha and b), given([0, 1]), False, True, of="BOOL")
binary("Mul", torch.mul)
case("Mul", torch.mul, rand(2, 2), rand(2), of="COMPLEX64")
unary("Muls", torch.mul, 3)
case("Muls", torch.mul, given([0, 1]), True, of="BOOL")
case("Muls", torch.mul, rand(4), Scalar(0.1, "DOUBLE"))

case("Cast", lambda x, _: x.trunc(), rand(2, 4), "INT32", out=out("INT32"))
case("Cast", lambda x, _: x != 0, given([0, -0.0, 0.5, torch.nan]), "BOOL")
case("Cast", lambda x, _: x.half(), given([2049, 2051, 65519, 65520, 6e-8]), "FLOAT16", out=out("FLOAT16"), ulps=0)
case(
    "Cast",
    lambda x, _: pack_nibbles(x),
    given([1, -2, 7, -8], "INT32"),
    "INT4",
    out=out("INT4", [4]),
    soc=P950,
    skip=["types", "views"],
)
E4M3 = torch.tensor([1, -1.5, 448, 2**-9], dtype=torch.float64)
case(
    "Cast",
    lambda x, _: x,
    raw(E4M3, E4M3.to(torch.float8_e4m3fn), "FLOAT8_E4M3FN"),
    "FLOAT",
    out=out("FLOAT"),
    soc=P950,
    ulps=0,
    skip="types",
)
refusal("Cast", rand(2), "FLOAT", rand(3))
case("InplaceCopy", lambda source: source.expand(2, 3), rand(3), ulps=0)
refusal("InplaceCopy", rand(1), rand(2), says="it must be [2]")
