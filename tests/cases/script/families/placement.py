"""Writes at places that an input gives, and sums over runs and bags."""

from typing import Any

import torch

from kit import P310P, P950, case, given, ints, out, rand, refusal

UNPLANNABLE = 561103
GRID = given([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
PAIR = given([[10, 20, 30], [40, 50, 60]])
BITS = given([[0, 1, 0], [1, 0, 0]])


def at(values: Any) -> Any:
    return given(values, "INT64")


def added(x: torch.Tensor, dim: int, index: torch.Tensor, source: torch.Tensor, alpha: int, mode: int) -> torch.Tensor:
    return x.index_add(dim, index, source, alpha=alpha if mode else 1)


case("IndexAddV2", added, GRID, 0, at([2, 2]), PAIR, 3, 0, of="FLOAT16")
case("IndexAddV2", added, PAIR, 1, at([2, 0, 2]), BITS, 2, 1)
case("IndexAddV2", added, GRID, -2, at([1, 0]), PAIR, 1, 0, warns="undocumented", skip=["types", "views"])
refusal("IndexAddV2", rand(2, 3), 1, ints(3, below=3), rand(2, 3), 1, 0, status=UNPLANNABLE, says="mode 0")
refusal("IndexAddV2", rand(2), 0, ints(2, below=2), rand(2), 0.5, 1, of="INT32", says="cannot hold alpha")

case("IndexFill", torch.index_fill, GRID, 1, at([0, -1, 0]), 11)
case("IndexFill", torch.index_fill, BITS, 0, at(1), 1)
case("IndexFill", torch.index_fill, rand(2, 3, 2), -2, at([1]), 0.5, soc=P950)
case("IndexFill", lambda x, dim, index, value: x.index_fill(dim, index[1:2], value), GRID, 0, at([3, 1, -4]), 0)
case("IndexFill", torch.index_fill, rand(), 0, at([0]), 2)
case("IndexFill", torch.index_fill, GRID, 0, ints(0, below=1), 2)
refusal("IndexFill", rand(2), 1, at([0]), 1, says="dim is 1")
refusal("IndexFill", rand(2), 0, rand(1), 1, says="index is of type")
refusal("IndexFill", rand(2), 0, at([0]), 1, soc=P310P)

case("InplaceMaskedScatter", torch.masked_scatter, PAIR, given([[1, 0, 1], [0, 1, 0]], "BOOL"), GRID)
case("InplaceMaskedScatter", lambda x, mask, y: x.masked_scatter(mask != 0, y), BITS, given([2, 0, 1], "UINT8"), BITS)
case("InplaceMaskedScatter", torch.masked_scatter, rand(), given(1, "BOOL"), rand(2))
case("InplaceMaskedScatter", torch.masked_scatter, rand(2), given([0, 0], "BOOL"), rand(0))
refusal("InplaceMaskedScatter", rand(2), rand(2), rand(2), says="mask is of type")
refusal("InplaceMaskedScatter", rand(2), rand(2, 2, dtype="BOOL"), rand(2), says="selfRef has shape")

case("InplacePut", torch.put, GRID, at([8, 0, 4, 1, 2, 5]), PAIR, False)
case("InplacePut", torch.put, GRID, at([[7, 7, 0], [1, 7, 2]]), PAIR, True)
case("InplacePut", torch.put, rand(), at(0), rand(1), False)
refusal("InplacePut", rand(3), at([0]), rand(2), False, says="source has 2 elements")
refusal("InplacePut", rand(0), at([0]), rand(1), False, says="selfRef has shape")
refusal("InplacePut", rand(3), at([0]), rand(1), True, of="BF16")


def reduced(x: torch.Tensor, dim: int, index: torch.Tensor, src: torch.Tensor, code: int, own: bool) -> torch.Tensor:
    return x.scatter_reduce(dim, index, src, ["", "sum", "prod", "amax", "amin", "mean"][code], include_self=own)


PICKS, TERMS = at([[2, 2, 0], [1, 1, 1]]), given([[3, 6, 9, 1], [2, 4, 3, 1]])
case("ScatterReduce", reduced, GRID, 1, PICKS, TERMS, 1, True)
for code, own in [(1, False), (2, False), (3, True), (3, False), (4, True), (4, False)]:
    case("ScatterReduce", reduced, GRID, -1, PICKS, TERMS, code, own, soc=P950, warns="undocumented")
for own in (False, True):
    for dtype in ("FLOAT", "INT32"):
        options: dict[str, Any] = {"of": dtype, "soc": P950, "warns": "undocumented", "skip": "types"}
        case("ScatterReduce", reduced, given([-4, 1, 7]), 0, at([0, 0, 1]), given([1, -2, 2]), 5, own, **options)
refusal("ScatterReduce", GRID, 1, PICKS, TERMS, 3, True, says="must be 1 and true")
refusal("ScatterReduce", GRID, 1, PICKS, TERMS, 1, True, of="FLOAT16")
refusal("ScatterReduce", GRID, 1, PICKS, TERMS, 6, True, soc=P950, says="reduce is 6")


def by_coordinates(x: torch.Tensor, indices: torch.Tensor, updates: torch.Tensor) -> torch.Tensor:
    return x.index_put(tuple(indices.unbind(-1)), updates)


case("ScatterNd", by_coordinates, GRID, at([[2], [0]]), PAIR, warns="undocumented")
case("ScatterNd", by_coordinates, BITS, at([[1, 2], [0, 1]]), given([1, 0]), warns="undocumented")
refusal("ScatterNd", GRID, at([[2], [0]]), rand(2, 2), says="it must be [2, 3]")
refusal("ScatterNd", rand(2), at([[0, 0]]), rand(1), says="last axis of indices")
case("ScatterNdUpdate", by_coordinates, GRID, at([[2], [0]]), PAIR)
case("ScatterNdUpdate", by_coordinates, rand(2, 3, 2), at([[[1, 2]], [[0, 1]]]), rand(2, 1, 2))
SKIPS: dict[str, Any] = {"soc": P950, "warns": "index-out-of-range"}
case("ScatterNdUpdate", lambda x, i, y: by_coordinates(x, i[1:], y[1:]), GRID, at([[-1], [1]]), PAIR, **SKIPS)
refusal("ScatterNdUpdate", GRID, at([[2], [0]]), rand(2, 2), status=UNPLANNABLE, says="it must be [2, 3]")
refusal("ScatterNdUpdate", GRID, at([[2], [0]]), PAIR, of="INT32", soc=P950)


def appended(data: torch.Tensor, indices: torch.Tensor, updates: torch.Tensor, axis: int) -> torch.Tensor:
    places = indices.tolist() if indices.dim() == 2 else enumerate(indices.flatten().tolist())
    data, axis = data.clone(), axis % data.dim()
    for (member, start), update in zip(places, updates, strict=True):
        data[member].narrow(axis - 1, start, updates.shape[axis]).copy_(update)
    return data


case("InplaceScatterUpdate", appended, rand(2, 2, 3, 2), at([2, 0]), rand(2, 2, 1, 2), -2)
case("InplaceScatterUpdate", appended, GRID, at([[2, 1], [0, 0]]), given([[10, 20], [30, 40]]), 1)
case("InplaceScatterUpdate", appended, rand(2, 4), at(1), rand(1, 3), -1)
refusal("InplaceScatterUpdate", rand(2, 3), at([0, 0]), rand(2), 1, says="exactly 2")
refusal("InplaceScatterUpdate", rand(2, 3), at([0, 0]), rand(2, 0), 1, says="updates has shape")
refusal("InplaceScatterUpdate", rand(2, 3), at([0, 0]), rand(2, 3), 0, status=UNPLANNABLE, says="axis is 0")
refusal("InplaceScatterUpdate", rand(2, 3), at([0]), rand(2, 1), 1, status=UNPLANNABLE, says="indices has shape")


def run_sums(gradient: torch.Tensor, repeats: torch.Tensor, axis: int) -> torch.Tensor:
    lengths = repeats.tolist() if repeats.numel() > 1 else int(repeats)
    return torch.stack([run.sum(axis) for run in gradient.split(lengths, axis)], axis)


case("RepeatInterleaveGrad", run_sums, rand(2, 4, 2), at([1, 0, 3]), 1, soc=P950)
case("RepeatInterleaveGrad", run_sums, rand(2, 6), at([2]), -1, warns="undocumented")
refusal("RepeatInterleaveGrad", rand(2, 4), at([1, 3]), 1, status=561002, says="it must have 4")
refusal("RepeatInterleaveGrad", rand(2), at([1, 1]), 0, of="INT32")


def bags(soc: str | None, mode: int, last: bool = False, padding: int = -1, scales: Any = None) -> None:
    picks, starts = [1, 3, 0, 1, 2], [0, 3, 3]
    members = [[pick for pick in part if pick != padding] for part in (picks[:3], [], picks[3:])]
    sizes = [len(part) if mode or soc else 0 for part in members]

    def formula(table: torch.Tensor, indices: torch.Tensor, offsets: torch.Tensor, *rest: Any) -> Any:
        totals, _, _, winners = torch.embedding_bag(
            table, indices, offsets, *rest[:-1], None if padding < 0 else padding
        )
        if mode == 2:
            winners[1] = -1 if soc else 0
        else:
            winners = torch.zeros(0) if soc else sizes
        return totals, [0, 0, 0, 2, 2], sizes + [0] * (last and bool(soc)), winners

    records = {name: out("INT64") for name in ("offset2bag", "bagSize", "maxIndices")}
    offsets = at(starts + [len(picks)] * last)
    case(
        "EmbeddingBag",
        formula,
        rand(4, 3),
        at(picks),
        offsets,
        False,
        mode,
        False,
        scales,
        last,
        padding,
        soc=soc,
        **records,
    )


for product in (None, P950):
    bags(product, 0, scales=rand(5))
    bags(product, 1, last=True, padding=1)
    bags(product, 2, padding=3)
RECORDS = [out("INT64", [2]), out("INT64", [1]), out("INT64", [1])]
refusal(
    "EmbeddingBag",
    rand(1, 3),
    at([0, 0]),
    at([0]),
    False,
    1,
    False,
    rand(2),
    False,
    -1,
    rand(1, 3),
    *RECORDS,
    says="null",
)
refusal(
    "EmbeddingBag",
    rand(2, 3),
    at([0, 1]),
    at([0]),
    False,
    0,
    False,
    None,
    False,
    -1,
    rand(2, 3),
    *RECORDS,
    says="[1, 3]",
)
