"""Quantised weights, and the conversion to FRACTAL_NZ."""

import math
import struct
from collections.abc import Callable
from typing import Any

import torch

from kit import P310P, P910, P950, Tensor, case, given, out, pack_nibbles, rand, raw, refusal, to_fractal_nz

NZ = "FRACTAL_NZ"
OPERATOR = "WeightQuantBatchMatmulV2"
Optional = torch.Tensor | None


def integers(*shape: int, below: int = 8) -> torch.Tensor:
    return torch.randint(-below, below, shape, generator=torch.Generator().manual_seed(math.prod(shape))).double()


def factors(*shape: int, transposed: bool = False, dtype: str | None = None) -> Tensor:
    """Multiples of a quarter, with which every sum is exact."""
    return given(integers(*shape, below=4) / 4, dtype, **({"strides": [1, shape[0]]} if transposed else {}))


def weights(k: int, n: int, dtype: str = "INT8", transposed: bool = False, tiled: bool = False) -> Tensor:
    values = integers(k, n)
    stored, layout = values.T if transposed else values, dict[str, Any]({"strides": [1, k]} if transposed else {})
    if tiled:
        stored = to_fractal_nz(stored, 32 if dtype == "INT8" else 64)
        layout |= {"format": NZ, "storage": list(stored.shape)}
    return raw(values, stored.to(torch.int8) if dtype == "INT8" else pack_nibbles(stored), dtype, **layout)


