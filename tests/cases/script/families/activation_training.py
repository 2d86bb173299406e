"""The rarer activations, and the gradients of the activations."""

from collections.abc import Callable
from typing import Any

import torch
from torch.nn import functional

from kit import P310P, P910, P950, binary, case, given, out, rand, refusal, unary

aten = torch.ops.aten
CLOSE = {"atol": 1e-6}
UNPLANNABLE, UNTILED = 561103, 561002


def gradients(function: Callable[..., Any], gradient: torch.Tensor, *inputs: torch.Tensor) -> Any:
    inputs = tuple(one.double().clone().requires_grad_() for one in inputs)
    result = function(*inputs)
    return torch.autograd.grad(result, inputs, gradient.double().expand(result.shape))


def derived(function: Callable[..., Any]) -> Callable[..., Any]:
    """The formula of a backward operator, from that of its forward one."""

    def backward(gradient: torch.Tensor, x: torch.Tensor, *rest: Any) -> Any:
        gradient, x = torch.broadcast_tensors(gradient, x)
        return gradients(lambda x: function(x, *rest), gradient, x)[0]

    return backward


def swish(x: torch.Tensor, beta: float | None = 1.702) -> torch.Tensor:
    return x * torch.sigmoid((1 if beta is None else beta) * x)


unary("Hardtanh", torch.clamp, 0, 2)
unary("Hardtanh", torch.clamp, -1, 2, skip="types")
# As a UINT8, the lower bound is 255.
case("Hardtanh", lambda x, *_: x.clamp(255, 2), given([0, 1], "UINT8"), -1, 2, skip="types")
case("Hardtanh", torch.clamp, rand(6), -0.5, 1.5)
refusal("Hardtanh", rand(2), 2.0, 1.0, says="clipValueMax")
refusal("Hardtanh", rand(2), True, 1, says="clipValueMin")
binary("HardtanhBackward", aten.hardtanh_backward, -1, 2, broadcasts=False, special=False, misshapen=UNPLANNABLE)
refusal("HardtanhBackward", rand(2), rand(2), 0, 1, out("FLOAT16"), status=UNPLANNABLE, says="out")

unary("Celu", functional.celu, 1.5)
case("Celu", functional.celu, rand(4), -2.0)
refusal("Celu", rand(2), 0.0, says="alpha")
unary("Selu", functional.selu, skip="types")
case("Selu", functional.selu, given([-0.5, 0.25, 3]), tolerance=CLOSE, skip="types")
for whole in ("INT32", "INT8"):
    case("Selu", lambda x: functional.selu(x.double()).long(), given([-3, 0, 2, 40], whole), skip="types")
for half in ("FLOAT16", "BF16"):
    case("Selu", functional.selu, rand(5, dtype=half))
ALPHA, SCALE = 1.6732632423543772, 1.0507009873554805


def selu_backward(gradient: torch.Tensor, result: torch.Tensor) -> torch.Tensor:
    exact = aten.elu_backward(gradient.double(), ALPHA, SCALE, 1, True, result.double())
    return exact if gradient.is_floating_point() else exact.round().long()


case("SeluBackward", selu_backward, rand(2, 3), rand(2, 3, low=-1.5))
case("SeluBackward", selu_backward, given([3, 30, -2], "INT32"), given([-1, 2, 0], "INT32"), skip="types")
refusal("SeluBackward", rand(2), rand(3), says="result")
for is_result in (False, True):
    case("EluBackward", aten.elu_backward, rand(2, 3), 1.5, 2.0, 0.5, is_result, rand(2, 3, low=-2))
refusal("EluBackward", rand(2), -1.0, 1.0, 1.0, True, rand(2), says="alpha")
refusal("EluBackward", rand(2), 1.0, 1j, 1.0, False, rand(2), says="scale")

binary("LeakyReluBackward", aten.leaky_relu_backward, 0.25, False)
refusal("LeakyReluBackward", rand(2), rand(2), -0.5, True, says="negativeSlope")


