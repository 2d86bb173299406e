"""Extremes over several axes, products, spreads, medians, searches, histograms and distinct values."""

from collections.abc import Callable
from typing import Any

import torch

from kit import P310P, P910, P950, Scalar, case, given, ints, out, rand, refusal

UNPLANNABLE = 561103
NAN, INF = torch.nan, torch.inf
TIES = given([[2, 7, 7, 1, 2], [3, 3, 0, 9, 0]])
BITS = given([[0, 1, 0], [1, 1, 1]])
HOLES = given([[1, NAN, -3, NAN, 2], [NAN, NAN, NAN, NAN, NAN], [4, -INF, 0, INF, 1]])
PLACES = out("INT64")

for name, extreme in [("Amax", torch.amax), ("Amin", torch.amin)]:
    case(name, extreme, rand(2, 3, 2), [0, -1], True, ulps=0)
    case(name, extreme, TIES, [], False)
    case(name, extreme, BITS, [1], False)
    case(name, extreme, HOLES, [1], False)
    case(name, extreme, rand(), [-1], False)
    case(name, extreme, rand(0, 2), [1], False)
    refusal(name, rand(2, 0), [-1], False, rand(2), says="may not be empty")
    refusal(name, rand(2, 3), [1, -1], False, rand(2), says="twice")
    refusal(name, rand(2, 3), [1], True, rand(2), says="it must be [2, 1]")
    refusal(name, rand(1), [0], True, out("DOUBLE"))
case("MaxV2", lambda x, dims, keep, _: x.amax(dims, keep), TIES, [0], True, True)
case("MaxV2", lambda x, *_: x.amax(), rand(2, 3), [], False, False)
case("MaxV2", lambda x, *_: x, rand(2, 3), [], False, True)
refusal("MaxV2", rand(2, 3), [], False, True, rand(), says="it must be [2, 3]")


def extremes(x: torch.Tensor, dims: Any = (), keep: bool = False) -> tuple[torch.Tensor, torch.Tensor]:
    return x.amin(dims, keep), x.amax(dims, keep)


case("Aminmax", extremes, TIES, [-1], True)
case("Aminmax", extremes, rand(2, 3, 2), [0, 2], False)
case("Aminmax", extremes, rand(), [], False)
refusal("Aminmax", rand(2, 0), [0, 1], False, says="may be 0")
refusal("Aminmax", rand(2, 3), [0, 2], False, status=161001, says="dim is 2")
refusal("Aminmax", rand(2, 3), [1], False, says="it must be [2]")
case("AminmaxAll", extremes, TIES)
case("AminmaxAll", extremes, HOLES)
refusal("AminmaxAll", rand(2, 3), says="it must be []")
refusal("AminmaxAll", rand(), rand(2), status=UNPLANNABLE)
case("AminmaxDim", extremes, TIES, 0, False)
case("AminmaxDim", extremes, HOLES, -1, True)
refusal("AminmaxDim", rand(2, 0), 1, False, says="may not be empty")
refusal("AminmaxDim", rand(1), 0, True, of="BF16", soc=P910)

case("ArgMin", torch.argmin, TIES, 1, False, out=PLACES)
case("ArgMin", torch.argmin, HOLES, -1, True, out=out("INT32"))
case("ArgMin", torch.argmin, rand(), 0, False, out=PLACES)
refusal("ArgMin", rand(2, 0), -1, False, out("INT64", [2]), says="may not be empty")
refusal("ArgMin", rand(1), 0, True, says="out is of type")
refusal("ArgMin", rand(2, 3), 0, True, PLACES, says="it must be [1, 3]")

