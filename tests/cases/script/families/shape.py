"""Operators that only move elements."""

from collections.abc import Callable

import torch
from torch.nn import functional

from kit import P910, P950, Scalar, case, given, ints, out, pack_nibbles, rand, raw, refusal

UNPLANNABLE = 561103

case("Cat", torch.cat, [rand(2, 3), rand(2, 1), rand(2, 2)], -1, ulps=0)
case("Cat", torch.cat, [given([[0, 1]]), rand(0, 2), given([[1, 1], [1, 0]])], 0, ulps=0)
refusal("Cat", [rand(2, 3), rand(2, 4)], 0, rand(4, 3))
refusal("Cat", [rand(2, 3), rand(2, 3)], 2, rand(4, 3))
refusal("Cat", [rand(2, 3)], 0, None, status=161001)

case("Stack", torch.stack, [rand(2, 3), rand(2, 3)], -1, ulps=0)
case("Stack", torch.stack, [given(1), given(0), given(1)], 0, ulps=0)
case("Stack", lambda tensors, dim: torch.stack([it.double() for it in tensors], dim), [rand(2), ints(2, below=9)], 1)
case("Stack", torch.stack, [rand(0, 2)], 1)
refusal("Stack", [rand(2, 3), rand(2, 4)], 0, rand(2, 2, 3), says="tensors[1]")
refusal("Stack", [rand(2)], 2, rand(2, 1), says="dim is 2")
refusal("Stack", [rand(2)], 0, rand(2, 1), says="out has shape")
refusal("Stack", [rand(2)], 0, out("INT32", [1, 2]), says="cannot hold")
refusal("Stack", [rand(2)], 0, rand(1, 2), of="BF16", soc=P910)
refusal("Stack", [], 0, rand(1, 2), says="empty")
refusal("Stack", None, 0, rand(1, 2), status=UNPLANNABLE)
refusal("Stack", [rand(2)], 0, None, status=UNPLANNABLE)

case("Permute", torch.permute, rand(2, 3, 2), [0, -1, 1], ulps=0)
case("Permute", torch.permute, given([[0, 1, 1], [1, 0, 0]]), [1, 0], ulps=0)
case("Permute", torch.permute, rand(), [], ulps=0)
case("Permute", torch.permute, rand(0, 2), [1, 0])
refusal("Permute", rand(2, 2), [0, -2], says="twice")
refusal("Permute", rand(2, 2), [0, 2], says="dims is 2")
refusal("Permute", rand(2, 2), [0], says="1 values")
refusal("Permute", rand(2, 3), [1, 0], says="it must be [3, 2]")
refusal("Permute", rand(2), [0], out("FLOAT16"))
refusal("Permute", rand(2), [0], of="BF16", soc=P910)
refusal("Permute", rand(0, 2), [1, 0], rand(2, 1), status=UNPLANNABLE)
refusal("Permute", rand(2, 2, 2, format="NCL"), [0, 1, 2], rand(2, 2, 2), status=UNPLANNABLE)


def sliced(x: torch.Tensor, dim: int, start: int, end: int, step: int) -> torch.Tensor:
    return x.movedim(dim, 0)[start:end:step].movedim(0, dim)


case("Slice", sliced, rand(2, 7), -1, 1, -1, 2, ulps=0)
case("Slice", sliced, given([[0, 1], [1, 1], [1, 0]]), 0, -9, 2**63 - 1, 2, ulps=0)
case("Slice", sliced, rand(4), 0, 3, 1, 1)
refusal("Slice", rand(4), 0, 0, 4, 0, says="step")
refusal("Slice", rand(4), 1, 0, 4, 1, says="dim")
refusal("Slice", rand(4), 0, 1, 4, 1, says="it must be [3]")
refusal("Slice", rand(), 0, 0, 1, 1, says="dimensions")
refusal("Slice", rand(4), 0, 0, 4, 1, of="DOUBLE")
refusal("Slice", rand(4), 0, 0, 4, 1, out("INT32"))