def in_words(values: torch.Tensor, data: torch.Tensor, dtype: str, transposed: bool = False) -> Tensor:
    """Eight weights to an element."""
    k, n = values.shape
    shape, strides = ((k // 8, n), [1, k // 8]) if transposed else ((k, n // 8), [n // 8, 1])
    return Tensor(shape, dtype, {"strides": strides}, values=values, data=data)


def packed(scales: list[float], offsets: list[int]) -> Tensor:
    """As aclnnTransQuantParam packs them. The formula gets the scales as real parts and the offsets as imaginary."""
    bits = [
        struct.unpack("<I", struct.pack("<f", s))[0] | (o & 0x1FF) << 37 | 1 << 46
        for s, o in zip(scales, offsets, strict=True)
    ]
    return raw(
        torch.tensor([complex(s, o) for s, o in zip(scales, offsets, strict=True)]), torch.tensor(bits), "UINT64"
    )


def formula(
    x: torch.Tensor,
    weight: torch.Tensor,
    scale: torch.Tensor,
    offset: Optional,
    quant: Optional,
    _quant_offset: Optional,
    bias: Optional,
    group: int,
) -> torch.Tensor:
    def spread(values: torch.Tensor) -> torch.Tensor:
        return values.repeat_interleave(group, 0)[: len(weight)] if group else values

    y = x @ ((weight + (0 if offset is None else spread(offset))) * spread(scale.real))
    y = y if bias is None else y + bias
    return y if quant is None else ((y * quant.real).round() + quant.imag).clamp(-128, 127)


def legal(
    x: Tensor, weight: Tensor, scale: Tensor, group: int = 0, by: Callable[..., Any] = formula, **more: Any
) -> None:
    case(
        OPERATOR,
        by,
        x,
        weight,
        scale,
        antiquantGroupSize=group,
        **({"of": "FLOAT16", "skip": "views", "ulps": 0} | more),
    )


def refused(says: str, k: int = 64, n: int = 2, status: int = 161002, soc: str | None = None, **changes: Any) -> None:
    """A legal call but for `changes`."""
    arguments = {"x": rand(2, k), "weight": rand(k, n, dtype="INT8"), "antiquantScale": rand(n), "y": out(shape=[2, n])}
    refusal(
        OPERATOR, **(arguments | {"antiquantGroupSize": 0} | changes), of="FLOAT16", status=status, soc=soc, says=says
    )


legal(factors(2, 3), weights(3, 2), given([0.5]))
legal(factors(2, 3), weights(3, 2), factors(2), antiquantOffsetOptional=factors(2), biasOptional=factors(1, 2))
legal(factors(2, 3, transposed=True), weights(3, 2), factors(1, 2), of="BF16", biasOptional=factors(2, dtype="FLOAT"))
legal(factors(1, 40), weights(40, 2), factors(2, 2), 32, antiquantOffsetOptional=factors(2, 2))
for kind in ("INT8", "INT4"):
    legal(factors(1, 64), weights(64, 3, kind, transposed=True), factors(2, 3, transposed=True), 32)
legal(factors(1, 64), weights(64, 3, transposed=True), factors(2, 3), 32, warns="undocumented")
legal(factors(2, 2), weights(2, 4, "INT4"), factors(4))
legal(factors(1, 2), in_words(integers(2, 8), pack_nibbles(integers(2, 8)), "INT32"), factors(8))
legal(factors(1, 16), in_words(integers(16, 2), pack_nibbles(integers(16, 2).T), "INT32", transposed=True), factors(2))
legal(factors(1, 3), weights(3, 2, tiled=True), factors(2))
legal(factors(1, 4), weights(4, 2, "INT4", transposed=True, tiled=True), factors(2))
legal(factors(2, 3), weights(3, 3), given([8]), quantScaleOptional=packed([0.25, 16, -1.5], [0, 3, -20]), y=out("INT8"))
legal(
    factors(1, 64),
    weights(64, 64, transposed=True),
    packed([0.5, 0.25] * 32, [0] * 64),
    antiquantOffsetOptional=given([1, -2] * 32, "INT32"),
)
legal(factors(2, 1, 3), weights(3, 2), factors(2), soc=P310P, biasOptional=factors(2, 1, 2))
AS_STORED = to_fractal_nz(integers(2, 3), 32).to(torch.int8)
legal(
    factors(1, 3),
    raw(integers(2, 3), AS_STORED, "INT8", format=NZ, storage=list(AS_STORED.shape)),
    factors(2, 1),
    by=lambda x, weight, scale, *_: x @ (weight * scale).T,
    soc=P310P,
)
legal(factors(1, 3), raw(integers(3, 2), integers(3, 2).to(torch.float8_e4m3fn), "FLOAT8_E4M3FN"), factors(2), soc=P950)
CODES, EXPONENTS = integers(33, 8).long() & 15, integers(2, 8, below=2)
FLOAT4 = torch.tensor([0, 0.5, 1, 1.5, 2, 3, 4, 6]).double()[CODES & 7] * (1 - 2 * (CODES >> 3))
POWERS = (2**EXPONENTS, (EXPONENTS + 127).to(torch.uint8))
legal(factors(1, 33), raw(FLOAT4, pack_nibbles(CODES), "FLOAT4_E2M1"), raw(*POWERS, "FLOAT8_E8M0"), 32, soc=P950)
legal(factors(1, 33), in_words(FLOAT4, pack_nibbles(CODES), "FLOAT"), raw(*POWERS, "UINT8"), 32, soc=P950)

QUANTISED = {"quantScaleOptional": rand(2, dtype="UINT64"), "y": out("INT8", [2, 2])}
TILES = {"format": NZ, "storage": [1, 4, 16, 32]}
refused("does not support", soc=P910, status=361001)
refused("must be null", soc=P950, status=161001, **QUANTISED)
refused("format", soc=P950, weight=rand(64, 2, dtype="INT8", **TILES))
refused("contiguous on this product", soc=P950, x=rand(2, 64, strides=[1, 2]))
refused("contiguous or transposed", x=rand(2, 64, strides=[65, 1]))
refused("contiguous, as weight is", antiquantScale=rand(2, strides=[2]))
refused("transposed, as weight is", soc=P950, weight=weights(64, 2, transposed=True), antiquantScale=rand(1, 2))
refused("y has shape", y=out(shape=[2, 2], strides=[3, 1]))
refused("x is of type", x=rand(2, 64, dtype="FLOAT"))
refused("weight is of type", soc=P310P, weight=weights(64, 2, "INT4"))
refused("y is of type", y=out("INT8", [2, 2]))
refused("antiquantScale is of type", antiquantScale=rand(2, dtype="BF16"))
refused("antiquantOffsetOptional is of type", antiquantOffsetOptional=rand(2, dtype="INT32"))
refused("must be null", soc=P950, weight=rand(64, 2, dtype="HIFLOAT8"), antiquantOffsetOptional=rand(2))
refused("biasOptional is of type", biasOptional=rand(2, dtype="FLOAT"))
refused("quantScaleOptional is of type", quantScaleOptional=rand(2, dtype="FLOAT"), y=QUANTISED["y"])
refused("needs quantScaleOptional", quantOffsetOptional=rand(2, dtype="FLOAT"))
refused("format", antiquantScale=rand(2, format="NCHW"))
refused("dimensions", x=rand(1, 2, 64))
refused("columns", x=rand(2, 32))
refused("empty", x=rand(0, 64))
refused("65535", k=65536)
refused("even", n=3, weight=rand(64, 3, dtype="INT4"))
refused("y has shape", y=out(shape=[2, 3]))
for size in (-32, 16, 64):
    refused("antiquantGroupSize", antiquantGroupSize=size)
refused("antiquantScale has shape", antiquantGroupSize=32)
refused("antiquantScale has shape", antiquantScale=rand(3))
refused("antiquantOffsetOptional has shape", antiquantOffsetOptional=rand(1))
refused("quantScaleOptional has shape", quantScaleOptional=rand(1, 1, dtype="UINT64"), y=QUANTISED["y"])
refused("biasOptional has shape", biasOptional=rand(1))
refused("a packed scale", antiquantScale=rand(2, dtype="UINT64"))
refused("8-bit float", soc=P950, weight=rand(64, 2, dtype="HIFLOAT8"), antiquantScale=rand(1))
refused("FLOAT4", soc=P950, weight=rand(64, 2, dtype="FLOAT4_E2M1"))
refused("more than one scale", weight=rand(64, 2, dtype="INT8", **TILES), antiquantScale=rand(1))
refused("to be transposed", weight=rand(64, 2, dtype="INT4", **TILES))
refused("whole groups", weight=rand(64, 2, dtype="INT4", **TILES), antiquantScale=rand(2, 2), antiquantGroupSize=32)
refused("storage", weight=rand(64, 2, dtype="INT8", format=NZ))


def with_room(values: torch.Tensor, dtype: str, **options: Any) -> None:
    """A weight at the start of a storage that holds its tiles."""
    stored = values.to({"FLOAT16": torch.half, "BF16": torch.bfloat16, "INT8": torch.int8}[dtype])
    tiles = to_fractal_nz(stored, 32 // stored.element_size())
    data = torch.cat([stored.flatten(), stored.new_ones(tiles.numel() - stored.numel())])
    case(
        "TransMatmulWeight",
        lambda _: tiles,
        raw(values, data, dtype, storage=[len(data)]),
        skip=["views", "types"],
        **options,
    )


with_room(integers(2, 18), "FLOAT16")
with_room(integers(2, 2, 3), "BF16")
with_room(integers(17, 2), "INT8", soc=P310P)
refusal("TransMatmulWeight", rand(16, 16))
refusal("TransMatmulWeight", rand(16, 16), of="BF16", soc=P310P)
refusal("TransMatmulWeight", rand(16, 16, format=NZ), of="FLOAT16", says="format")
refusal("TransMatmulWeight", rand(16), of="FLOAT16", says="dimensions")
refusal("TransMatmulWeight", rand(2, 16, 16), of="FLOAT16", soc=P950, says="dimensions")
