"""Generators that read their seed from a tensor, and those that came with Ascend950."""

import math
from typing import Any

import torch

from kit import P910, P950, case, given, out, rand, refusal

from .random import (
    MASK,
    NEAR,
    PLANNING,
    SEED,
    SHAPES,
    WEIGHTS,
    WORD,
    chances,
    drawn_mask,
    multinomial,
    normal,
    uniform,
    words,
)

TILING = 561002
# The offset is 8 + 4.
STORED = given([SEED], "INT64"), given([8], "INT64"), 4
NARROW = given([1], "INT32"), given([8], "INT64"), 4

for shape in SHAPES:
    case("InplaceNormalTensor", lambda *_, s=shape: normal(s, 20.0, 2.0, SEED, 12), 20.0, 2.0, *STORED, **NEAR)
    case("InplaceRandomTensor", lambda *_, s=shape: uniform(s, 3, 100, SEED, 12).trunc(), 3, 100, *STORED, ulps=0)
    case(
        "InplaceUniformTensor",
        lambda *_, s=shape: uniform(s, -1, 1, SEED, 12),
        -1.0,
        1.0,
        *STORED,
        ulps=0,
        skip="types",
    )
UNSIGNED = given([SEED], "UINT64"), given([8], "UINT64"), 4
case("InplaceUniformTensor", lambda *_: torch.full([2], 3.0), 3.0, 3.0, *UNSIGNED, soc=P950)
refusal("InplaceNormalTensor", rand(2), 0.0, 1.0, *NARROW, says="seedTensor")
refusal("InplaceNormalTensor", rand(2), 0.0, 1.0, STORED[0], given(8, "INT64"), 0, says="offsetTensor")
refusal("InplaceNormalTensor", rand(2), 0.0, -1.0, *STORED, says="std")
refusal("InplaceUniformTensor", rand(2), 0.0, 1.0, *NARROW, soc=P950, says="seedTensor")
refusal("InplaceUniformTensor", rand(2), 0.0, 1.0, *NARROW, status=PLANNING, says="seedTensor")
refusal("InplaceUniformTensor", rand(2), 0.0, 1.0, rand(0, dtype="INT64"), *STORED[1:], says="empty")
refusal("InplaceRandomTensor", rand(2), 0, 3, *UNSIGNED, soc=P950, status=PLANNING, says="seedTensor")
refusal("InplaceRandomTensor", rand(2), 3, 3, *STORED, says="from")

for count, replacement in [(6, True), (4, False)]:
    picks = lambda *given: multinomial(*given[:3], SEED, 12)
    case("MultinomialTensor", picks, WEIGHTS, count, replacement, *STORED, out=out("INT64"))
case(
    "MultinomialTensor",
    lambda w, *_: multinomial(w, 6, True, SEED, 12, P950),
    WEIGHTS,
    6,
    True,
    *STORED,
    soc=P950,
    skip="types",
)
refusal("MultinomialTensor", WEIGHTS, 2, True, *UNSIGNED, out("INT64", [2, 2]), says="seedTensor")

for sizes, prob in [([3, 50], 0.25), ([5], 0.0), ([0, 5], 0.5)]:
    mask = lambda sizes, prob, *_: drawn_mask(sizes, prob, SEED, 12)
    case("DropoutGenMaskV2Tensor", mask, sizes, prob, *STORED, "FLOAT", out=out("UINT8"), skip=["types", "threads"])
refusal("DropoutGenMaskV2Tensor", [129], 0.5, *STORED, "FLOAT", out("UINT8", [16]), says="32")


def any_integers(dtype: str, count: int) -> torch.Tensor:
    drawn = [(high * WORD + low) % count for high, low, _, _ in words((6, 4), SEED, 12, True).tolist()]
    return torch.tensor(drawn).to(torch.int64 if "INT" in dtype else torch.float64)