case("Repeat", torch.Tensor.repeat, rand(2, 3), [1, 2], ulps=0)
case("Repeat", torch.Tensor.repeat, given([0, 1]), [2, 1, 3], ulps=0)
case("Repeat", torch.Tensor.repeat, rand(), [], ulps=0)
case("Repeat", torch.Tensor.repeat, rand(), [3], ulps=0)
case("Repeat", torch.Tensor.repeat, rand(2), [0])
refusal("Repeat", rand(2, 3), [2], says="1 values")
refusal("Repeat", rand(2), [1] * 9, says="9 values")
refusal("Repeat", rand(2), [-1], says="repeats[0] is -1")
refusal("Repeat", rand(2), [2], says="it must be [4]")
refusal("Repeat", rand(4), [2**62], says="out has shape")
refusal("Repeat", rand(2), [1], of="UINT16", soc=P910)
refusal("Repeat", rand(2), [1], out("INT32"))


def each_element(x: torch.Tensor, repeats: torch.Tensor, _size: int) -> torch.Tensor:
    return x.repeat_interleave(repeats)


def each_slice(x: torch.Tensor, repeats: torch.Tensor, dim: int, _size: int) -> torch.Tensor:
    return x.repeat_interleave(repeats, dim)


BITS = given([[0, 1], [1, 1], [1, 0]])
case("RepeatInterleave", each_element, rand(2, 2), given([2, 0, 1, 3], "INT64"), 6, ulps=0)
case("RepeatInterleave", each_element, BITS, given(2, "INT64"), 12, ulps=0)
case("RepeatInterleave", each_element, rand(2, 2), given([1], "INT64"), 4, ulps=0)
case("RepeatInterleave", each_element, rand(), given([3], "INT64"), 3, ulps=0)
refusal("RepeatInterleave", rand(3), ints(2, below=2), 3, says="it must be [3]")
refusal("RepeatInterleave", rand(3), ints(3, 1, below=2), 3, says="dimensions")
refusal("RepeatInterleave", rand(3), rand(3), 3, says="repeats is of type")
refusal("RepeatInterleave", rand(3), ints(3, below=2), 4, says="it must be [4]")
case("RepeatInterleaveWithDim", each_slice, rand(2, 3), given([2, 0, 1], "INT64"), -1, 3, ulps=0)
case("RepeatInterleaveWithDim", each_slice, BITS, given([2], "INT64"), 0, 6, ulps=0)
refusal("RepeatInterleaveWithDim", rand(2, 3), ints(2, below=2), 1, 3, says="it must be [3]")
refusal("RepeatInterleaveWithDim", rand(), ints(1, below=2), 0, 1, says="dimensions")
refusal("RepeatInterleaveWithDim", rand(2, 3), ints(3, below=2), 1, 4, says="it must be [2, 4]")
case("RepeatInterleaveInt", each_element, BITS, 3, 18, ulps=0)
case("RepeatInterleaveInt", each_element, rand(2, 2), 1, 0, ulps=0)
refusal("RepeatInterleaveInt", rand(2), -1, 2, says="repeats is -1")
refusal("RepeatInterleaveInt", rand(2), 2, 5, rand(5), says="outputSize is 5")
refusal("RepeatInterleaveInt", rand(2), 1, 2, rand(3), status=UNPLANNABLE)
case("RepeatInterleaveIntWithDim", each_slice, rand(2, 3), 2, -1, 6, ulps=0)
case("RepeatInterleaveIntWithDim", each_slice, BITS, 2, 0, 6, ulps=0)
case("RepeatInterleaveIntWithDim", each_slice, rand(2, 3), 1, 0, 7, ulps=0)
case("RepeatInterleaveIntWithDim", each_slice, rand(2, 3), 0, 0, 0)
refusal("RepeatInterleaveIntWithDim", rand(2), 2, 1, 4, rand(4), says="dim is 1")
refusal("RepeatInterleaveIntWithDim", rand(2), 2, 0, 4, says="it must be [4]")
refusal("RepeatInterleaveIntWithDim", rand(2), 2, 0, 3, rand(3), says="outputSize is 3")
refusal("RepeatInterleaveIntWithDim", rand(2), 2, 0, 4, rand(4), of="DOUBLE")
case("RepeatInterleaveTensor", lambda repeats, _: torch.repeat_interleave(repeats), given([2, 0, 3]), 5, of="INT32")
refusal("RepeatInterleaveTensor", rand(2, 2), 4, rand(4), of="INT64", says="dimensions")
refusal("RepeatInterleaveTensor", rand(2), 3, of="INT64", says="it must be [3]")
refusal("RepeatInterleaveTensor", rand(2), 2)