def prelu(x: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    return functional.prelu(x, weight.flatten())


def prelu_backward(gradient: torch.Tensor, x: torch.Tensor, weight: torch.Tensor) -> Any:
    by_x, by_weight = gradients(prelu, gradient, x, weight)
    return by_x, by_weight if weight.numel() == 1 else by_weight.flatten()


for shape, weights in [
    ((2, 3, 2), (3,)),
    ((2, 3), (1, 1)),
    ((4,), (1,)),
    ((), ()),
    ((2, 4), (2, 2)),
    ((1, 2, 3), (1, 2, 1)),
]:
    case("Prelu", prelu, rand(*shape), rand(*weights))
    case("PreluBackward", prelu_backward, rand(*shape), rand(*shape), rand(*weights))
case("Prelu", prelu, rand(0, 3), rand(3))
case("PreluBackward", prelu_backward, rand(3), rand(2, 3), rand(3))
refusal("Prelu", rand(2, 3), rand(2), says="weight has 2 elements")
refusal("PreluBackward", rand(2, 3), rand(2, 3), rand(3), rand(2, 3), rand(1, 3), says="gradWeight")


def rrelu(x: torch.Tensor, noise: torch.Tensor, lower: float, upper: float, training: bool, *_: Any) -> Any:
    slope, noise = (lower + upper) / 2, noise.clone()
    if training:
        noise.view(-1)[: x.numel()] = torch.where(x < 0, slope, 1).flatten()
    return noise, functional.leaky_relu(x, slope)


case("RReluWithNoise", rrelu, rand(2, 3), rand(2, 3), 0.25, 0.25, True, 1, 0)
case("RReluWithNoise", rrelu, rand(2, 2), rand(6), 0.25, 0.25, True, 1, 0)
case("RReluWithNoise", rrelu, rand(2, 3), rand(1), 0.25, 0.75, False, 1, 0)
# Each draw lies within half the width of the range from its middle.
case("RReluWithNoise", rrelu, given([-1] * 12), rand(12), 0.25, 0.5, True, 7, 4, tolerance={"atol": 0.125})
refusal("RReluWithNoise", rand(3), rand(2), 0.25, 0.5, True, 1, 0, says="noise")
refusal("RReluWithNoise", rand(3), rand(3), 0, 0.5, True, 1, 0, says="lower")

unary("Hardshrink", functional.hardshrink, 1.0)
case("Hardshrink", lambda x, _: x, rand(4), -1.0)
unary("Softshrink", functional.softshrink, 1.0)
case("Softshrink", lambda x, width: functional.softshrink(x.nan_to_num(), width), given([torch.nan, 2]), 1.0, soc=P950)
refusal("Softshrink", rand(2), -1.0, says="lambd")
for name, shrunk in [
    ("HardshrinkBackward", aten.hardshrink_backward),
    ("SoftshrinkBackward", aten.softshrink_backward),
]:
    # The card passes the gradient on where `self` is NaN.
    binary(name, lambda dy, x, width, shrunk=shrunk: torch.where(x.isnan(), dy, shrunk(dy, x, width)), 1.0)
refusal("SoftshrinkBackward", rand(2), rand(2), -1.0, says="lambda")
refusal("SoftshrinkBackward", rand(2), rand(2), 1.0, out("FLOAT16"), status=UNPLANNABLE, says="gradInput")

binary("AddRelu", lambda a, b, alpha: (a + alpha * b).relu(), 2)
case(
    "AddRelu",
    lambda a, b, _: (a + b).to(torch.int8).relu(),
    given([100, 1], "INT8"),
    given([100, 2], "INT8"),
    1,
    skip="types",
)
refusal("AddRelu", rand(2), rand(2), 0.5, of="INT32", says="alpha")

for beta in (None, 0.5):
    unary("Swish", swish, beta, special=False)
    binary("SwishBackward", derived(swish), beta, broadcasts=False, special=False, tolerance=CLOSE)
unary("FastGelu", swish, special=False)
binary("FastGeluBackward", derived(swish), broadcasts=False, special=False, tolerance=CLOSE)
refusal("FastGelu", rand(2), soc=P910)
unary("Mish", functional.mish)
binary("MishBackward", derived(functional.mish), special=False, tolerance=CLOSE)
binary("SoftplusBackward", derived(functional.softplus), 2.0, 3.0, broadcasts=False, special=False, tolerance=CLOSE)
unary("LogSigmoid", functional.logsigmoid)
case("LogSigmoid", functional.logsigmoid, given([-200, 200]))
case("LogSigmoidForward", lambda x: (functional.logsigmoid(x), None), rand(2, 3), buffer=out(shape=[0]))
case("LogSigmoidForward", lambda x: (functional.logsigmoid(x), None), rand(2), buffer=None)
refusal("LogSigmoidForward", rand(2), rand(3), says="out")
for buffer in (rand(0), rand(2, 3)):
    case("LogSigmoidBackward", lambda dy, x, _: derived(functional.logsigmoid)(dy, x), rand(2, 3), rand(2, 3), buffer)
refusal("LogSigmoidBackward", rand(2), rand(3), rand(0), says="gradOutput")

EDGES = given([-4, -3, 0, 3, 4])
binary("HardsigmoidBackward", lambda dy, x: dy / 6 * (x.abs() < 3), broadcasts=False, special=False)
case("HardsigmoidBackward", aten.hardsigmoid_backward, rand(5), EDGES)
for name, slopes in [("HardswishBackward", [0, -0.5, 0.5, 1.5, 1]), ("HardswishBackwardV2", [0, 0, 0.5, 1, 1])]:
    case(name, aten.hardswish_backward, rand(2, 3), rand(2, 3, low=-2.5, high=2.5))
    case(name, lambda dy, _, slopes=slopes: dy * torch.tensor(slopes), rand(5), EDGES)
    refusal(name, rand(2), rand(2, dtype="FLOAT16"), says="gradOutput")


def gelu(x: torch.Tensor, approximate: Any) -> torch.Tensor:
    return functional.gelu(x, approximate="tanh" if approximate in ("tanh", 1) else "none")


for approximate in ("none", "tanh"):
    binary("GeluBackwardV2", derived(gelu), approximate, special=False, tolerance={"atol": 4e-6})
refusal("GeluBackwardV2", rand(2), rand(2), "erf", says="approximate")
for approximate in (None, "none", "tanh"):
    case("GeluMul", lambda x, how: gelu(x[:, :3], how) * x[:, 3:], rand(2, 6), approximate, tolerance=CLOSE)
for shape, approximate in [((4,), "none"), ((2, 3), "none"), ((1, 1026), "none"), ((2, 2), "erf")]:
    refusal("GeluMul", rand(*shape), approximate, status=UNTILED)
refusal("GeluMul", rand(2, 2), None, rand(2, 1), soc=P310P)


def swiglu(x: torch.Tensor, dim: int) -> torch.Tensor:
    gate, value = x.chunk(2, dim)
    return functional.silu(gate) * value


def geglu_backward(gradient: Any, x: Any, activated: Any, dim: int, approximate: int, is_left: bool = False) -> Any:
    value, gate = x.chunk(2, dim)[:: -1 if is_left else 1]
    halves = [gradient * activated, derived(gelu)(gradient * value, gate, approximate)]
    return torch.cat(halves[:: -1 if is_left else 1], dim)


for shape, half, dim in [((2, 6), (2, 3), -1), ((4, 2), (2, 2), 0)]:
    case("Glu", functional.glu, rand(*shape), dim)
    for name, forward in [("GluBackward", functional.glu), ("SwiGluGrad", swiglu)]:
        backward = lambda dy, x, dim, forward=forward: gradients(lambda x: forward(x, dim), dy, x)[0]
        case(name, backward, rand(*half), rand(*shape), dim, tolerance=CLOSE)
    inputs = rand(*half), rand(*shape), rand(*half), dim, -dim
    case("GeGluBackward", geglu_backward, *inputs, tolerance=CLOSE)
    case("GeGluV3Backward", geglu_backward, *inputs, dim == 0, tolerance=CLOSE)
case(
    "SwiGluGrad",
    lambda dy, x, dim: gradients(lambda x: swiglu(x, dim), dy, x)[0],
    rand(32),
    rand(64),
    0,
    soc=P310P,
    tolerance=CLOSE,
)
case("Glu", functional.glu, rand(0, 2), 1)
refusal("Glu", rand(2, 3), 1, says="even")
refusal("Glu", rand(), 0, says="dimensions")
refusal("GluBackward", rand(2, 2), rand(2, 2), 1, says="gradOut")
refusal("SwiGluGrad", rand(2, 2), rand(2, 2), 1, status=UNTILED, says="yGrad")
refusal("GeGluBackward", rand(1), rand(2), rand(1), 0, 2, rand(2), says="approximate")
refusal("GeGluV3Backward", rand(2), rand(2), rand(2), 0, 1, True, says="gradOutput")
