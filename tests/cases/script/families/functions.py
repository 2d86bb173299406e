"""Functions of one element."""

import torch

from kit import P310P, P910, P950, binary, case, given, out, rand, refusal, unary

NINE_AXES = [1] * 9

unary("Abs", torch.abs, ulps=0)
case("Abs", torch.abs, rand(4), of="COMPLEX64", skip="types")
refusal("Abs", rand(2), of="COMPLEX64", says="ACL_FLOAT")
refusal("Abs", rand(2), out("DOUBLE"), says="like self")
refusal("Abs", rand(1, 1, 1, 2), out(format="NCHW"), says="format")
refusal("Abs", rand(*NINE_AXES), says="dimensions")
unary("Neg", torch.neg, ulps=0)
refusal("Neg", rand(2), out("INT32"), says="cannot hold")
unary("Sign", torch.sgn, ulps=0)
case("Sign", torch.sgn, given([3 + 4j, 0j, -2j]), of="COMPLEX64", skip="types")
refusal("Sign", rand(2), of="INT8")
refusal("Sign", rand(2), out("FLOAT16"), says="like self")
refusal("Sign", rand(2), out("FLOAT"), of="BF16", status=561103)
unary("Ceil", torch.ceil, ulps=0)
refusal("Ceil", rand(2), out("DOUBLE"), says="like self")

unary("Log", torch.log, low=0.25, high=8)
refusal("Log", rand(2), out("INT32"))
refusal("Log", rand(2), out("FLOAT"), of="COMPLEX64", says="cannot hold")
unary("Sqrt", torch.sqrt, low=0, high=8)
case("Sqrt", lambda x: x.double().sqrt(), given([2**53 - 1], "INT64"), out=out("DOUBLE"), skip="types")
refusal("Sqrt", rand(2), of="INT32", says="cannot hold")
refusal("Sqrt", rand(2), of="BF16", soc=P910)
refusal("InplaceSqrt", rand(2), of="BF16", soc=P310P)
unary("Rsqrt", torch.rsqrt, low=0.25, high=8)
refusal("Rsqrt", rand(2), of="INT32", says="out")
unary("Reciprocal", torch.reciprocal, low=0.25, high=8)
refusal("Reciprocal", rand(2), of="INT32", says="out")
refusal("Reciprocal", rand(1, 1, 1, 2), out(format="NCHW"), says="format")

for name, function in [("Sin", torch.sin), ("Cos", torch.cos), ("Tanh", torch.tanh)]:
    unary(name, function)
    refusal(name, rand(2), of="INT32", says="out")
refusal("Tanh", rand(2), of="DOUBLE")
refusal("Tanh", rand(1, 1, 1, 2), out(format="NCHW"), says="format")
binary("TanhBackward", torch.ops.aten.tanh_backward, other=(-1, 1))
refusal("TanhBackward", rand(2), rand(2, dtype="FLOAT16"), says="like gradOutput")
refusal("TanhBackward", rand(1, 1, 1, 2, format="NCHW"), rand(2), out(), status=561103)

unary("BitwiseNot", torch.bitwise_not, of="INT32")
case("BitwiseNot", torch.bitwise_not, given([0, 1]), of="BOOL")
case("BitwiseNot", lambda x: 65535 - x, given([0, 258]), of="UINT16", soc=P950)
refusal("BitwiseNot", rand(2), of="UINT16")
refusal("BitwiseNot", None, rand(2), of="INT32", status=561103, says="self is null")
refusal("BitwiseNot", rand(2), out("INT64"), of="INT32", says="like self")
