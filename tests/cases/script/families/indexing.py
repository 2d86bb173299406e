"""Reading and writing through indices."""

import torch

from kit import P950, case, given, ints, out, rand, refusal


def select(table: torch.Tensor, dim: int, index: torch.Tensor) -> torch.Tensor:
    return table[(slice(None),) * (dim % table.dim()) + (index,)]


def batched_select(table: torch.Tensor, dim: int, index: torch.Tensor, batch: int, mode: int) -> torch.Tensor:
    if batch == 0:
        return select(table, dim, index)
    pairs = zip(table, index, strict=True)
    return torch.stack([batched_select(one, dim % table.dim() - 1, own, batch - 1, mode) for one, own in pairs])


case("GatherV3", batched_select, rand(4, 3), 0, ints(2, 3, below=4), 0, 1, ulps=0)
case("GatherV3", batched_select, rand(2, 2, 3), -1, ints(2, 2, below=3), 1, 0, soc=P950, ulps=0)
refusal("GatherV3", rand(2, 2), 1, ints(2, below=2), 0, 1, says="ACLSIM_SOC=Ascend950")
case("GatherV2", select, rand(2, 4), 1, ints(3, low=-4, below=4), ulps=0)
refusal("GatherV2", rand(4, 3), 2, ints(4, below=4))
case("IndexSelect", torch.index_select, rand(3, 4), -1, ints(5, below=4), ulps=0)
refusal("IndexSelect", rand(2, 3), 0, ints(1, 2, below=2), says="at most 1")
case("Embedding", lambda weight, indices: weight[indices], rand(4, 3), ints(2, 2, below=4), ulps=0)
refusal("Embedding", rand(4, 3), ints(2, below=4), rand(2, 4), status=561103)
case("Gather", torch.gather, rand(3, 3), 1, ints(2, 4, below=3), ulps=0)
refusal("Gather", rand(4, 3), 0, ints(2, below=4), rand(2), says="exactly 2")
case("GatherNd", lambda table, at, _: table[at.unbind(-1)], rand(2, 3, 2), ints(3, 2, below=2), False, ulps=0)
refusal("GatherNd", rand(4, 3), ints(3, below=3), False, rand())
case("Take", torch.take, rand(3, 4), ints(2, 3, below=12), ulps=0)
case("Take", torch.take, rand(4), given([-1, -4], "INT64"), ulps=0, warns="undocumented")
refusal("Take", rand(0), ints(2, below=1), rand(2), says="empty")


def scatter(
    target: torch.Tensor, dim: int, index: torch.Tensor, source: torch.Tensor | float, reduce: int
) -> torch.Tensor:
    source = source if isinstance(source, torch.Tensor) else torch.full(index.shape, source, dtype=target.dtype)
    if reduce == 0:
        return target.scatter(dim, index, source)
    return target.scatter_reduce(dim, index, source, ["sum", "prod", "amax", "amin", "mean"][reduce - 1])


def index_add(target: torch.Tensor, dim: int, index: torch.Tensor, source: torch.Tensor, alpha: float) -> torch.Tensor:
    return target.index_add(dim, index, source, alpha=alpha)


def embedding_backward(
    grad: torch.Tensor, indices: torch.Tensor, rows: int, padding: int, scaled: bool
) -> torch.Tensor:
    return torch.ops.aten.embedding_dense_backward(grad, indices, rows, padding, scaled)


case("IndexCopy", torch.index_copy, rand(4, 2), 0, ints(3, below=4), rand(3, 2), ulps=0)
refusal("IndexCopy", rand(4, 3), 1, ints(2, below=3), rand(2, 3), says="on every axis but 1")
# The card also writes a contiguous `self`.
case("IndexAdd", index_add, rand(2, 3), 1, ints(4, below=3), rand(2, 4), 2.0, warns="undocumented")
case("IndexAdd", index_add, rand(3, 2, strides=[1, 3], storage=[2, 3]), 0, ints(2, below=3), rand(2, 2), -1.0)
refusal("IndexAdd", rand(4, 3), 0, ints(2, below=4), rand(2, 3), 1.0, rand(2, 3))
for operator, source in (("Scatter", rand(2, 3)), ("ScatterValue", 2.0)):
    case(operator, scatter, rand(2, 4), 1, ints(2, 2, below=4), source, 0, ulps=0)
    for reduce in (1, 2):
        case(operator, scatter, rand(2, 3), 0, ints(2, 3, below=2), source, reduce)
    refusal(operator, rand(2, 4), 2, ints(2, 2, below=4), source, 0)
for reduce in (3, 4):
    case("Scatter", scatter, rand(3), 0, ints(4, below=3), rand(4), reduce, warns="undocumented")
case("ScatterAdd", torch.scatter_add, rand(2, 3), 0, ints(3, 2, below=2), rand(3, 3))
refusal("ScatterAdd", rand(4, 3), 0, ints(2, 3, below=4), rand(2, 3), rand(), status=561103)
for padding, scaled in ((1, False), (9, True)):
    case("EmbeddingDenseBackward", embedding_backward, rand(2, 3, 2), ints(2, 3, below=3), 4, padding, scaled)
refusal("EmbeddingDenseBackward", rand(2, 3), ints(3, below=4), 4, 0, False, rand(4, 3), says="one for each row")

case("Nonzero", torch.nonzero, given([[0, 1, 0], [1, 0, 1]]), out=out("INT64", [6, 2]))
case("Nonzero", torch.nonzero, given([-0.0, torch.nan, 0.5, 0]), out=out("INT64", [4, 1]))
case("Nonzero", torch.nonzero, given([[0, 0]]), out=out("INT64", [2, 2]))
refusal("Nonzero", rand(2, 3), rand(6, 2))
