"""Flips, splits, slices, diagonals and the gradients of windows."""

from typing import Any

import torch
from torch.nn import functional

from kit import P910, P950, case, given, out, rand, refusal

UNPLANNABLE = 561103
BITS = given([[0, 1, 1], [1, 0, 0]])

case("Flip", torch.flip, rand(2, 3, 2), [0, -1], ulps=0)
case("Flip", torch.flip, BITS, [1], ulps=0)
case("Flip", torch.flip, BITS, [0, 1], ulps=0, soc=P950)
case("Flip", torch.flip, rand(3), [], ulps=0)
case("Flip", torch.flip, rand(), [0], ulps=0)
case("Flip", torch.flip, rand(0, 2), [1])
refusal("Flip", rand(2, 3), [1, -1], says="twice")
refusal("Flip", rand(2, 3), [2], says="dims is 2")
refusal("Flip", rand(2, 3), [0], rand(3, 2), says="out has shape")

case("ChannelShuffle", functional.channel_shuffle, rand(1, 6, 2), 2, ulps=0)
case("ChannelShuffle", functional.channel_shuffle, given([[[0], [1], [0], [0]]]), 2, ulps=0)
refusal("ChannelShuffle", rand(1, 6, 2), 4, says="must divide")
refusal("ChannelShuffle", rand(1, 6, 2), 0, says="groups is 0")
refusal("ChannelShuffle", rand(1, 6), 2, says="dimensions")

case("SplitTensor", torch.split, rand(2, 5), 2, -1, ulps=0)
case("SplitTensor", torch.split, BITS, 1, 0, ulps=0)
case("SplitTensor", torch.split, rand(3), 3, 0, ulps=0)
case("SplitTensor", torch.split, rand(3), 7, 0, ulps=0)
refusal("SplitTensor", rand(4), 0, 0, says="splitSections is 0")
refusal("SplitTensor", rand(4), 2, 0, [rand(2)], says="must have 2")
refusal("SplitTensor", rand(4), 2, 0, [rand(2), rand(3)], says="out[1] has shape")
refusal("SplitTensor", rand(4), 2, 0, [rand(2), rand(2, dtype="INT32")], says="out[1] is of type")
refusal("SplitTensor", rand(4), 4, 0, [rand(2)], status=UNPLANNABLE)
case("SplitWithSize", torch.split, rand(2, 5), [1, 0, 4], 1, ulps=0)
case("SplitWithSize", torch.split, BITS, [2, 1], -1, ulps=0)
case("SplitWithSize", torch.split, rand(3), [1, 2], 0, out=[out("FLOAT16"), out("DOUBLE")], ulps=0, skip="types")
refusal("SplitWithSize", rand(4), [1, 2], 0, says="adds up to 3")
refusal("SplitWithSize", rand(4), [5, -1], 0, says="splitSize[1]")
refusal("SplitWithSize", rand(4), [2, 2], 0, says="splitSize has 2")
refusal("SplitWithSize", rand(4), [4], 1, says="dim is 1")


def indexed(*index: Any) -> Any:
    """PyTorch has no negative steps."""
    return lambda x, *_: torch.from_numpy(x.numpy()[index].copy())


BLOCK = rand(2, 3, 4)
for index, arguments in [
    ((slice(0, 2), slice(-1, -9, -2)), ([0, -1], [2, -9], [1, -2], 0, 0, 0, 0, 0)),
    ((slice(None, None, -1), slice(1, None)), ([0, 1], [0, 0], [-1, 1], 1, 3, 0, 0, 0)),
    ((None, ..., -2), ([0, 0, -2], [0, 0, 0], [1, 1, 1], 0, 0, 2, 1, 4)),
    ((slice(1, 1),), ([1], [1], [1], 0, 0, 0, 0, 0)),
    ((...,), ([], [], [], 0, 0, 0, 0, 0)),
]:
    case("StridedSlice", indexed(*index), BLOCK, *arguments, ulps=0, soc=P950)
case("StridedSlice", indexed(1), BITS, [1], [2], [1], 0, 0, 0, 0, 1, ulps=0, soc=P950)
refusal("StridedSlice", BLOCK, [0], [2], [1], 0, 0, 0, 0, 0, says="does not support")
refusal("StridedSlice", BLOCK, [0], [2], [0], 0, 0, 0, 0, 0, soc=P950, says="strides[0]")
refusal("StridedSlice", BLOCK, [0], [2], [1], 0, 0, 3, 0, 0, soc=P950, says="ellipsisMask")
refusal("StridedSlice", BLOCK, [0], [2], [-1], 0, 0, 0, 0, 1, soc=P950, says="shrinkAxisMask")
refusal("StridedSlice", BLOCK, [0], [1], [1], 0, 0, 0, 0, 0, soc=P950, says="out has shape")
refusal("StridedSlice", BLOCK, [2], [3], [1], 0, 0, 0, 0, 1, soc=P950, status=UNPLANNABLE, says="begin is 2")