for name, origin in [("InplaceRandomWithoutFromTo", (SEED, 12)), ("InplaceRandomWithoutFromToTensor", STORED)]:
    for dtype, count in [
        ("FLOAT", 2**24 + 1),
        ("FLOAT16", 2**11 + 1),
        ("BF16", 2**8 + 1),
        ("DOUBLE", 2**31),
        ("INT8", 2**7),
        ("UINT8", 2**8),
        ("INT32", 2**31),
        ("INT64", 2**63),
        ("BOOL", 2),
    ]:
        expected = any_integers(dtype, count)
        case(name, lambda *_, all=expected: all, *origin, selfRef=out(dtype), soc=P950, ulps=0, skip="types")
    refusal(name, rand(2), *origin, status=PLANNING, says="Ascend950")
    refusal(name, rand(2), *origin, of="COMPLEX64", soc=P950)
refusal("InplaceRandomWithoutFromToTensor", rand(2), *NARROW, soc=P950, says="seedTensor")

for shape in SHAPES:
    times = -chances(shape, SEED, 12, True).log() / 2
    case("SimThreadExponential", lambda *_, all=times: all, math.prod(shape), 2.0, SEED, 12, skip="threads", **NEAR)
refusal("SimThreadExponential", rand(2), 3, 1.0, 1, 0, status=TILING, says="count")
refusal("SimThreadExponential", rand(2), 2, 0.0, 1, 0, status=TILING, says="lambda")
refusal("SimThreadExponential", rand(2), 2, -1.0, 1, 0, soc=P950, status=TILING, says="lambda")
refusal("SimThreadExponential", rand(2), 2, 1.0, 1, 2, soc=P950, status=TILING, says="offset")
refusal("SimThreadExponential", rand(2), 2, 1.0, 1, 0, of="DOUBLE")
refusal("SimThreadExponential", rand(2), 2, 1.0, 1, 0, soc=P910)


def multiplied(values: torch.Tensor, mask: torch.Tensor, scale: float) -> torch.Tensor:
    return values * (mask[:, None] >> torch.arange(8) & 1).flatten()[: values.numel()].reshape(values.shape) * scale


def dropout(values: torch.Tensor, _: None, prob: float, seed: int, offset: int) -> tuple[torch.Tensor, torch.Tensor]:
    kept = chances((-(-values.numel() // 128) * 16, 8), seed, offset, True) < 1 - prob
    mask = (kept * 2 ** torch.arange(8)).sum(1)
    return multiplied(values, mask, 1 / (1 - prob)) if prob < 1 else torch.zeros_like(values), mask


for values, prob in [
    (rand(3, 4), 0.75),
    (rand(3, 4), 0.0),
    (rand(3, 4), 1.0),
    (given([math.inf] * 6), 0.5),
    (rand(0), 0.5),
]:
    case("DropoutV3", dropout, values, None, prob, SEED, 12, maskOut=out("UINT8"), soc=P950, ulps=0)
MASK_OUT: dict[str, Any] = {"maskOut": out("UINT8", [16])}
refusal("DropoutV3", rand(4), rand(1), 0.5, 1, 0, soc=P950, says="optionalNoiseShape", **MASK_OUT)
refusal("DropoutV3", rand(4), None, 1.5, 1, 0, soc=P950, says="p is", **MASK_OUT)
refusal("DropoutV3", rand(4), None, 0.5, 1, 2, soc=P950, status=PLANNING, says="offset", **MASK_OUT)
refusal("DropoutV3", rand(4), None, 0.5, 1, 0, status=PLANNING, says="Ascend950", **MASK_OUT)
case("DropoutV3Grad", multiplied, rand(3, 4), MASK, 4.0, soc=P950, ulps=0)
refusal("DropoutV3Grad", rand(129), MASK, 2.0, soc=P950, says="mask")
refusal("DropoutV3Grad", rand(4), MASK, 2.0, says="Ascend950")

for dtype in ("UINT8", "FLOAT16"):
    case("MaskedScale", lambda x, mask, scale: x * mask * scale, rand(2, 3), rand(2, 3, dtype=dtype), 2.0, soc=P950)
refusal("MaskedScale", rand(2), rand(1), 2.0, soc=P950, says="mask")
refusal("MaskedScale", rand(2), rand(2, dtype="BOOL"), 2.0, soc=P950, says="mask")
refusal("MaskedScale", rand(2), rand(2), 2.0, says="Ascend950")
