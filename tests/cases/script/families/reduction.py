"""Sums, extremes, norms, scans and sorting."""

from typing import Any

import torch

from kit import P310P, P910, P950, Scalar, case, given, out, rand, refusal

UNPLANNABLE = 561103
NAN, INF = torch.nan, torch.inf
BITS = given([[0, 1, 0], [0, 0, 0]])
TIES = given([[2, 7, 7, 1, 2], [3, 3, 0, 9, 0]])


def total(x: torch.Tensor, dims: list[int], keep: bool, _dtype: str) -> torch.Tensor:
    return x.sum(dims, keep)


case("ReduceSum", total, rand(2, 3, 2), [0, -1], True, "FLOAT")
case("ReduceSum", total, rand(3, 19), [1], False, "FLOAT")
case("ReduceSum", total, TIES, [], False, "INT32", of="INT32")
case("ReduceSum", total, BITS, [0], False, "INT64", of="BOOL", out=out("INT64"))
case("ReduceSum", lambda x, *_: x.any(1), BITS, [1], False, "BOOL", out=out("BOOL"))
case("ReduceSum", lambda x, *_: x.trunc().sum(), given([1.5, 2.75]), [0], False, "INT8", out=out("INT8"))
case("ReduceSum", total, rand(3), [0], False, "COMPLEX64", of="COMPLEX64")
case("ReduceSum", total, given([2048, 1, 1]), [0], False, "FLOAT16", of="FLOAT16", ulps=0, skip="types")
case("ReduceSum", total, rand(), [0], True, "FLOAT")
case("ReduceSum", total, rand(2, 0), [1], False, "FLOAT")
refusal("ReduceSum", rand(2, 3), [2], True, "FLOAT", says="dims is 2")
refusal("ReduceSum", rand(2, 3), [1, -1], True, "FLOAT", says="twice")
refusal("ReduceSum", rand(2, 3), [1], True, "FLOAT", rand(2), says="it must be [2, 1]")
refusal("ReduceSum", rand(1), [0], True, "INT32", says="out is of type")
refusal("ReduceSum", rand(1), [0], True, "BF16", of="BF16", soc=P910)
refusal("ReduceSum", rand(0), [0], True, "COMPLEX64", rand(1), of="COMPLEX64", says="out is of type")
refusal("ReduceSum", rand(), [0], True, "FLOAT", rand(2), status=UNPLANNABLE)


def mean(x: torch.Tensor, dims: list[int], keep: bool, _: object) -> torch.Tensor:
    return x.mean(dims, keep)


case("Mean", mean, rand(2, 3, 2), [0, -1], False, "FLOAT")
case("Mean", mean, given([[1, 3], [5, 7]]), [], True, "FLOAT")
case("Mean", mean, rand(3), [0], False, "COMPLEX64", of="COMPLEX64")
case("Mean", lambda *_: torch.tensor([-2, 3]), given([[-2, -3], [3, 4]]), [1], False, "INT32", of="INT32", skip="types")
case("Mean", mean, rand(2, 0), [1], False, "FLOAT")
refusal("Mean", rand(2, 3), [1, 1], True, "FLOAT", says="twice")
refusal("Mean", rand(2, 3), [1], True, "FLOAT", says="it must be [2, 1]")
refusal("Mean", rand(1), [0], True, "INT32", says="cannot hold self")
refusal("Mean", rand(1), [0], True, "FLOAT", out("INT32"), says="cannot hold the result")
refusal("Mean", rand(1), [0], True, "FLOAT", of="BOOL")
case("MeanV2", mean, given([[1, 3], [5, 7]]), [1], False, True)
case("MeanV2", mean, rand(2, 3), [], False, False)
case("MeanV2", lambda x, *_: x, rand(2, 3), [], False, True, ulps=0)
refusal("MeanV2", rand(2, 3), [], False, True, rand(), says="it must be [2, 3]")
refusal("MeanV2", rand(1), [0], True, False, out("DOUBLE"))


def scan(x: torch.Tensor, dim: int, exclusive: bool, reverse: bool) -> torch.Tensor:
    sums = x.flip(dim).cumsum(dim).flip(dim) if reverse else x.cumsum(dim)
    return sums - x if exclusive else sums


