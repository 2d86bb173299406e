"""Pooling of volumes, adaptive maxima, unpooling, and the gradients of means."""

from collections.abc import Callable
from typing import Any

import torch
from torch.nn import functional

from kit import P310P, P910, P950, case, given, ints, out, rand, refusal

UNPLANNABLE = 561103

aten = torch.ops.aten
VOLUME, IMAGE = rand(1, 1, 3, 3, 4), rand(1, 1, 4, 5, format="NCHW")
NCHW, NCDHW, INT32 = out(format="NCHW"), out(format="NCDHW"), out("INT32")


def gradient_of(pool: Callable[..., torch.Tensor]) -> Callable[..., torch.Tensor]:
    return lambda dy, x, *rest: torch.autograd.grad(pool(x.requires_grad_(), *rest), x, dy)[0]


def average(x: torch.Tensor, *rest: Any) -> torch.Tensor:
    """Only the mean of images has a `cubeMathType`."""
    kernel, stride, padding, ceil, counts_padding, divisor, *math_type = rest
    pool = functional.avg_pool2d if math_type else functional.avg_pool3d
    return pool(x, kernel, stride or [], padding, ceil, counts_padding, divisor or None)


def pooled(pool: Callable[..., torch.Tensor], x: Any, *rest: Any) -> Any:
    return rand(*pool(torch.zeros(x.shape), *rest).shape, **x.layout)


for x, *rest in [
    (VOLUME, [2], [], [0], False, True, 0),
    (VOLUME, [3, 2, 2], [2, 1, 3], [1, 1, 0], True, False, 0),
    (VOLUME, [3], [2], [1], True, True, 0),
    (rand(2, 2, 2, 3), [2], [1], [0], False, True, -5),
]:
    case("AvgPool3d", average, x, *rest)
    case("AvgPool3dBackward", gradient_of(average), pooled(average, x, *rest), x, *rest)
case("AvgPool3d", average, rand(0, 1, 2, 2, 2), [2], [], [0], False, True, 0)
for kernel, stride, padding, says in [
    ([2, 2], [], [0], "kernelSize has 2"),
    ([1], [0], [0], "stride[0]"),
    ([1], [], [1], "at most the kernel"),
    ([2], [], [0], "has shape"),
]:
    refusal("AvgPool3d", VOLUME, kernel, stride, padding, False, True, 0, says=says)
    refusal("AvgPool3dBackward", VOLUME, VOLUME, kernel, stride, padding, False, True, 0, says=says)
refusal("AvgPool3d", VOLUME, [4], [], [1], False, True, 0, says="without padding")
refusal("AvgPool3dBackward", VOLUME, VOLUME, [1], [], [0], False, True, 0, soc=P910)

for soc, *rest in [
    (None, [2], None, [0], False, True, 0, 0),
    (None, [3, 2], [2, 1], [1, 1], False, False, 0, 3),
    (None, [3], [2], [1, 0], True, True, 0, 1),
    (P950, [2], [3], [1], True, True, -3, 2),
]:
    case(
        "AvgPool2dBackward", gradient_of(average), pooled(average, IMAGE, *rest), IMAGE, *rest, gradInput=NCHW, soc=soc
    )
WHOLE_KERNELS = gradient_of(lambda x, *_: functional.avg_pool2d(x, 2, ceil_mode=True, divisor_override=4))
HALVED = rand(1, 1, 2, 3, format="NCHW")
case(
    "AvgPool2dBackward",
    WHOLE_KERNELS,
    HALVED,
    IMAGE,
    [2],
    [],
    [0],
    True,
    True,
    0,
    0,
    gradInput=NCHW,
    soc=P910,
    of="FLOAT16",
)
CLOSE = given([[[[1.0002]]]], format="NCHW")
case(
    "AvgPool2dBackward",
    lambda dy, *_: dy.half(),
    CLOSE,
    CLOSE,
    [1],
    [],
    [0],
    False,
    True,
    0,
    2,
    gradInput=NCHW,
    ulps=0,
    skip="types",
)
refusal("AvgPool2dBackward", IMAGE, IMAGE, [1], [], [0], False, True, 0, 4, says="cubeMathType")
refusal("AvgPool2dBackward", IMAGE, IMAGE, [2], [], [0], False, True, 0, 0, says="gradOutput has shape")
refusal("AvgPool2dBackward", IMAGE, IMAGE, [1], [], [0], False, True, 256, 0, soc=P310P, says="divisorOverride")
refusal("AvgPool2dBackward", rand(1, 2, 2), IMAGE, [1], [], [0], False, True, 0, 0, says="format")