SMALL = given([[1, 2, 3], [2, 1, 4]])
case("Prod", lambda x, _: x.prod(), SMALL, "FLOAT")
case("Prod", lambda x, _: x.prod(), given([100, 100, 3]), "INT64", of="INT8", out=PLACES, skip="types")
case("Prod", lambda x, _: x.prod(), rand(3), "COMPLEX64", of="COMPLEX64")
case("Prod", lambda x, _: x.prod(), rand(0, 2), "FLOAT")
refusal("Prod", rand(2), "INT32", says="out is of type")
refusal("Prod", rand(2), "FLOAT", says="it must be []")
case("ProdDim", lambda x, dim, keep, _: x.prod(dim, keep), SMALL, 0, True, "FLOAT")
case("ProdDim", lambda x, *_: x.all(1), BITS, -1, False, "BOOL", out=out("BOOL"))
case("ProdDim", lambda x, *_: x.prod(0), given([512, 512, 2**-10]), 0, False, "FLOAT16", of="FLOAT16", skip="types")
case("ProdDim", lambda x, *_: x.prod(1), rand(2, 0), 1, False, "FLOAT")
refusal("ProdDim", rand(2), 1, False, "FLOAT", says="dim is 1")
case("Cumprod", lambda x, dim, _: x.cumprod(dim), SMALL, -1, "FLOAT")
case("Cumprod", lambda x, dim, _: x.cumprod(dim), rand(3, 2), Scalar(0, "INT32"), "FLOAT")
case("Cumprod", lambda x, dim, _: x.cumprod(dim), given([100, 100]), 0, "INT64", of="INT8", out=PLACES, skip="types")
case("Cumprod", lambda x, dim, _: x.cumprod(dim), rand(), 0, "FLOAT")
case("InplaceCumprod", torch.cumprod, SMALL, 1)
refusal("InplaceCumprod", rand(2), -2, says="dim is -2")
refusal("Cumprod", rand(2), 1, "FLOAT", says="dim is 1")
refusal("Cumprod", rand(2), 0.0, "FLOAT", says="dim is of type")
refusal("Cumprod", rand(2), 0, "DOUBLE", says="out is of type")