ONES = [1, 1]
case("Im2col", functional.unfold, rand(1, 2, 3, 3), [2, 2], ONES, [0, 0], ONES, ulps=0)
case("Im2col", functional.unfold, rand(1, 4, 5), [2, 3], [3, 1], [2, 1], [2, 3], ulps=0)
case("Im2col", functional.unfold, rand(1, 1, 1, 2), [3, 1], [2, 1], [3, 0], [2, 5], ulps=0)
case("Im2col", functional.unfold, given([[[0, 1], [1, 1]]]), [1, 2], ONES, [0, 1], ONES, ulps=0, soc=P950)
case("Im2col", functional.unfold, rand(0, 1, 2, 2), ONES, ONES, [0, 0], ONES)
refusal("Im2col", rand(2, 2), ONES, ONES, [0, 0], ONES, says="dimensions")
refusal("Im2col", rand(1, 0, 2, 2), ONES, ONES, [0, 0], ONES, says="may be 0")
refusal("Im2col", rand(1, 2, 2), [1], ONES, [0, 0], ONES, says="kernelSize has 1")
refusal("Im2col", rand(1, 2, 2), ONES, [1, 0], [0, 0], ONES, says="dilation[1]")
refusal("Im2col", rand(1, 2, 2), ONES, ONES, [-1, 0], ONES, says="padding[0]")
refusal("Im2col", rand(1, 2, 2), ONES, ONES, [0, 0], [0, 1], says="stride[0]")
refusal("Im2col", rand(1, 2, 2), [2**62, 1], [2**62, 1], [0, 0], ONES, says="must fit")
refusal("Im2col", rand(1, 2, 2), ONES, ONES, [0, 0], ONES, says="it must be [1, 4]")
refusal("Im2col", rand(1, 2, 2), ONES, ONES, [0, 0], ONES, rand(1, 4), of="INT32")

case("Roll", torch.roll, rand(3, 4), [1, -1, 6], [0, 1, -1], ulps=0)
case("Roll", torch.roll, rand(2, 3), [1], [1], ulps=0)
case("Roll", torch.roll, BITS, [-8], [], ulps=0)
case("Roll", torch.roll, rand(), [2], [], ulps=0)
refusal("Roll", rand(2, 3), [1, 1], [0], says="shifts has 2")
refusal("Roll", rand(2, 3), [], [], says="shifts has 0")
refusal("Roll", rand(2, 3), [1], [2], says="dims is 2")
refusal("Roll", rand(), [1], [0], says="dims has 1")
refusal("Roll", rand(2, 3), [1], [0], rand(3, 2))
refusal("Roll", rand(2), [1], [0], of="DOUBLE")

for name, triangle in [("Tril", torch.tril), ("Triu", torch.triu)]:
    for diagonal in (-4, -1, 0, 2, 2**62):
        case(name, triangle, rand(3, 4, low=1), diagonal, ulps=0)
    case(name, triangle, given([[[1, 1]] * 4] * 2), -1, ulps=0)
    case(name, triangle, given([[torch.nan], [torch.inf], [torch.nan]]), -1, ulps=0)
    refusal(name, rand(3), 0, says="dimensions")
    refusal(name, rand(2, 3), 0, rand(3, 2))
    refusal(name, rand(2, 2), 0, out("INT32"))
    refusal(name, rand(2, 2, 2, format="NCL"), 0, rand(2, 2, 2), says="format")
    refusal(name, rand(2, 2), 0, of="COMPLEX64")
case("Triu", lambda x, _: x, rand(0), 0)
refusal("Tril", rand(0), 0)


def padded(x: torch.Tensor, pad: list[int], value: float) -> torch.Tensor:
    return functional.pad(x, pad, value=value)


def padded_codes(codes: list[int]) -> Callable[..., torch.Tensor]:
    """For a type of 4 bits, which the case gives as its codes."""
    return lambda _, pad, value: pack_nibbles(padded(torch.tensor(codes), pad, value))


