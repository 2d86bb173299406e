"""Reads and writes through masks and through several indices at once, and filling by index."""

import torch

from kit import P310P, P950, Scalar, case, given, ints, out, rand, refusal

UNPLANNABLE = 561103


def index_fill(x: torch.Tensor, dim: int, index: list[int], value: float) -> torch.Tensor:
    return x.index_fill(dim, torch.tensor(index, dtype=torch.int64), value)


ODD = Scalar(2**24 + 1, "INT64")
case("IndexFillTensor", index_fill, rand(2, 4), -1, [3, -4, 3], -1.5, ulps=0)
case("IndexFillTensor", index_fill, given([[0, 1], [0, 0]]), 0, [1], 1, ulps=0, soc=P950)
case("IndexFillTensor", index_fill, rand(), 0, [0], 2, ulps=0)
case("IndexFillTensor", index_fill, rand(2), 0, [], 2, ulps=0)
case("IndexFillTensor", index_fill, given([0, 1]), 0, [0], ODD, of="INT64", soc=P950, skip="types")
case("IndexFillTensor", lambda *_: torch.tensor([2**24, 1]), given([0, 1]), 0, [0], ODD, of="INT64", skip="types")
refusal("IndexFillTensor", rand(2), 0, [0, 2], 1, says="index[1] is 2")
refusal("IndexFillTensor", rand(2), 1, [0], 1, says="dim is 1")
refusal("IndexFillTensor", rand(2), 0, [0], 1j, says="must be real")
refusal("IndexFillTensor", rand(2), 0, [0], 1, rand(3))
refusal("IndexFillTensor", rand(2), 0, [0], 1, out("INT32"))
refusal("IndexFillTensor", rand(2), 0, [0], 1, of="INT8")


def subscript(indices: list[torch.Tensor]) -> tuple[torch.Tensor | slice, ...]:
    return tuple(index if index.numel() else slice(None) for index in indices)


def index(x: torch.Tensor, indices: list[torch.Tensor]) -> torch.Tensor:
    return x[subscript(indices)]


def index_put(
    x: torch.Tensor, indices: list[torch.Tensor], values: torch.Tensor, accumulate: bool, _unsafe: bool
) -> torch.Tensor:
    numbers, result = torch.arange(x.numel()).reshape(x.shape)[subscript(indices)], x.flatten()
    return result.put(numbers, values.squeeze(0).expand(numbers.shape), accumulate).reshape(x.shape)


ALL = ints(0, below=1)
ROWS, COLUMNS = given([[1], [-2]], "INT64"), given([2, 0, -2], "INT64")
MASK, ROW_MASK = given([[0, 1, 1], [1, 0, 0]], "BOOL"), given([0, 1], "BOOL")
for indices in [[ROWS], [ROWS, COLUMNS], [ALL, COLUMNS, ROWS], [ROWS, ALL, COLUMNS], [ALL, given(1, "INT32")], [MASK]]:
    case("Index", index, rand(2, 3, 3), indices, ulps=0)
case("Index", index, given([[0, 1, 1], [1, 0, 1]]), [ROW_MASK, COLUMNS], ulps=0)
case("Index", index, rand(2, 2, 3), [ALL, MASK], ulps=0)
case("Index", lambda x, _: x, rand(), [given([0], "INT64")], ulps=0)
case("Index", lambda *it: index(*it).flatten(), rand(2, 3), [ROWS], ulps=0, warns="undocumented", dense="out")
refusal("Index", rand(2, 3), [rand(2)], says="indices[0] is of type")
refusal("Index", rand(2, 3), [COLUMNS], says="it must be [3, 3]")
refusal("Index", rand(2, 3), [ints(2, below=2), COLUMNS], says="must broadcast")
refusal("Index", rand(3), [COLUMNS, COLUMNS], says="for axis 1")
refusal("Index", rand(3), [ALL], says="only empty")
refusal("Index", rand(3), [ROW_MASK], says="it must be [3]")
refusal("Index", rand(2, 3), [MASK], says="dimensions")
refusal("Index", rand(1, 1), [ints(*[1] * 8, below=1)], says="9 dimensions")
refusal("Index", rand(3), [COLUMNS], out("INT32"))
refusal("Index", rand(3), [COLUMNS], of="BF16", soc=P310P)
refusal("Index", rand(2), [ROW_MASK], of="COMPLEX64", soc=P950, status=UNPLANNABLE)

