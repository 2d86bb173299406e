"""Convolutions and their gradients."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch.nn.functional import conv2d, pad

from kit import P310B, P310P, P910, P950, Tensor, case, given, out, rand, refusal

FORMATS = {1: "ND", 3: "NCL", 4: "NCHW", 5: "NCDHW"}
UNPLANNABLE, NO_KERNEL = 561103, 361001
Shape = Sequence[int]
Optional = torch.Tensor | None


def whole(*shape: int, **more: Any) -> Tensor:
    """Small integers, whose sums every type holds, in the format of their rank."""
    values = torch.randint(-2, 3, shape, generator=torch.Generator().manual_seed(math.prod(shape))).double()
    return given(values, **({"format": FORMATS[len(shape)]} | more))


def convolve(
    x: torch.Tensor,
    weight: torch.Tensor,
    bias: Optional,
    stride: Shape,
    padding: Shape,
    dilation: Shape,
    transposed: bool,
    extra: Shape | None,
    groups: int,
    _math: int = 0,
) -> torch.Tensor:
    zeros, each = [0] * len(stride), len(padding) // len(stride)
    ends = [padding[axis * each + end] for axis in reversed(range(len(stride))) for end in (0, each - 1)]
    y = torch.convolution(
        x if transposed else pad(x, ends), weight, bias, stride, zeros, dilation, transposed, extra or zeros, groups
    )
    return pad(y, [-end for end in ends]) if transposed else y


def settings(rank: int, **changes: Any) -> dict[str, Any]:
    axes = rank - 2
    steps = {"stride": [1] * axes, "padding": [0] * axes, "dilation": [1] * axes, "outputPadding": [0] * axes}
    return steps | {"transposed": False, "groups": 1, "cubeMathType": 0} | changes


def forward(x: Shape, weight: Shape, bias: int | None = None, **changes: Any) -> None:
    arguments = {"bias": bias and whole(bias), "output": out(format=FORMATS[len(x)])} | changes
    case("Convolution", convolve, whole(*x), whole(*weight), **settings(len(x), **arguments))


def refuse(says: str, x: Shape = (1, 2, 3, 3), w: Shape = (2, 2, 1, 1), y: Shape | None = None, **changes: Any) -> None:
    tensors = {"input": whole(*x), "weight": whole(*w), "output": whole(*(y or x))}
    refusal("Convolution", says=says, **settings(len(x), **(tensors | changes)))


forward((2, 2, 5), (3, 2, 2), 3, stride=[2], padding=[1])
forward((1, 2, 4), (2, 1, 2), padding=[2, 0], dilation=[2], groups=2, outputPadding=None)
forward((2, 1, 3, 4), (2, 1, 2, 2), 2, stride=[1, 2], padding=[1, 0])
forward((1, 4, 3, 2), (2, 2, 2, 1), padding=[0, 1, 2, 0], dilation=[2, 1], groups=2)
forward((1, 2, 3, 2, 3), (1, 2, 2, 1, 2), 1, stride=[2, 1, 1], padding=[1, 0, 0], dilation=[1, 1, 2])
forward((2, 2, 3), (2, 1, 3), 2, transposed=True, stride=[2], padding=[1], outputPadding=[1], groups=2)
forward((1, 2, 2, 2), (2, 2, 2, 2), 2, transposed=True, padding=[1, 0, 0, 1], dilation=[3, 1], outputPadding=[2, 0])
forward((1, 1, 2, 1, 2), (1, 2, 2, 2, 1), transposed=True, stride=[2, 1, 3])
forward((1, 1, 64), (1, 1, 64), 1, stride=[64], warns="undocumented")
forward((0, 2, 3), (1, 2, 2))
forward((1, 1, 2, 2), (1, 1, 2, 1), soc=P310B)
forward((1, 1, 2, 2), (1, 1, 2, 1), soc=P310P, cubeMathType=1)
forward((1, 1, 2), (1, 1, 1), stride=[300], padding=[300], warns="undocumented")
case(
    "Convolution",
    lambda x, w, *rest: convolve(x.movedim(-1, 1), w.movedim(-1, 1), *rest).movedim(1, -1),
    whole(1, 1, 2, 3, 2, format="NDHWC"),
    whole(3, 1, 1, 2, 2, format="NDHWC"),
    **settings(5, output=out(format="NDHWC")),
)
# 1 + 2^-12 is a tie in HF32, and less than one in FLOAT16.
for math_type, rounded in [(0, 1 + 2**-12), (3, 1 + 2**-11), (2, 1.0)]:
    case(
        "Convolution",
        lambda *_, first=rounded: torch.tensor([[[3 * first + 1]]]),
        given([[[1 + 2**-12, 1]]], format="NCL"),
        given([[[3, 1]]], format="NCL"),
        **settings(3, cubeMathType=math_type, output=out(format="NCL"), ulps=0, skip="types"),
    )

refuse("outputPadding", transposed=True, outputPadding=None, status=161001)
refuse("bias is of type", bias=whole(2, dtype="INT32"))
refuse("input is of type", of="DOUBLE")
refuse("input is of type", of="BF16", soc=P310P)
refuse("dimensions", input=rand(2, 2))
refuse("weight has 3 dimensions", w=(2, 2, 1))
refuse("stride has 1", stride=[1])
refuse("dilation has 3", dilation=[1, 1, 1])
refuse("padding has 2", (1, 2, 3), (2, 2, 1), transposed=True, padding=[0, 0])
refuse("outputPadding has 1", transposed=True, outputPadding=[0])
refuse("output has the format", output=whole(1, 2, 3, 3, format="ND"))
refuse("weight has the format", weight=whole(2, 2, 1, 1, format="FRACTAL_Z"))
refuse("aclsim lacks", weight=whole(2, 2, 1, 1, format="FRACTAL_Z"), soc=P310P, of="FLOAT16")
refuse("bias has the format", bias=whole(2, format="NHWC"))
refuse("bias has shape", bias=whole(3))
refuse("stride[1]", stride=[1, 0])
refuse("dilation[0]", dilation=[-1, 1])
refuse("groups", groups=0)
refuse("at least 1", w=(2, 2, 0, 1))
refuse("must hold the kernel", w=(2, 2, 4, 1))
refuse("must hold the kernel", w=(2, 2, 3, 1), dilation=[2**63 - 1, 1])
refuse("channels", groups=2)
refuse("multiple of the 2 groups", w=(3, 1, 1, 1), y=(1, 3, 3, 3), groups=2)
refuse("they must be [1, 2, 3, 3]", y=(1, 2, 3, 2))
refuse("must be empty", (1, 0, 3, 3), (2, 0, 1, 1), (1, 2, 3, 3))
refuse("channels", w=(3, 2, 1, 1), transposed=True)
refuse("outputPadding[0]", transposed=True, outputPadding=[1, 0])
refuse("may not be empty", (1, 2, 0, 3), transposed=True, soc=P950)
refuse("at most 255", (1, 1, 1), (1, 1, 2), (1, 1, 257), transposed=True, dilation=[256])
refuse("cubeMathType", cubeMathType=5)
refuse("1 or 2", soc=P910)
refuse("does not support", transposed=True, soc=P310B)
refuse("weight is of type", input=whole(1, 2, 3, 3, dtype="HIFLOAT8"), soc=P950, status=UNPLANNABLE)
refuse("bias is given", transposed=True, bias=whole(2, dtype="FLOAT"), of="HIFLOAT8", soc=P950)
refuse("output is of type", transposed=True, output=whole(1, 2, 3, 3, dtype="FLOAT"), of="FLOAT16", status=NO_KERNEL)
refuse("padding[0]", y=(1, 2, 1, 3), padding=[-1, 0], status=NO_KERNEL)

DEPTHWISE: dict[str, Any] = {
    "kernelSize": [2, 1],
    "stride": [1, 2],
    "padding": [1, 0],
    "dilation": [1, 1],
    "cubeMathType": 0,
}
case(
    "ConvDepthwise2d",
    lambda x, w, _size, bias, stride, padding, dilation, _: conv2d(x, w, bias, stride, padding, dilation, x.shape[1]),
    whole(1, 2, 2, 3),
    whole(4, 1, 2, 1),
    bias=whole(4),
    out=out(format="NCHW"),
    **DEPTHWISE,
)
for words, change in [
    ("bias is of type", {"bias": whole(4, dtype="FLOAT16")}),
    ("weight is of type", {"weight": whole(4, 1, 2, 1, dtype="FLOAT16")}),
    ("format", {"self": whole(1, 2, 2, 3, format="ND")}),
    ("padding has 4", {"padding": [1, 1, 0, 0]}),
    ("weight has shape", {"weight": whole(4, 2, 2, 1)}),
    ("groups", {"self": whole(1, 3, 2, 3)}),
    ("kernelSize", {"kernelSize": [2, 2]}),
]:
    legal = {"self": whole(1, 2, 2, 3), "weight": whole(4, 1, 2, 1), "out": whole(1, 4, 3, 2)}
    refusal("ConvDepthwise2d", says=words, **(legal | DEPTHWISE | change))


def gradients(
    gradient: torch.Tensor,
    x: torch.Tensor,
    weight: torch.Tensor,
    _sizes: Shape | None,
    stride: Shape,
    padding: Shape,
    dilation: Shape,
    transposed: bool,
    extra: Shape,
    groups: int,
    _mask: Sequence[bool],
    _math: int,
) -> tuple[torch.Tensor, ...]:
    leaves = [one.clone().requires_grad_() for one in (x, weight, torch.zeros(gradient.shape[1]).double())]
    y = convolve(leaves[0], leaves[1], leaves[2], stride, padding, dilation, transposed, extra, groups)
    return torch.autograd.grad(y, leaves, gradient)


def backward(y: Shape, x: Shape, weight: Shape, mask: Sequence[bool] = (True, True, True), **changes: Any) -> None:
    wanted = zip(("gradInput", "gradWeight", "gradBias"), (len(x), len(x), 1), mask, strict=True)
    outputs = {name: out(format=FORMATS[rank]) if is_wanted else None for name, rank, is_wanted in wanted}
    arguments = settings(len(x), outputMask=list(mask), **outputs, **changes)
    case("ConvolutionBackward", gradients, whole(*y), whole(*x), whole(*weight), **arguments)


def refuse_backward(
    says: str, y: Shape = (1, 2, 3, 3), x: Shape = (1, 2, 3, 3), w: Shape = (2, 2, 1, 1), **changes: Any
) -> None:
    inputs = {"gradOutput": whole(*y), "input": whole(*x), "weight": whole(*w), "outputMask": [True] * 3}
    outputs = {"gradInput": whole(*x), "gradWeight": whole(*w), "gradBias": whole(y[1])}
    refusal("ConvolutionBackward", says=says, **settings(len(x), **(inputs | outputs | changes)))


backward((2, 3, 3), (2, 2, 5), (3, 2, 2), stride=[2], padding=[1])
backward((1, 2, 2, 4), (1, 4, 3, 2), (2, 2, 2, 1), padding=[0, 1, 2, 0], dilation=[2, 1], groups=2)
backward((1, 1, 2, 2, 1), (1, 2, 3, 2, 3), (1, 2, 2, 1, 2), stride=[2, 1, 1], padding=[1, 0, 0], dilation=[1, 1, 2])
backward((2, 2, 6), (2, 2, 3), (2, 1, 3), transposed=True, stride=[2], padding=[1], outputPadding=[1], groups=2)
backward((1, 1, 7, 2), (1, 2, 2, 2), (2, 1, 2, 1), transposed=True, dilation=[3, 1], outputPadding=[2, 0])
for only in range(3):
    backward((1, 2, 1, 2), (1, 1, 2, 2), (2, 1, 2, 1), [number == only for number in range(3)])
backward((0, 2, 2), (0, 1, 3), (2, 1, 2), biasSizes=[2])

CUBE = (1, 2, 1, 1, 1)
refuse_backward("outputMask", outputMask=[True], status=161001)
refuse_backward("gradWeight is null", gradWeight=None, status=161001)
refuse_backward("gradOutput is of type", of="INT32")
refuse_backward("gradInput is of type", gradInput=whole(1, 2, 3, 3, dtype="FLOAT16"), soc=P950)
refuse_backward("one must be null", of="HIFLOAT8", soc=P950)
refuse_backward("input has the format", input=whole(1, 2, 3, 3, format="ND"))
refuse_backward("gradBias has the format", gradBias=whole(2, format="NCHW"))
refuse_backward("stride[0]", stride=[0, 1])
refuse_backward("padding[1]", padding=[0, -1])
refuse_backward("unless transposed", outputPadding=[1, 0])
refuse_backward("below its stride", CUBE, CUBE, (2, 2, 1, 1, 1), transposed=True, outputPadding=[1, 0, 0])
refuse_backward("groups", groups=0)
refuse_backward("cubeMathType", cubeMathType=4)
refuse_backward("dimensions", w=(2, 2, 1))
refuse_backward("outputPadding has 3", outputPadding=[0, 0, 0])
refuse_backward("may not be empty", y=(0, 2, 3, 3))
refuse_backward("gradInput has shape", gradInput=whole(1, 2, 3, 2))
refuse_backward("gradBias has shape", gradBias=whole(3))
refuse_backward("gradOutput has 3 channels", y=(1, 3, 3, 3))
refuse_backward("input has 2 channels", groups=2)
refuse_backward("they must be", (1, 2, 1, 1, 2), CUBE, (2, 2, 1, 1, 1))
refuse_backward("they must be", y=(1, 2, 3, 2), status=UNPLANNABLE)
refuse_backward("does not support", CUBE, CUBE, (2, 2, 1, 1, 1), of="FLOAT16", soc=P310P)
refuse_backward("gradWeight is of type", CUBE, CUBE, (2, 1, 1, 1, 1), groups=2, cubeMathType=2)
refuse_backward("biasSizes", (0, 2, 3, 3), (0, 2, 3, 3))
refuse_backward("what is empty", (1, 2, 0, 3), (1, 2, 0, 3), biasSizes=[2])


def flat(*shape: int, **more: Any) -> Tensor:
    return whole(*shape, **({"format": "ND"} | more))


def time_first_gradients(gradient: torch.Tensor, *arguments: Any) -> tuple[torch.Tensor, ...]:
    x, weight, bias = (one.clone().requires_grad_() for one in arguments[:3])
    return torch.autograd.grad(torch.conv_tbc(x, weight, bias, arguments[3]), (x, weight, bias), gradient)


TIME_FIRST = (flat(3, 2, 2), flat(2, 2, 3), flat(3))
case("ConvTbc", lambda x, w, bias, ends, _: torch.conv_tbc(x, w, bias, ends), *TIME_FIRST, 1, 0)
case("ConvTbc", lambda _x, _w, bias, *_: bias.expand(2, 1, 3), flat(3, 1, 0), flat(2, 0, 3), flat(3), 0, 0)
refusal("ConvTbc", *TIME_FIRST, 1, flat(4, 2, 3, dtype="FLOAT16"), 0, says="output is of type")
refusal("ConvTbc", *TIME_FIRST, 1, flat(4, 2, 3, format="NCHW"), 0, says="format")
refusal("ConvTbc", *TIME_FIRST, 0, flat(4, 2, 3), 0, says="they must be")
refusal("ConvTbc", *TIME_FIRST[:2], flat(2), 1, flat(4, 2, 3), 0, says="bias")
refusal("ConvTbc", flat(1, 1, 1), flat(3, 1, 1), flat(1), 1, flat(1, 1, 1), 0, says="must hold the kernel")
case("ConvTbcBackward", time_first_gradients, flat(4, 2, 3), *TIME_FIRST, 1, 0)
refusal("ConvTbcBackward", flat(4, 2, 3), *TIME_FIRST, -1, 0, *TIME_FIRST, says="pad")
refusal("ConvTbcBackward", flat(4, 0, 3), *TIME_FIRST, 1, 0, *TIME_FIRST, says="elements")
refusal("ConvTbcBackward", flat(3, 2, 3), *TIME_FIRST, 1, 0, *TIME_FIRST, says="they must be")
refusal("ConvTbcBackward", flat(4, 2, 3), *TIME_FIRST, 1, 0, says="gradInput")