case("ConstantPadNd", padded, rand(2, 3), [1, 2], -1.5, ulps=0)
case("ConstantPadNd", padded, BITS, [-1, 1, 2, -1], Scalar(1.0, "DOUBLE"), ulps=0)
case("ConstantPadNd", padded, rand(2, 3), [-1, -1], 0, ulps=0)
case("ConstantPadNd", padded, rand(2, 3), [0, 0], 0, ulps=0)
case("ConstantPadNd", padded, rand(2, 0), [1, 1], 3, ulps=0)
case(
    "ConstantPadNd",
    padded_codes([1, 7, 10, 2]),
    raw(torch.tensor([0.5, 6, -1, 1]), pack_nibbles(torch.tensor([1, 7, 10, 2])), "FLOAT4_E2M1"),
    [1, 3],
    0,
    out=out("FLOAT4_E2M1", [8]),
    soc=P950,
    skip=["types", "views", "threads"],
)
refusal("ConstantPadNd", rand(2), [1], 0, says="pad has 1")
refusal("ConstantPadNd", rand(2), [0] * 4, 0, says="pad has 4")
refusal("ConstantPadNd", rand(2), [-3, 3], 0, says="may cut")
refusal("ConstantPadNd", rand(2), [1, 0], 0, says="it must be [3]")
refusal("ConstantPadNd", rand(2, 2), [-1, -1, 1, 0], 0, rand(3, 0), says="may be 0")
refusal("ConstantPadNd", rand(2), [-1, 1], 0, of="FLOAT8_E5M2", soc=P950, says="pad[0]")
refusal("ConstantPadNd", rand(2), [0, 0], 0, out("INT32"))
refusal("ConstantPadNd", rand(2, 2, 2, format="NCL"), [0, 0], 0, rand(2, 2, 2), says="format")


def mirrored(x: torch.Tensor, padding: list[int]) -> torch.Tensor:
    return functional.pad(x, padding, "reflect")


case("ReflectionPad1d", mirrored, rand(2, 4), [3, 2], ulps=0)
case("ReflectionPad1d", mirrored, given([[[0, 1, 1]], [[1, 0, 1]]]), [0, 2], ulps=0)
case("ReflectionPad1d", mirrored, rand(1, 4), [-1, 2], ulps=0, warns="undocumented")
case("ReflectionPad1d", mirrored, rand(0, 1, 2), [1, 1])
refusal("ReflectionPad1d", rand(4), [0, 0], says="dimensions")
refusal("ReflectionPad1d", rand(1, 2), [0], says="padding has 1")
refusal("ReflectionPad1d", rand(1, 2), [2, 0], rand(1, 4), says="padding[0] is 2")
refusal("ReflectionPad1d", rand(1, 2), [1, 0], says="must be 3")
refusal("ReflectionPad1d", rand(1, 2), [1, 0], rand(2, 3), says="out has shape")
refusal("ReflectionPad1d", rand(0, 2), [0, 0], says="may be 0")
refusal("ReflectionPad1d", rand(1, 2), [0, 0], of="COMPLEX64", soc=P910)


def resized_channels_last(x: torch.Tensor, size: list[int]) -> torch.Tensor:
    return functional.interpolate(x.movedim(3, 1), size).movedim(1, 3)


NCHW, NHWC = out(format="NCHW"), out(format="NHWC")
case("UpsampleNearest2d", functional.interpolate, rand(1, 2, 2, 3, format="NCHW"), [3, 5], out=NCHW, ulps=0)
case("UpsampleNearest2d", functional.interpolate, given([[[[1, 2, 3]] * 2]], format="NCHW"), [1, 2], out=NCHW, ulps=0)
case("UpsampleNearest2d", resized_channels_last, rand(1, 2, 2, 2, format="NHWC"), [4, 3], out=NHWC, ulps=0)
refusal("UpsampleNearest2d", rand(1, 1, 2, 2), [2, 2], says="format")
refusal("UpsampleNearest2d", rand(1, 2, 2, format="NCHW"), [2, 2], says="dimensions")
refusal("UpsampleNearest2d", rand(1, 0, 2, 2, format="NCHW"), [2, 2], says="may be 0")
refusal("UpsampleNearest2d", rand(1, 1, 2, 2, format="NCHW"), [2], says="outputSize has 1")
refusal("UpsampleNearest2d", rand(1, 1, 2, 2, format="NCHW"), [2, 0], says="outputSize[1]")
refusal("UpsampleNearest2d", rand(1, 1, 2, 2, format="NCHW"), [2, 3], says="it must be [1, 1, 2, 3]")
refusal("UpsampleNearest2d", rand(1, 1, 2, 2, format="NCHW"), [2, 2], of="INT32")
