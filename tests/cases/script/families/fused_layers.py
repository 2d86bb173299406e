"""Steps of layers that the card fuses: a norm with its activation, gathered statistics, and attention's projections."""

from typing import Any

import torch
from torch.nn import functional

from kit import P950, case, given, out, rand, refusal

CLOSE = {"atol": 1e-6}


def group_norm(x: torch.Tensor, gamma: Any, beta: Any, groups: int, eps: float, activates: bool = True) -> Any:
    area = x[0, 0].numel()
    y, mean, rstd = torch.native_group_norm(x, gamma, beta, len(x), x.shape[1], area, groups, eps)
    return functional.silu(y) if activates else y, mean, rstd


X, CHANNELS, STATISTIC = rand(2, 4, 3), rand(4), rand(2, 2)
case("GroupNormSilu", group_norm, X, CHANNELS, CHANNELS, 2, 1e-5, tolerance=CLOSE)
case("GroupNormSilu", group_norm, rand(2, 6), None, None, 2, 1e-5, tolerance=CLOSE)
WIDE = rand(4, dtype="FLOAT")
case("GroupNormSilu", group_norm, X, WIDE, WIDE, 2, 1e-5, of="FLOAT16", skip="types")
floats = {"meanOut": out("FLOAT"), "rstdOut": out("FLOAT")}
case("GroupNormSilu", group_norm, X, WIDE, WIDE, 2, 1e-5, of="FLOAT16", soc=P950, skip="types", **floats)
for activates in (False, True):
    case("GroupNormSiluV2", group_norm, X, CHANNELS, CHANNELS, 2, 1e-5, activates, tolerance=CLOSE)
refusal("GroupNormSilu", X, None, None, 3, 1e-5, X, rand(2, 3), rand(2, 3), says="multiple")
refusal("GroupNormSilu", X, None, None, 2, 0.0, X, STATISTIC, STATISTIC, says="eps")
refusal("GroupNormSilu", X, rand(3), None, 2, 1e-5, X, STATISTIC, STATISTIC, says="gamma")
refusal("GroupNormSiluV2", X, None, None, 0, 1e-5, True, X, STATISTIC, STATISTIC, says="group")

PARTS = torch.tensor([[1, -2], [0.5, 3], [2, 1], [-1.5, 0], [4, 0.5]], dtype=torch.float64).split([2, 3])


def gathered(
    _sums: torch.Tensor,
    _squares: torch.Tensor,
    _counts: torch.Tensor,
    mean: torch.Tensor,
    variance: torch.Tensor,
    momentum: float,
    eps: float,
) -> Any:
    mean, variance = mean.clone(), variance.clone()
    _, *statistics = torch.native_batch_norm(torch.cat(PARTS), None, None, mean, variance, True, momentum, eps)
    return mean, variance, *statistics


SUMS, SQUARES = (given(torch.stack([(part**power).sum(0) for part in PARTS])) for power in (1, 2))
PAIR = rand(2, low=0.5, high=2)
for counts in (given([2, 3], "INT32"), given([2.5, 3.0])):
    case("SyncBatchNormGatherStats", gathered, SUMS, SQUARES, counts, PAIR, PAIR, 0.25, 1e-5)
refusal("SyncBatchNormGatherStats", SUMS, SQUARES, rand(3), PAIR, PAIR, 0.25, 1e-5, PAIR, PAIR, says="sampleCount")
refusal("SyncBatchNormGatherStats", rand(0, 2), rand(0, 2), rand(0), PAIR, PAIR, 0.25, 1e-5, PAIR, PAIR, says="rows")
refusal("SyncBatchNormGatherStats", SUMS, SQUARES, PAIR, PAIR, PAIR, 0.25, 1e-5, PAIR, PAIR, of="BF16")

QKV, BIAS, HEADS = rand(2, 3, 12), rand(12), rand(2, 2, 3, 2)
case("TransformBiasRescaleQkv", torch._transform_bias_rescale_qkv, QKV, BIAS, 2)
refusal("TransformBiasRescaleQkv", QKV, BIAS, 3, HEADS, HEADS, HEADS, status=561002, says="multiple")
refusal("TransformBiasRescaleQkv", QKV, rand(4), 2, HEADS, HEADS, HEADS, status=561002, says="qkvBias")
refusal("TransformBiasRescaleQkv", QKV, BIAS, 2, HEADS, HEADS, HEADS, of="DOUBLE")
