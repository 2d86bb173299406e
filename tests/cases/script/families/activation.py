"""Activation functions."""

import torch
from torch.nn import functional

from kit import P310B, P310P, P950, binary, case, given, out, rand, refusal, unary

case("Softmax", torch.softmax, rand(3, 5), -1)
case("Softmax", torch.softmax, rand(2, 3, 2), 1)
case("Softmax", torch.softmax, rand(), 0)
case("Softmax", torch.softmax, rand(0, 2), 1)
case("Softmax", torch.softmax, given([[1024, 1016, -torch.inf], [-torch.inf] * 3, [0, torch.nan, 1]]), 1)
refusal("Softmax", rand(2, 3), 2, says="dim")
refusal("Softmax", rand(2, 3), 1, rand(3, 2))
refusal("Softmax", rand(2, 3), 1, of="INT32")

aten = torch.ops.aten
# Where a result is a small difference of larger terms.
LOOSE = {"atol": 1e-6, "rtol": 1e-5}

for shape, dim in [((3, 5), -1), ((2, 3, 2), 1), ((), 0), ((0, 2), 1)]:
    case("LogSoftmax", torch.log_softmax, rand(*shape), dim, tolerance=LOOSE)
    case(
        "SoftmaxBackward",
        lambda dy, y, dim: aten._softmax_backward_data(dy, y, dim, y.dtype),
        rand(*shape),
        rand(*shape, low=0, high=1),
        dim,
    )
    case(
        "LogSoftmaxBackward",
        lambda dy, y, dim: aten._log_softmax_backward_data(dy, y, dim, y.dtype),
        rand(*shape),
        rand(*shape, high=0),
        dim,
        tolerance=LOOSE,
    )
case("LogSoftmax", torch.log_softmax, given([[1024, 1016, -torch.inf], [0, torch.nan, 1]]), 1, tolerance=LOOSE)
refusal("LogSoftmax", rand(0, 3), 2, says="dim")
refusal("LogSoftmax", rand(2, 3), 1, rand(3, 2))
refusal("LogSoftmax", rand(2, 3), 1, of="INT32")
for name in ("SoftmaxBackward", "LogSoftmaxBackward"):
    refusal(name, rand(2, 3), rand(2, 3), 2, says="dim")
    refusal(name, rand(0, 3), rand(0, 3), 2, soc=P950, says="dim")
    refusal(name, rand(2, 3), rand(3), 0, says="output")
    refusal(name, rand(2), rand(2, dtype="FLOAT16"), 0, says="like gradOutput")
    refusal(name, rand(2), rand(2), 0, of="DOUBLE")

unary("Relu", torch.relu, ulps=0)
refusal("Relu", rand(2), out("FLOAT16"), says="like self")
unary("LeakyRelu", functional.leaky_relu, 0.25)
unary("Elu", aten.elu, 1.5, 2.0, 0.5)
case("Elu", aten.elu, given([-2, -0.5, 3]), 1.5, 2.0, torch.inf)
refusal("Elu", rand(2), 1j, 1, 1, says="alpha")
unary("Softplus", functional.softplus, 2.0, 5.0)
refusal("Softplus", rand(2), 1, 1j, says="threshold")
unary("Threshold", functional.threshold, 0, 3, ulps=0)
for name, rest in {"Relu": [], "LeakyRelu": [1], "Threshold": [0, 1], "Hardswish": []}.items():
    refusal(name, rand(1, 1, 1, 2, format="NCHW"), *rest, out(), status=561103, says="format")
for name, rest in {"LeakyRelu": [1], "Elu": [1, 1, 1], "Softplus": [1, 1], "Threshold": [0, 1]}.items():
    refusal(name, rand(2), *rest, out("INT32"), says="cannot hold")
binary("ThresholdBackward", aten.threshold_backward, 0, special=False)
binary("ThresholdBackward", aten.threshold_backward, 1)
case("ThresholdBackward", lambda dy, x, _: dy * (x > 0), given([torch.inf, 1]), given([-1, 1]), 0)
refusal("ThresholdBackward", rand(2), rand(2), 1, of="INT64", soc=P950)
refusal("ThresholdBackward", rand(2), rand(2, dtype="FLOAT16"), 0, says="like self")

