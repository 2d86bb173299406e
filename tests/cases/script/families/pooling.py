"""Means and maxima over windows."""

from typing import Any

import torch
from torch.nn import functional

from kit import P310P, P910, P950, case, given, ints, out, rand, refusal

UNPLANNABLE = 561103

NCHW, NCL = out(format="NCHW"), out(format="NCL")
IMAGE = rand(1, 1, 4, 5, format="NCHW")


def average(x: torch.Tensor, *rest: Any) -> torch.Tensor:
    kernel, stride, padding, ceil, counts_padding, divisor, _ = rest
    return functional.avg_pool2d(x, kernel, stride, padding, ceil, counts_padding, divisor or None)


def average_of_whole_kernels(x: torch.Tensor, *_: object) -> torch.Tensor:
    return functional.avg_pool2d(x, 2, ceil_mode=True, divisor_override=4)


case("AvgPool2d", average, IMAGE, [2], [], [0], False, True, 0, 0, out=NCHW)
case("AvgPool2d", average, IMAGE, [3, 2], [2, 1], [1, 1], False, False, 0, 0, out=NCHW)
case("AvgPool2d", average, IMAGE, [3], [2], [1, 0], True, True, 0, 1, out=NCHW)
case("AvgPool2d", average, rand(2, 2, 3, format="NCL"), [2, 3], [1], [0], False, True, -5, 0, out=NCL)
case("AvgPool2d", average, IMAGE, [2], [3], [1], True, True, 0, 3, out=NCHW, soc=P950)
case("AvgPool2d", average_of_whole_kernels, IMAGE, [2], [], [0], True, True, 0, 0, out=NCHW, soc=P910, of="FLOAT16")
CLOSE = given([[[1.0002]]], format="NCL")
case("AvgPool2d", lambda x, *_: x.half(), CLOSE, [1], [], [0], False, True, 0, 2, out=NCL, ulps=0, skip="types")
for kernel, stride, padding, math_type, says in [
    ([], [], [0], 0, "kernelSize has 0"),
    ([0], [], [0], 0, "kernelSize[0]"),
    ([1], [0], [0], 0, "strides[0]"),
    ([1], [1, 1, 1], [0], 0, "strides has 3"),
    ([1], [], [], 0, "paddings has 0"),
    ([1], [], [-1], 0, "paddings[0]"),
    ([3], [], [2], 0, "at most the kernel"),
    ([6], [], [0], 0, "must hold a kernel"),
    ([2], [], [0], 0, "it must be [1, 1, 2, 2]"),
    ([1], [], [0], 5, "cubeMathType is 5"),
    ([1], [], [0], 1, "cubeMathType is 1"),
]:
    refusal("AvgPool2d", IMAGE, kernel, stride, padding, False, True, 0, math_type, says=says)
refusal("AvgPool2d", IMAGE, [1], [], [0], False, True, 0, 0, soc=P910, says="cubeMathType is 0")
refusal("AvgPool2d", rand(1, 1, 2, 2), [1], [], [0], False, True, 0, 0, says="format")
refusal("AvgPool2d", IMAGE, [1], [], [0], False, True, 0, 0, of="DOUBLE")


def maximum(x: torch.Tensor, *rest: Any) -> torch.Tensor:
    kernel, stride, _, pads, _, ceil = rest
    top, left, bottom, right = ((pads or [0]) * 4)[:4]
    padded = functional.pad(x, [left, right, top, bottom], value=-torch.inf)
    return functional.max_pool2d(padded, kernel, stride or 1, ceil_mode=bool(ceil))


case("MaxPool", maximum, rand(1, 1, 4, 5), [2], [], 0, [], [], 0, ulps=0)
case("MaxPool", maximum, rand(2, 3, 4), [2, 3], [2], 0, [1, 0, 0, 1], [1, 1], 1, ulps=0)
case("MaxPool", maximum, given([[[1, torch.nan, 2, 3]]]), [1, 2], [1], 0, [0], [1], 0, ulps=0)
case("MaxPool", maximum, given([[[1, 5], [7, 2]]]), [2], [1], 0, [1, 0], [], 0, ulps=0, soc=P950)
for kernel, stride, automatic, pads, dilations, says in [
    ([], [], 0, [], [], "kernelShape has 0"),
    ([0], [], 0, [], [], "kernelShape[0]"),
    ([1], [0], 0, [], [], "strides[0]"),
    ([1], [], 1, [], [], "autoPad"),
    ([1], [], 0, [0, 0, 0], [], "pads has 3"),
    ([1], [], 0, [1], [], "at most the kernel"),
    ([1], [], 0, [], [1, 2], "dilations[1]"),
    ([2], [], 0, [], [], "it must be [1, 1, 3, 4]"),
]:
    refusal("MaxPool", IMAGE, kernel, stride, automatic, pads, dilations, 0, says=says)