def spread(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, dims, correction, keep: function(x, dims or None, correction=int(correction), keepdim=keep)


for name, function in [("Std", torch.std), ("VarCorrection", torch.var)]:
    case(name, spread(function), rand(3, 5), [1], 1, False)
    case(name, spread(function), rand(2, 3, 2), [0, -1], 2, True, soc=P950)
    case(name, spread(function), rand(2, 3), None, 0, False)
    case(name, lambda *_: NAN, rand(), [], 1, False)
    case(name, lambda *_: INF, given([1, 1]), [0], 2, False)
    case(name, lambda *_: torch.full([2], NAN), rand(2, 0), [1], 1, False)
    refusal(name, rand(2, 3), [0], 1, False, says="it must be [3]")
    refusal(name, rand(2, 3), [0, 0], 1, False, says="twice")
    refusal(name, rand(1), [0], 1, True, of="DOUBLE")
refusal("Std", rand(2, 3), [], 1, False, status=UNPLANNABLE)
case("Var", spread(torch.var), rand(3, 5), [1], True, False)
case("Var", spread(torch.var), rand(2, 3), [], False, True)
refusal("Var", rand(2, 3), [], True, False, says="it must be []")
for name, function in [("StdMeanCorrection", torch.std_mean), ("VarMean", torch.var_mean)]:
    case(name, spread(function), rand(3, 4), [1], 1, False)
    case(name, spread(function), rand(2, 3), None, 0, True, soc=P950)
    case(name, lambda *_: (INF, 1.0), given([1, 1]), [0], 2, False)
    case(name, lambda *_: (NAN, 1.0), given([1, 1]), [0], 2, False, soc=P950)
    case(name, lambda *_: (NAN, NAN), rand(0), [0], 1, False)
    refusal(name, rand(2, 3), [2], 1, False, says="dim is 2")
refusal("StdMeanCorrection", rand(1), [0], 0, True, out("FLOAT16"), says="like self")
refusal("VarMean", rand(1), [0], 0, True, of="BF16")

case("LogSumExp", torch.logsumexp, rand(2, 3, 2), [0, -1], True)
case("LogSumExp", lambda x, *_: x.logsumexp((0, 1)), TIES, [], False)
case("LogSumExp", torch.logsumexp, given([[1000, 1000], [-INF, -INF], [INF, 1], [NAN, 1]]), [1], False)
case("LogSumExp", torch.logsumexp, rand(2, 0), [1], False)
refusal("LogSumExp", rand(2, 3), [1], False, says="it must be [2]")
refusal("LogSumExp", rand(1), [0], True, of="INT32", says="out is of type")
case("ReduceNansum", lambda x, dims, keep, _: x.nansum(dims, keep), HOLES, [0], True, "FLOAT")
case("ReduceNansum", lambda x, *_: x.sum(), TIES, [], False, "FLOAT")
case("ReduceNansum", lambda x, *_: x.sum(1), BITS, [1], False, "INT64", of="BOOL", out=PLACES)
case("ReduceNansum", lambda x, *_: x.sum(1), rand(2, 0), [1], False, "FLOAT")
refusal("ReduceNansum", rand(1), [0], True, "INT32", out("INT32"), says="cannot hold")
refusal("ReduceNansum", rand(1), [0], True, "INT32", of="INT32", soc=P950)
refusal("ReduceNansum", rand(1), [0], True, "FLOAT", soc=P310P)

for name, function in [("Cummax", torch.cummax), ("Cummin", torch.cummin)]:
    case(name, function, TIES, 1, indicesOut=PLACES)
    case(name, function, HOLES, -1, indicesOut=out("INT32"))
    case(name, function, BITS, 0, indicesOut=PLACES)
    refusal(name, rand(2), 0, says="indicesOut is of type")
    refusal(name, rand(2), 0, rand(3), PLACES, says="it must be [2]")
refusal("Cummax", rand(), 0, rand(), PLACES, says="dimensions")
case("Cummin", torch.cummin, rand(), 0, indicesOut=PLACES)
case("Cummin", lambda x, _: (x, [0, 1, 2]), given([1, NAN, 2]), 0, indicesOut=PLACES, soc=P950, skip="types")
refusal("Cummin", rand(2), 0, out("DOUBLE"), PLACES, soc=P950, status=UNPLANNABLE)


def kth(x: torch.Tensor, k: int, dim: int, keep: bool) -> tuple[torch.Tensor, ...]:
    """PyTorch's own `kthvalue` and `median` pick any of equal values."""
    picked = [part.narrow(dim, k - 1, 1) for part in x.sort(dim=dim, stable=True)]
    return tuple(part if keep else part.squeeze(dim) for part in picked)


case("Kthvalue", kth, TIES, 2, 1, False, indicesOut=PLACES)
case("Kthvalue", kth, HOLES, 4, -1, True, indicesOut=PLACES)
case("Kthvalue", torch.kthvalue, rand(), 1, 0, False, indicesOut=PLACES)
refusal("Kthvalue", rand(3), 4, 0, False, rand(), out("INT64", []), says="k is 4")
refusal("Kthvalue", rand(3), 1, 0, False, rand(3), PLACES, says="it must be []")
for name, function in [("Median", torch.median), ("NanMedian", torch.nanmedian)]:
    case(name, function, TIES)
    case(name, function, HOLES)
    case(name, function, rand(0))
    refusal(name, rand(2, 1), rand(), of="BF16", says="length 1")
    refusal(name, rand(2), says="it must be []")
    case(f"{name}Dim", lambda x, dim, keep: kth(x, 3, dim, keep), TIES, 1, True, indicesOut=PLACES)
    case(f"{name}Dim", function, rand(4, 3), 0, False, indicesOut=PLACES)
    case(f"{name}Dim", function, rand(), -1, False, indicesOut=PLACES)
    refusal(f"{name}Dim", rand(2, 3), 0, False, rand(2, 3), PLACES, says="exactly 1")
case("MedianDim", torch.median, HOLES, -1, False, indicesOut=PLACES)
# PyTorch leaves open which place a row of nothing but NaN gives.
case(
    "NanMedianDim",
    torch.nanmedian,
    HOLES,
    -1,
    False,
    indicesOut=out("INT64", compared=torch.tensor([True, False, True])),
)
case("Median", lambda _: -(2**31), rand(0), of="INT32")
case("MedianDim", lambda x, dim, keep: kth(x, 3, dim, keep), HOLES, 1, False, indicesOut=PLACES, soc=P950)
refusal("NanMedianDim", rand(0), 0, False, rand(), out("INT64", []), says="may not be empty")


def search(rows: torch.Tensor, keys: Any, narrow: bool, right: bool, sorter: Any = None) -> torch.Tensor:
    return torch.searchsorted(rows, keys, out_int32=narrow, right=right, sorter=sorter)


STEPS, KEYS = given([1, 3, 3, 5]), given([[0, 3, 4], [5, 6, 1]])
ORDER = given([[3, 0, 4, 1, 2], [2, 4, 0, 1, 3]], "INT64")
case("SearchSorted", search, STEPS, KEYS, False, False, out=PLACES)
case("SearchSorted", search, TIES, KEYS, True, True, ORDER, out=out("INT32"))
case("SearchSorted", search, STEPS, given([NAN, INF, -INF]), False, True, out=PLACES)
case("SearchSorted", search, given([1, 3], "INT32"), given(1.5, "FLOAT"), False, False, out=PLACES, skip="types")
case("SearchSorted", search, rand(0), KEYS, False, False, out=PLACES)
refusal("SearchSorted", rand(2), rand(2), True, False, None, PLACES, says="out is of type")
refusal("SearchSorted", rand(2, 3), rand(3, 3), False, False, None, out("INT64", [3, 3]), says="every axis but 1")
refusal("SearchSorted", rand(2), rand(2), False, False, ints(3, below=3), PLACES, says="sorter has shape")
case("SearchSorteds", search, STEPS, 3, False, True, out=PLACES)
case("SearchSorteds", search, given([5, 1, 3]), 4, True, False, given([1, 2, 0], "INT64"), out=out("INT32"))
case("SearchSorteds", lambda *_: 1, given([1, 3], "INT32"), 3.5, False, False, out=PLACES, skip="types")
refusal("SearchSorteds", rand(2, 2), 1, False, False, None, out("INT64", [1]), says="exactly 1")
for right in (False, True):
    case(
        "Bucketize", lambda x, steps, *flags: search(steps, x, *flags), KEYS, STEPS, False, right, out=PLACES, soc=P950
    )
refusal("Bucketize", rand(2), rand(2, 2), False, False, PLACES, soc=P950, says="exactly 1")
refusal("Bucketize", rand(2), rand(2), False, False, PLACES, status=561000)


def histogram(x: torch.Tensor, *bins: Any) -> torch.Tensor:
    return torch.histc(x.double(), *bins)


case("Histc", histogram, TIES, 4, 1, 7)
case("Histc", histogram, TIES, 3, 0, 0)
case("Histc", histogram, given([2, 2]), 3, 0, 0)
case("Histc", histogram, given([-1.5, NAN, 0.25, INF, 2]), 4, -2.0, 2.0)
case("Histc", lambda x, *_: histogram(x, 2, 1, 3), TIES, 2, 2, 2, soc=P310P)
case("Histc", histogram, rand(0), 2, 0, 1)
refusal("Histc", rand(2), 0, 0, 1, says="bins is 0")
refusal("Histc", rand(2), 2, 1, 0, says="at most max")
refusal("Histc", rand(2), 2, 0.0, INF, says="finite")
refusal("Histc", rand(2), 3, 0, 1, says="it must be [3]")
refusal("Histc", rand(2, dtype="INT32"), 2, 0, 1, out("FLOAT"), says="cannot hold")
BINS = given([1, 3, 1, 0, 1], "INT32")
case("Bincount", torch.bincount, BINS, None, 0, out=PLACES)
case("Bincount", torch.bincount, BINS, given([1, 2, 3, 4, 5]), 6, out=out("DOUBLE"))
case("Bincount", torch.bincount, ints(0, below=1), None, 2, out=PLACES)
refusal("Bincount", rand(2), None, 0, says="self is of type")
refusal("Bincount", BINS, rand(2), 0, says="weights has shape")
refusal("Bincount", BINS, None, 9, status=UNPLANNABLE)


def distinct(x: torch.Tensor, dim: int | None = None) -> Any:
    return torch.unique(x, return_inverse=True, return_counts=True, dim=dim)


def runs(x: torch.Tensor, _inverse: bool, _counts: bool, dim: int) -> Any:
    return torch.unique_consecutive(x, True, True, None if dim == 1000 else dim)


def room(*shape: int, counts: int | None = None) -> dict[str, Any]:
    """Outputs of the largest shapes, which the card writes without regard to strides."""
    outputs = {"valueOut": out(shape=shape), "inverseOut": PLACES}
    outputs |= {"countsOut": out("INT64", [counts])} if counts else {}
    return outputs | {"dense": list(outputs)}


TWINS = given([[3, 1, 1, 3], [0, 2, 2, 0], [0, 2, 2, 0]])
case("Unique", lambda x, *_: distinct(x)[:2], TIES, True, True, **room(10))
case("Unique", lambda x, *_: distinct(x)[:2], given(3), True, True, **room(1))
case(
    "Unique", lambda *_: ([-INF, -1, NAN, NAN], [2, 1, 3, 0, 1]), given([NAN, -1, NAN, -INF, -1]), True, True, **room(5)
)
case("Unique", lambda *_: ([-0.0, 0.0], [1, 0]), given([0.0, -0.0]), True, True, **room(2), skip="types")
case("Unique", lambda x, *_: distinct(x)[:2], given([0.0, -0.0]), True, True, **room(2), soc=P950)
refusal("Unique", rand(2), True, True, says="inverseOut is of type")
refusal("Unique", rand(2), True, True, rand(2), out("INT64", [3]), says="it must be [2]")
case("Unique2", lambda x, *_: distinct(x), TIES, True, True, True, **room(10, counts=10))
case("Unique2", lambda x, *_: distinct(x), BITS, True, True, True, **room(6, counts=6))
refusal("Unique2", rand(2), True, False, True, rand(2), PLACES, out("INT64", [1]), says="countsOut has shape")
case("UniqueDim", lambda x, *_: distinct(x, 0), TWINS, True, True, 0, **room(3, 4, counts=3))
case("UniqueDim", lambda x, *_: distinct(x, 1), TWINS, True, True, -1, **room(3, 4, counts=4))
refusal("UniqueDim", rand(2), True, True, 1, rand(2), PLACES, PLACES, says="dim is 1")
case("UniqueConsecutive", runs, TWINS, True, True, 1000, **room(12, counts=12))
case("UniqueConsecutive", runs, TWINS, True, True, 1, **room(3, 4, counts=4))
refusal("UniqueConsecutive", rand(2), True, True, 0, out("DOUBLE"), PLACES, PLACES, says="like self")

for power in (2.0, 1.0, 3.0, INF):
    case("Renorm", torch.renorm, rand(2, 3, 2), power, 1, 3.5, soc=P950)
case("Renorm", torch.renorm, given([[3, 4], [0, 1], [0, 0]]), 2.0, -2, 2.5)
case("Renorm", lambda x, *_: x / torch.tensor([[2], [1]]), given([[2, 4], [0, 6]]), 0.0, 0, 1.0, soc=P950)
refusal("Renorm", rand(2), 2.0, 0, 1.0, says="2 to 8")
refusal("Renorm", rand(2, 2), -1.0, 0, 1.0, says="p is -1")
refusal("Renorm", rand(2, 2), 2.0, 0, -1.0, says="maxNorm is -1")


def renormed(table: torch.Tensor, *rest: Any) -> torch.Tensor:
    return torch.embedding_renorm_(table.clone(), *rest)


case("EmbeddingRenorm", renormed, given([[3, 4], [0, 1], [6, 8], [0, 5]]), given([[0, 1], [3, 0]], "INT64"), 2.5, 2.0)
case("EmbeddingRenorm", renormed, rand(3, 4), given([2], "INT32"), 1.0, 1.0, soc=P950)
refusal("EmbeddingRenorm", rand(3), ints(1, below=3), 1.0, 2.0, says="exactly 2")