for x, size in [(VOLUME, [2, 2, 3]), (rand(2, 1, 2, 3), [2, 3, 2]), (VOLUME, [1, 1, 1])]:
    case("AdaptiveAvgPool3d", functional.adaptive_avg_pool3d, x, size)
    case("AdaptiveAvgPool3dBackward", aten._adaptive_avg_pool3d_backward, rand(*x.shape[:-3], *size), x)
refusal("AdaptiveAvgPool3d", VOLUME, [1, 1], says="outputSize has 2")
refusal("AdaptiveAvgPool3d", VOLUME, [1, 1, 1], says="out has shape")
refusal("AdaptiveAvgPool3d", rand(0, 1, 1, 1, 1), [1, 1, 1], says="may be 0")
refusal("AdaptiveAvgPool3dBackward", VOLUME, VOLUME, soc=P910, says="must be 1")
refusal("AdaptiveAvgPool3dBackward", VOLUME, VOLUME, of="DOUBLE")
refusal("AdaptiveAvgPool3dBackward", rand(2, 1, 1, 1, 1), VOLUME, VOLUME, says="gradOutput has shape")


def channels_last(pool: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, *rest: [result.movedim(1, -1) for result in pool(x.movedim(-1, 1), *rest)]


def of_cubes(x: torch.Tensor, size: list[int]) -> Any:
    return aten.adaptive_max_pool3d(x, size * 3)


POSITIONS = out("INT64", format="NCHW")
case("AdaptiveMaxPool2d", aten.adaptive_max_pool2d, IMAGE, [3, 2], outputOut=NCHW, indicesOut=POSITIONS, ulps=0)
case("AdaptiveMaxPool2d", aten.adaptive_max_pool2d, given([[[1, torch.nan, 2, 2]]]), [2, 2], ulps=0)
case(
    "AdaptiveMaxPool2d",
    channels_last(aten.adaptive_max_pool2d),
    rand(1, 3, 3, 2, format="NHWC"),
    [2, 1],
    outputOut=out(format="NHWC"),
    indicesOut=out("INT64", format="NHWC"),
    ulps=0,
    soc=P910,
)
refusal("AdaptiveMaxPool2d", IMAGE, [4, 5], says="indicesOut is of type")
refusal("AdaptiveMaxPool2d", IMAGE, [0, 5], indicesOut=out("INT64"), says="outputSize[0]")
refusal("AdaptiveMaxPool2d", IMAGE, [2, 2], indicesOut=out("INT64"), status=UNPLANNABLE, says="must have 4")
LABELLED = rand(1, 1, 3, 3, 4, format="NCDHW")
case(
    "AdaptiveMaxPool3d",
    aten.adaptive_max_pool3d,
    LABELLED,
    [2, 1, 3],
    outputOut=NCDHW,
    indicesOut=out("INT32", format="NCDHW"),
    ulps=0,
)
case("AdaptiveMaxPool3d", of_cubes, rand(1, 3, 2, 3), [2], ulps=0, soc=P950)
refusal("AdaptiveMaxPool3d", VOLUME, [3, 3, 4], indicesOut=INT32, says="format")
refusal("AdaptiveMaxPool3d", LABELLED, [3, 3, 4], indicesOut=out("INT64"), says="indicesOut is of type")
refusal("AdaptiveMaxPool3d", LABELLED, [3], indicesOut=INT32, says="outputSize has 1")
for count, backward in [(2, aten.adaptive_max_pool2d_backward), (3, aten.adaptive_max_pool3d_backward)]:
    name, leading = f"AdaptiveMaxPool{count}dBackward", [2] + [1] * (count - 2)
    dy, x, indices = rand(*leading, 2, 2), rand(*leading, 3, 3), ints(*leading, 2, 2, below=5, dtype="INT32")
    case(name, backward, dy, x, indices)
    refusal(name, dy, x, indices, says="gradInput has shape")
    refusal(name, x, x, indices, says="indices has shape")
    refusal(name, dy, x, indices, x, soc=P910)


def maximum(x: torch.Tensor, *rest: Any) -> Any:
    return aten.max_pool3d_with_indices(x, *rest)


def maximum_backward(dy: torch.Tensor, x: torch.Tensor, indices: torch.Tensor, *rest: Any) -> torch.Tensor:
    return aten.max_pool3d_with_indices_backward(dy, x, *rest, indices)


case("MaxPool3dWithArgmax", maximum, VOLUME, [2], [1, 2, 2], [0, 1, 0], [1], True, indices=INT32, ulps=0)
case(
    "MaxPool3dWithArgmax",
    maximum,
    given([[[[1, torch.nan, 2, 2]]]]),
    [1, 1, 2],
    [],
    [0],
    [1],
    False,
    indices=INT32,
    ulps=0,
)
case("MaxPool3dWithArgmax", maximum, VOLUME, [2], [1], [1, 0, 0], [2], False, ulps=0, soc=P950)
case(
    "MaxPool3dWithArgmax",
    channels_last(maximum),
    rand(1, 2, 2, 3, 2, format="NDHWC"),
    [2],
    [1],
    [0],
    [1],
    False,
    out=out(format="NDHWC"),
    indices=out("INT32", format="NDHWC"),
    ulps=0,
    soc=P950,
)
refusal("MaxPool3dWithArgmax", VOLUME, [1], [], [0], [2], False, indices=INT32, says="dilation[0]")
refusal("MaxPool3dWithArgmax", VOLUME, [2], [], [0], [1], False, indices=INT32, says="out has shape")
refusal("MaxPool3dWithArgmax", VOLUME, [1], [], [0], [1], False, indices=out("INT64"), says="indices is of type")
OVERLAPPING = given([[[[1, 1]]], [[[3, 5]]]], dtype="INT32")
case(
    "MaxPool3dWithArgmaxBackward",
    maximum_backward,
    rand(2, 1, 1, 2),
    rand(2, 1, 2, 3),
    OVERLAPPING,
    [1, 2, 2],
    [1],
    [0],
    [1],
    False,
)
for kernel, status, says in [([0], 161002, "kernelSize[0]"), ([1], UNPLANNABLE, "gradOutput has shape")]:
    refusal(
        "MaxPool3dWithArgmaxBackward",
        rand(2, 1, 1, 2),
        rand(2, 1, 2, 3),
        OVERLAPPING,
        kernel,
        [1],
        [0],
        [1],
        False,
        rand(2, 1, 2, 3),
        status=status,
        says=says,
    )


def unpooled(x: torch.Tensor, indices: torch.Tensor, size: list[int], *rest: Any) -> torch.Tensor:
    return (aten.max_unpool3d if rest else aten.max_unpool2d)(x.double(), indices, size, *rest).to(x.dtype)


for count, rest, dense in [(2, [], ()), (3, [[1, 1, 1], [0, 0, 0]], True)]:
    name, leading, size = f"MaxUnpool{count}d", [2] + [1] * (count - 1), [1, 2, 3][-count:]
    x, indices, dy = rand(*leading, 2), ints(*leading, 2, below=6), rand(2, *size)
    case(name, unpooled, x, indices, size, *rest, ulps=0, dense=dense and "outRef")
    case(f"{name}Backward", gradient_of(unpooled), dy, x, indices, size, *rest, ulps=0, dense=dense and "out")
    refusal(name, x, indices, [1] * count, *rest, says="must have room")
    refusal(
        name,
        x,
        indices,
        size,
        *rest,
        status=UNPLANNABLE if count == 2 else 161002,
        says="out has" if count == 2 else "outRef has",
    )
    refusal(name, x, indices, size, *rest, dy, of="BF16")
    refusal(f"{name}Backward", x, x, indices, size, *rest, says="gradOutput has shape")

case("GlobalAveragePool", lambda x: x.mean((2, 3), keepdim=True), rand(2, 2, 2, 3))
case("GlobalMaxPool", lambda x: x.amax((2, 3, 4), keepdim=True), rand(1, 2, 2, 1, 3), ulps=0)
for name in ("GlobalAveragePool", "GlobalMaxPool"):
    refusal(name, rand(1, 1, 1), says="dimensions")
    refusal(name, rand(1, 2, 2, 2), says="[1, 2, 1, 1]")