case("SliceV2", lambda x, *_: x[1:9, :, -3::2], BLOCK, [-3, 1], [4, 9], [-1, 0], [2, 1], ulps=0)
case("SliceV2", lambda x, *_: x[:, 1:], BITS, [1], [3], [1], [1], ulps=0)
case("SliceV2", lambda x, *_: x[2:1], BLOCK, [2], [1], [0], [1])
refusal("SliceV2", BLOCK, [0], [1], [0], [0], says="steps[0]")
refusal("SliceV2", BLOCK, [0, 0], [1], [0], [1], says="starts has 2")
refusal("SliceV2", BLOCK, [0, 0], [1, 1], [0, -3], [1, 1], says="twice")
refusal("SliceV2", BLOCK, [0], [1], [0], [1], says="out has shape")

case("Expand", torch.Tensor.expand, rand(3, 1), [2, 3, 2], ulps=0)
case("Expand", torch.Tensor.expand, BITS, [2, 2, 3], ulps=0)
case("Expand", torch.Tensor.expand, rand(), [], ulps=0)
refusal("Expand", rand(3, 1), [-1, 1], says="size[0]")
refusal("Expand", rand(3, 1), [2, 1], says="must broadcast")
refusal("Expand", rand(3, 1), [3, 2], says="out has shape")

case("Flatten", lambda x, _: x.reshape(6, 4), BLOCK, -1, ulps=0)
case("Flatten", lambda x, _: x.reshape(1, 6), BITS, 0, ulps=0, soc=P950)
case("Flatten", lambda x, _: x.reshape(1, 1), rand(), 0, ulps=0)
refusal("Flatten", BLOCK, 3, says="axis is 3")
refusal("Flatten", BLOCK, 1, says="[2, 12]")

for offset in (0, 1, -1, 3, 5):
    case("Diag", torch.diag, rand(2, 3), offset, ulps=0)
case("Diag", torch.diag, given([1, 0, 1]), -1, ulps=0)
case("Diag", torch.diag, rand(0), 2, ulps=0)
refusal("Diag", BLOCK, 0, says="dimensions")
refusal("Diag", rand(2), 1, says="[3, 3]")
case("DiagFlat", torch.diagflat, rand(2, 2), 1, ulps=0)
case("DiagFlat", torch.diagflat, given([1, 1]), -2, ulps=0)
case("DiagFlat", torch.diagflat, rand(), 0, ulps=0)
refusal("DiagFlat", rand(2), 0, status=UNPLANNABLE, says="[2, 2]")
refusal("DiagFlat", rand(2), 0, of="BF16", soc=P910)
refusal("DiagFlat", None, 0, rand(2, 2), status=UNPLANNABLE, says="self is null")

case("ChunkCat", torch._chunk_cat, [rand(5, 2), rand(3), rand(1, 2)], 0, 3, ulps=0)
case("ChunkCat", torch._chunk_cat, [rand(4)], 0, 2, of="FLOAT16", out=out("FLOAT"), ulps=0, skip="types")
refusal("ChunkCat", [rand(2, 2)], 1, 2, out=rand(2, 2), says="dim is 1")
refusal("ChunkCat", [rand(2, 2)], 0, 0, out=rand(2, 2), says="numChunks")
refusal("ChunkCat", [rand(2, 2)], 0, 1, out=rand(2, 2), says="[1, 4]")
refusal("ChunkCat", [rand(2, 2)], 0, 2, out=rand(2, 2, dtype="FLOAT16"), says="out is of type")
refusal("ChunkCat", [rand(2, 2)], 0, 2, out=None, status=161001)

UNFOLDED = torch.ops.aten.unfold_backward
case("UnfoldGrad", UNFOLDED, rand(2, 3, 2), [2, 4], 1, 2, 1)
case("UnfoldGrad", UNFOLDED, rand(2, 2, 2), [6, 2], 0, 2, 3)
refusal("UnfoldGrad", rand(3, 2), [4], -1, 2, 1, rand(4), says="dim is -1")
refusal("UnfoldGrad", None, [4], 0, 2, 1, rand(4), status=UNPLANNABLE, says="gradOut is null")
refusal("UnfoldGrad", rand(3, 2), [4], 0, 2, 0, rand(4), says="step is 0")
refusal("UnfoldGrad", rand(3, 2), [5], 0, 2, 1, rand(4), says="gradIn has shape")
refusal("UnfoldGrad", rand(3, 2), [4], 0, 2, 2, rand(4), status=UNPLANNABLE, says="gradOut has shape")

case("Im2colBackward", functional.fold, rand(1, 4, 6), [3, 4], [2, 2], [1, 1], [0, 0], [1, 1])
case("Im2colBackward", functional.fold, rand(4, 6), [3, 3], [2, 1], [2, 1], [1, 1], [2, 2])
refusal("Im2colBackward", rand(4, 5), [3, 4], [2, 2], [1, 1], [0, 0], [1, 1], rand(1, 3, 4), says="and 6")
refusal("Im2colBackward", rand(4, 6), [3, 4], [2, 2], [1, 1], [0, 0], [1, 1], rand(2, 3, 4), says="out has shape")
refusal("Im2colBackward", rand(4, 6), [3, 4], [2, 2], [1, 1], [0, 0], [0, 1], rand(1, 3, 4), says="stride[0]")