TWICE = given([1, 0, 1], "INT64")
case("IndexPutImpl", index_put, rand(2, 3), [ROWS], rand(1, 1, 1, 3), False, False, ulps=0)
case("IndexPutImpl", index_put, rand(2, 2, 3), [ROWS, ALL, COLUMNS], rand(2, 3, 2), False, True, ulps=0)
case("IndexPutImpl", index_put, rand(2, 2, 3), [ALL, MASK], rand(2, 3), False, False, ulps=0)
case("IndexPutImpl", index_put, given([[0, 0], [0, 1]]), [ALL, given([0], "INT32")], given(1), False, False, ulps=0)
case("IndexPutImpl", index_put, given([[1, 2], [3, 4]]), [ALL, TWICE], given([[1, 2, 3], [4, 5, 6]]), True, False)
case("IndexPutImpl", index_put, given([0, 2048]), [TWICE], given(1), True, False, of="FLOAT16", ulps=0, skip="types")
case("IndexPutImpl", lambda x, *_: x, rand(2), [given([0, 0], "BOOL")], rand(), False, False, ulps=0)
case("IndexPutImpl", lambda x, *_: x, rand(2), [ALL], rand(), False, False, ulps=0)
refusal("IndexPutImpl", rand(2), [TWICE, TWICE], rand(), False, False, says="at most 1")
refusal("IndexPutImpl", rand(2), [rand(2)], rand(), False, False, says="indices[0] is of type")
refusal("IndexPutImpl", rand(2), [TWICE], rand(dtype="DOUBLE"), False, False, says="values is of type")
refusal("IndexPutImpl", rand(3), [ROW_MASK], rand(), False, False, says="it must be [3]")
refusal("IndexPutImpl", rand(2, 4), [ROW_MASK, TWICE], rand(), False, False, says="it must be [4]")
refusal("IndexPutImpl", rand(2), [TWICE], rand(2), False, False, status=UNPLANNABLE, says="must broadcast")
refusal("IndexPutImpl", rand(2), [TWICE], rand(), False, False, of="COMPLEX64")


def selected(x: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    return x.masked_select(mask != 0)


case("MaskedSelect", selected, rand(2, 3), MASK, out=out(shape=[6]), dense="out", ulps=0)
case("MaskedSelect", selected, given([[0], [1]]), given([2, 0, 1], "UINT8"), out=out(shape=[6]), dense="out", ulps=0)
case("MaskedSelect", selected, rand(2), given(0, "BOOL"), out=out(shape=[2]), dense="out")
case("MaskedSelect", selected, given([3, 5]), ROW_MASK, out=out("DOUBLE", [2]), dense="out")
refusal("MaskedSelect", rand(2), rand(2), says="mask is of type")
refusal("MaskedSelect", rand(3), ROW_MASK, says="must be equal or 1")
refusal("MaskedSelect", rand(2, 3), MASK, says="it must be [6]")
refusal("MaskedSelect", rand(2), ROW_MASK, of="COMPLEX64")

case("NonzeroV2", lambda x: x.nonzero().T, given([[0, 1, 1], [1, 0, 0]]), out=out("INT64", [2, 6]), dense="out")
case("NonzeroV2", lambda x: x.nonzero().T, given([-0.0, torch.nan]), out=out("INT64", [1, 2]), dense="out")
case("NonzeroV2", lambda x: x.nonzero().T, given([0, 0]), out=out("INT64", [1, 2]), dense="out")
refusal("NonzeroV2", rand(2), out("INT32", [1, 2]), says="out is of type")
refusal("NonzeroV2", rand(2), out("INT64", [1, 2]), of="COMPLEX64")