refusal("MaxPool", rand(2, 2), [1], [], 0, [], [], 0, says="dimensions")
refusal("MaxPool", rand(0, 2, 2), [1], [], 0, [], [], 0, says="may be 0")
refusal("MaxPool", IMAGE, [1], [], 0, [], [], 0, soc=P910)


def with_indices(x: torch.Tensor, *rest: Any) -> Any:
    return torch.ops.aten.max_pool2d_with_indices(x, *rest)


def with_indices_channels_last(x: torch.Tensor, *rest: Any) -> list[torch.Tensor]:
    return [result.movedim(-3, -1) for result in with_indices(x.movedim(-1, -3), *rest)]


def as_mask(positions: torch.Tensor, shape: list[int]) -> torch.Tensor:
    """As A2 has it: the positions as INT32, and then bytes that it leaves alone."""
    used = positions.flatten().to(torch.int32).view(torch.int8)
    return functional.pad(used, [0, torch.Size(shape).numel() - len(used)]).reshape(shape).long()


def with_mask(x: torch.Tensor, *rest: Any) -> tuple[torch.Tensor, ...]:
    maxima, positions = with_indices(x, *rest)
    return maxima, as_mask(positions, MASK_SHAPE)


def gradient(dy: torch.Tensor, x: torch.Tensor, indices: torch.Tensor, *rest: Any) -> Any:
    return torch.ops.aten.max_pool2d_with_indices_backward(dy, x, *rest, indices)


def gradient_from_input(dy: torch.Tensor, x: torch.Tensor, _mask: torch.Tensor, *rest: Any) -> Any:
    return gradient(dy, x, with_indices(x, *rest)[1], *rest)


POSITIONS, MASK_SHAPE = out("INT32"), [2, 2, 64]
PLANES = torch.tensor([[[1, 5, 2], [4, 4, 6]], [[3, 0, 7], [2, 9, 8]]], dtype=torch.float64)
PAIRS = ([1, 2], [1], [0], [1], False)
FOUND = with_indices(PLANES, *PAIRS)[1]
NAME = "MaxPool2dWithIndices"
case(NAME, with_indices, rand(1, 1, 4, 5), [3], [2], [1], [1], True, indices=POSITIONS, ulps=0)
case(NAME, with_indices, given(PLANES), *PAIRS, indices=out("INT64"), ulps=0)
case(NAME, with_indices, rand(1, 5, 5), [2, 3], [], [1], [3, 2], False, indices=POSITIONS, ulps=0, soc=P950)
case(
    NAME,
    with_indices_channels_last,
    *(rand(1, 2, 4, 2, format="NHWC"), [2], [], [0], [1], False),
    out=out(format="NHWC"),
    indices=out("INT32", format="NHWC"),
    ulps=0,
    soc=P950,
)
case(f"{NAME}Backward", gradient, rand(2, 2, 2), given(PLANES), given(FOUND, "INT32"), *PAIRS)
case(f"{NAME}Backward", gradient, rand(2, 2, 2), given(PLANES), given(FOUND, "INT64"), *PAIRS, soc=P950)
USED = torch.arange(256).reshape(MASK_SHAPE) < 4 * FOUND.numel()
MASK, SINGLE = given(as_mask(FOUND, MASK_SHAPE), "INT8"), ([1], [2], [0], [1], False)
WHOLE = {"dense": "indices", "skip": "threads"}
case("MaxPool2dWithMask", with_mask, given(PLANES), *PAIRS, indices=out("INT8", compared=USED), ulps=0, **WHOLE)
case(
    "MaxPool2dWithMask",
    lambda x, *rest: (with_indices(x, *rest)[0], None),
    *(rand(1, 3, 3), *SINGLE),
    indices=out("INT8", [1, 1, 64]),
    ulps=0,
    dense="indices",
)
case("MaxPool2dWithMaskBackward", gradient_from_input, rand(2, 2, 2), given(PLANES), MASK, *PAIRS, **WHOLE)
FULL = given([[[-1] * 64]], "INT8")
case("MaxPool2dWithMaskBackward", gradient_from_input, rand(1, 2, 2), rand(1, 3, 3), FULL, *SINGLE, dense="indices")
SMALL, NUMBERS = rand(2, 2, 2), ints(2, 2, 2, below=6, dtype="INT32")
for arrays, says in [
    (([0], [1], [0], [1]), "kernelSize[0]"),
    (([1, 2], [1, 1, 1], [0], [1]), "stride has 3"),
    (([1, 2], [1], [], [1]), "padding has 0"),
    (([1, 2], [1], [1], [1]), "at most the kernel"),
    (([1, 2], [1], [0], [2]), "dilation[0]"),
    (([1, 3], [1], [0], [1]), "it must be [2, 2, 1]"),
]:
    for name, indices in [(NAME, NUMBERS), ("MaxPool2dWithMask", MASK)]:
        refusal(name, given(PLANES), *arrays, False, SMALL, indices, says=says)
        refusal(f"{name}Backward", SMALL, given(PLANES), indices, *arrays, False, given(PLANES), says=says)