unary("Sigmoid", torch.sigmoid)
case("Sigmoid", torch.sigmoid, given([-128, -64, 64, 128]), skip="types", tolerance={"atol": 1e-38})
refusal("Sigmoid", rand(2), of="INT32", says="out")
binary("SigmoidBackward", aten.sigmoid_backward, other=(0, 1), special=False)
refusal("SigmoidBackward", rand(2), rand(2, dtype="COMPLEX64"), says="cannot hold")
unary("Silu", functional.silu)
refusal("Silu", rand(2), out("FLOAT16"), says="like self")
binary("SiluBackward", aten.silu_backward, broadcasts=False, special=False, tolerance=LOOSE)
case("SiluBackward", aten.silu_backward, rand(2, 3), rand(3, dtype="BF16"), soc=P950, tolerance=LOOSE, skip="types")
refusal("SiluBackward", rand(2, 3), rand(3), says="gradOutput")
refusal("SiluBackward", rand(2), rand(2, dtype="BF16"), says="like self")
refusal("SiluBackward", rand(2), rand(2, dtype="BF16"), of="FLOAT16", soc=P950, says="gradInput")
unary("Hardsigmoid", lambda x: functional.hardsigmoid(x.double()))
case("Hardsigmoid", lambda x: functional.hardsigmoid(x.double()).long(), given([-4, 2, 3]), of="INT32", skip="types")
refusal("Hardsigmoid", rand(2), out("FLOAT16"), says="like self")
refusal("Hardsigmoid", rand(1, 1, 1, 2), out(format="NCHW"), says="format")
unary("Hardswish", functional.hardswish)


def gelu(x: torch.Tensor, approximate: int = 1) -> torch.Tensor:
    return functional.gelu(x, approximate="tanh" if approximate == 1 else "none")


unary("Gelu", gelu, special=False, tolerance=LOOSE)
refusal("Gelu", rand(2), out("FLOAT16"), says="like self")
refusal("Gelu", rand(16, 16, format="FRACTAL_NZ"), says="private")
for approximate in (0, 1):
    unary("GeluV2", gelu, approximate, special=False, tolerance=LOOSE)
case("GeluV2", gelu, rand(4), 2, warns="undocumented", tolerance=LOOSE)
binary("GeluBackward", lambda dy, x: aten.gelu_backward(dy, x, approximate="tanh"), special=False, tolerance=LOOSE)
case("GeluBackward", lambda dy, x: dy * (x > 0), given([2, 2]), given([2.0**100, -(2.0**100)]), skip="types")


def swiglu(x: torch.Tensor, dim: int) -> torch.Tensor:
    gate, value = x.chunk(2, dim)
    return functional.silu(gate) * value


def geglu(x: torch.Tensor, dim: int, approximate: int, is_left: bool = False) -> list[torch.Tensor]:
    value, gate = x.chunk(2, dim)[:: -1 if is_left else 1]
    return [gelu(gate, approximate) * value, gelu(gate, approximate)]


case("SwiGlu", swiglu, rand(2, 6), -1)
case("SwiGlu", swiglu, rand(2, 4, 2), 1)
case("SwiGlu", swiglu, rand(0, 2), 1)
case("SwiGlu", swiglu, rand(1, 64), 1, soc=P310P)
refusal("SwiGlu", rand(2, 4), 2, rand(2, 2), says="dim")
refusal("SwiGlu", rand(2, 3), 1, rand(2, 1), status=561002, says="even")
refusal("SwiGlu", rand(2, 4), 1, rand(2, 1), says="it must be [2, 2]")
refusal("SwiGlu", rand(2, 4), 1, out("FLOAT16", [2, 2]), says="like x")
refusal("SwiGlu", rand(2, 4), 1, rand(2, 2), soc=P310P, status=561002, says="multiple of 64")
refusal("SwiGlu", rand(2, 4), 1, rand(2, 2), soc=P310B)
case("GeGlu", geglu, rand(2, 6), -1, 1, tolerance=LOOSE)
case("GeGluV3", geglu, rand(2, 6), -1, 1, True, tolerance=LOOSE)
case("GeGluV3", geglu, rand(2, 4, 2), 1, 0, False, tolerance=LOOSE)
case("GeGluV3", geglu, rand(0, 2), 1, 0, False)
for name, rest in {"GeGlu": [], "GeGluV3": [True]}.items():
    refusal(name, rand(4), 0, 2, *rest, rand(2), rand(2), says="approximate")
    refusal(name, rand(4), 1, 0, *rest, rand(2), rand(2), says="dim")
    refusal(name, rand(5), 0, 0, *rest, rand(2), rand(2), says="even")
    refusal(name, rand(4), 0, 0, *rest, rand(2), rand(4), says="outGelu")
    refusal(name, rand(4), 0, 0, *rest, rand(2), out("FLOAT16", [2]), says="like self")
    refusal(name, rand(4), 0, 0, *rest, rand(2), rand(2), soc=P310B, status=561103)