case("Cumsum", lambda x, dim, _: x.cumsum(dim), rand(3, 4), -1, "FLOAT")
case("Cumsum", lambda x, dim, _: x.cumsum(dim), BITS, 0, "INT64", of="BOOL", out=out("INT64"))
case("Cumsum", lambda x, dim, _: x.cumsum(dim), given([2**24, 1, 1]), 0, "FLOAT", ulps=0, skip="types")
case("Cumsum", lambda x, dim, _: x.cumsum(dim), rand(), 0, "FLOAT")
refusal("Cumsum", rand(2), 1, "FLOAT", says="dim is 1")
refusal("Cumsum", rand(2), 0, "INT32", says="out is of type")
refusal("Cumsum", rand(2), 0, "BOOL", of="BOOL")
refusal("Cumsum", rand(2), 0, "FLOAT", rand(3))
for exclusive, reverse in [(False, True), (True, False), (True, True)]:
    case("CumsumV2", scan, TIES, 1, exclusive, reverse)
refusal("CumsumV2", rand(2), 0, False, False, out("DOUBLE"))

for name, extreme in [("Max", torch.max), ("Min", torch.min)]:
    for values in [rand(3, 4), BITS, given([1, NAN, -INF]), rand()]:
        case(name, extreme, values, ulps=0)
    case(name, extreme, given([2**53 + 1, 2**53 + 3]), of="INT64", skip="types")
    refusal(name, rand(2), says="out has shape")
    refusal(name, rand(1), of="COMPLEX64")

    for values, dim, keep in [(rand(3, 4), 0, True), (TIES, -1, False), (given([1, NAN, NAN]), 0, False)]:
        case(f"{name}Dim", extreme, values, dim, keep, indices=out("INT64"), ulps=0)
    refusal(f"{name}Dim", rand(2), 1, False, rand(), out("INT64", []), says="dim is 1")
    refusal(f"{name}Dim", rand(2, 2), 1, False, rand(2), out("INT64", [2, 1]), says="indices has shape")
    refusal(f"{name}Dim", rand(2, 2), 1, False, rand(2, 1), out("INT64", [2]), says="out has shape")
    refusal(f"{name}Dim", rand(2), 0, False, rand(), out("INT64", []), of="INT32")
ODD = given([2**24 + 1, 0])
case("MaxDim", lambda *_: (2**24, 0), ODD, 0, False, indices=out("INT64"), of="INT64", soc=P310P, skip="types")

for values, dim, keep in [
    (rand(3, 4), 0, True),
    (TIES, -1, False),
    (given([INF, NAN, NAN]), 0, False),
    (rand(), 0, True),
]:
    case("ArgMax", torch.argmax, values, dim, keep, out=out("INT32"))
case("ArgMax", torch.argmax, rand(3), 0, False, out=out("INT8"), warns="undocumented")
refusal("ArgMax", rand(2), -2, False, out("INT64", []), says="dim is -2")
refusal("ArgMax", rand(2, 3), 1, True, out("INT64", [2]), says="it must be [2, 1]")
refusal("ArgMax", rand(2), 0, False, out("INT64", []), of="BOOL")
refusal("ArgMax", rand(2), 0, False, out("INT8", []), soc=P950, status=UNPLANNABLE)

for name, test in [("All", torch.all), ("Any", torch.any)]:

    def truth(x: torch.Tensor, dims: list[int], keep: bool, test: Any = test) -> Any:
        return test(x, dims or None, keep)

    case(name, truth, given([[1, 1], [0, 1], [0, 0]]), [-1], False, out=out("BOOL"))
    case(name, truth, given([[NAN, 0.25], [0, -0.0]]), [1], True, out=out("UINT8"))
    case(name, truth, BITS, [], True, out=out("BOOL"))
    case(name, truth, rand(2, 0), [1], False, out=out("BOOL"))
    refusal(name, rand(2), [0], False, rand(), says="out is of type")
    refusal(name, rand(2), [1], False, out("BOOL", []), says="dim is 1")
    refusal(name, rand(2, 2), [1], False, out("BOOL", [2, 1]), says="it must be [2]")
refusal("All", rand(2), [0, 0], False, out("BOOL", []), says="twice")
refusal("All", rand(2), [0], False, out("BOOL", [1]), says="it must be []")


def sort(x: torch.Tensor, _stable: bool, dim: int, descending: bool) -> Any:
    return x.sort(stable=True, dim=dim, descending=descending)


POSITIONS = out("INT64")
SPECIAL = given([1, NAN, -INF, INF, NAN, 0])
for values, dim, descending in [(rand(4, 3), 0, False), (TIES, -1, True), (SPECIAL, 0, False), (SPECIAL, 0, True)]:
    case("Sort", sort, values, True, dim, descending, indicesOut=POSITIONS, ulps=0)
    case("Argsort", lambda x, *rest: sort(x, True, *rest).indices, values, dim, descending, out=POSITIONS)