refusal(NAME, given(PLANES), *PAIRS, SMALL, NUMBERS, soc=P310P, says="does not support")
refusal(NAME, given(PLANES), *PAIRS, SMALL, MASK, says="indices is of type")
refusal(NAME, given(PLANES), *PAIRS, SMALL, ints(8, below=6), says="indices has shape")
refusal(f"{NAME}Backward", SMALL, given(PLANES), NUMBERS, *PAIRS, given(PLANES), of="FLOAT16")
refusal(f"{NAME}Backward", SMALL, given(PLANES), NUMBERS, *PAIRS, says="gradInput has shape")
refusal(f"{NAME}Backward", SMALL, given(PLANES), MASK, *PAIRS, given(PLANES), status=UNPLANNABLE)
refusal("MaxPool2dWithMask", given(PLANES), *PAIRS, SMALL, MASK, soc=P950, says="does not support")
refusal("MaxPool2dWithMask", given(PLANES), *PAIRS, SMALL, FULL, says="it must be [2, 2, 64]")
refusal("MaxPool2dWithMaskBackward", SMALL, given(PLANES), MASK, [], *PAIRS[1:], given(PLANES), status=161001)
TINY = ints(2, 2, 2, below=1, dtype="INT8")
refusal("MaxPool2dWithMaskBackward", SMALL, given(PLANES), TINY, *PAIRS, given(PLANES), says="indices has shape")

NAME = "AdaptiveAvgPool2d"
case(NAME, functional.adaptive_avg_pool2d, IMAGE, [3, 2], out=NCHW)
case(NAME, functional.adaptive_avg_pool2d, rand(2, 2, 3, format="NCL"), [1, 1], out=NCL)
case(NAME, functional.adaptive_avg_pool2d, rand(1, 1, 2, format="NCL"), [2, 5], out=NCL)
refusal(NAME, rand(1, 2, 2), [2, 2], says="format")
refusal(NAME, IMAGE, [4], says="outputSize has 1")
refusal(NAME, IMAGE, [0, 5], says="outputSize[0]")
refusal(NAME, IMAGE, [1, 1], says="it must be [1, 1, 1, 1]")
refusal(NAME, IMAGE, [4, 5], of="DOUBLE")
refusal(NAME, rand(1, 0, 2, format="NCL"), [0, 2], soc=P950, says="may be 0")
spread = torch.ops.aten._adaptive_avg_pool2d_backward
case(f"{NAME}Backward", spread, rand(1, 1, 3, 2), rand(1, 1, 4, 5))
case(f"{NAME}Backward", spread, rand(2, 1, 1), rand(2, 2, 3))
refusal(f"{NAME}Backward", rand(2, 2), rand(2, 2), says="dimensions")
refusal(f"{NAME}Backward", rand(2, 1, 1), rand(1, 2, 2), says="gradOutput has shape")
refusal(f"{NAME}Backward", rand(1, 1, 1), rand(1, 1, 1, dtype="FLOAT16"), says="gradOutput is of type")
refusal(f"{NAME}Backward", rand(1, 1, 1), rand(1, 2, 2), status=UNPLANNABLE, says="out has shape")