case("Sort", sort, rand(), False, 0, False, indicesOut=POSITIONS, ulps=0)
CLOSE = given([1.0002, 1.0001, 0])
case(
    "Sort", lambda x, *rest: sort(x.half(), *rest), CLOSE, True, 0, False, indicesOut=POSITIONS, soc=P910, skip="types"
)
refusal("Sort", rand(2), True, 1, False, out(), POSITIONS, says="dim is 1")
refusal("Sort", rand(2), True, 0, False, rand(3), POSITIONS, says="valuesOut")
refusal("Sort", rand(2), True, 0, False, out(), out("INT32"), says="indicesOut")
refusal("Sort", rand(2), True, 0, False, out(), POSITIONS, of="DOUBLE")
refusal("Sort", rand(2, 1), True, 1, False, out("DOUBLE"), POSITIONS, status=161001)
refusal("Argsort", rand(2), 1, False, POSITIONS, says="dim is 1")
refusal("Argsort", rand(2), 0, False, out("INT32"), says="out is of type")
refusal("Argsort", rand(2), 0, False, out("INT64", [3]), says="out has shape")
refusal("Argsort", rand(2, 1), 1, False, POSITIONS, of="BF16", says="axis 1")

case("Topk", torch.topk, rand(2, 9), 3, -1, True, True, indicesOut=POSITIONS, ulps=0)
case("Topk", torch.topk, given([[3, 0], [1, 2], [2, 1]]), 3, 0, False, True, indicesOut=POSITIONS, ulps=0)
case("Topk", torch.topk, given([1, NAN, 2]), 2, 0, True, True, indicesOut=POSITIONS, ulps=0)
case("Topk", torch.topk, rand(), 1, 0, True, True, indicesOut=POSITIONS, ulps=0)
case("Topk", torch.topk, rand(3), 0, 0, True, True, indicesOut=POSITIONS)
case("Topk", lambda x, *_: (x, torch.arange(3)), rand(3), 3, 0, True, False, indicesOut=POSITIONS, soc=P950)
refusal("Topk", rand(2), 3, 0, True, True, out(), POSITIONS, says="k is 3")
refusal("Topk", rand(), 0, 0, True, True, out(), POSITIONS, says="it must be [0]")
refusal("Topk", rand(2), -1, 0, True, True, out(), POSITIONS, says="k is -1")
refusal("Topk", rand(2), 2, 1, True, True, out(), POSITIONS, says="dim is 1")
refusal("Topk", rand(3), 2, 0, True, True, out(), POSITIONS, says="it must be [2]")
refusal("Topk", rand(2), 2, 0, True, True, out(), out("INT32"), says="indicesOut")
refusal("Topk", rand(2), 2, 0, True, True, out(), POSITIONS, of="BOOL")


def norm(x: torch.Tensor, power: float, dims: list[int], keep: bool, _dtype: str = "") -> Any:
    return torch.linalg.vector_norm(x, power, dims or None, keep)


for power in (0, 1, 2, 3, -1.5, INF, -INF):
    case("Norm", norm, given([[3, -4, 0.5], [0, 1, -2]]), power, [-1], True)
case("Norm", norm, given([[3, 0], [0, 4]]), Scalar(2, "INT64"), [], False)
case("Norm", norm, given([1, NAN, 2]), INF, [0], False)
case("Norm", norm, rand(2, 0), 2, [1], False)
case("Norm", norm, rand(3), 2, [0], False, of="DOUBLE", tolerance={"rtol": 1e-6}, warns="undocumented", skip="types")
refusal("Norm", rand(2), 2, [0, 0], False, rand(), says="twice")
refusal("Norm", rand(2), 2, [0], False, rand(1), says="it must be []")
refusal("Norm", rand(1), 2, [0], True, of="DOUBLE", soc=P950)
refusal("Norm", rand(1), 2, [0], True, out("FLOAT16"), soc=P950, status=UNPLANNABLE)
case("LinalgVectorNorm", norm, rand(2, 3, 2), 2, [0, 2], False, "FLOAT")
case("LinalgVectorNorm", norm, given([300, 400]), 2, [], True, "FLOAT16", of="FLOAT16")
refusal("LinalgVectorNorm", rand(1), 2, [0], True, "FLOAT16", says="out is of type")
refusal("LinalgVectorNorm", rand(1), 2, [0], True, "COMPLEX64", of="COMPLEX64")
refusal("LinalgVectorNorm", rand(1), 2, [0], True, "FLOAT16", out("FLOAT16"), soc=P950)
refusal("LinalgVectorNorm", rand(2), 2, [1], True, "FLOAT", says="dims is 1")
