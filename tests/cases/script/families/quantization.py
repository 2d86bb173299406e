"""Quantisation, and products of quantised matrices."""

from typing import Any

import torch
from torch.nn import functional

from kit import P310P, P910, P950, Tensor, case, given, ints, out, pack_nibbles, rand, raw, refusal, to_fractal_nz

PLANNING, TILING = 561103, 561002
Values = torch.Tensor
ROUNDINGS = {"round": torch.round, "floor": torch.floor, "ceil": torch.ceil, "trunc": torch.trunc}
INT8, INT32, INT4, E4M3 = 2, 3, 29, 36


def narrow(values: Values, dtype: str = "INT8") -> Values:
    """The result for an output of that type, where an INT32 holds eight INT4."""
    if dtype == "FLOAT8_E4M3FN":
        return values.clamp(-448, 448).to(torch.float8_e4m3fn)
    if dtype == "INT8":
        return values.round().clamp(-128, 127).long()
    packed = pack_nibbles(values.round().clamp(-8, 7))
    return packed if dtype == "INT4" else packed.view(torch.int32).reshape(*values.shape[:-1], -1).long()


def stretched(values: Values, dtype: str = "INT8") -> tuple[Values, Values]:
    scale = values.abs().amax(-1) / {"INT8": 127, "FLOAT8_E4M3FN": 448}.get(dtype, 7)
    return narrow((values / scale[..., None]).nan_to_num(0), dtype), scale


def along(factors: Values | None, x: Values, axis: int) -> Values | int:
    return 0 if factors is None else factors.reshape(-1, *[1] * (x.dim() - 1 - axis % x.dim()))


def scales(*shape: int, dtype: str | None = None) -> Tensor:
    return rand(*shape, low=0.25, high=2, dtype=dtype)


def whole(*shape: int, dtype: str = "INT8") -> Tensor:
    return ints(*shape, low=-20, below=20, dtype=dtype)


def pattern(*shape: int, limit: int = 8) -> Values:
    return (torch.arange(torch.Size(shape).numel()) * 7 % (2 * limit - 1) - limit).reshape(shape)


def nibbles(*shape: int) -> Tensor:
    return raw(pattern(*shape), pack_nibbles(pattern(*shape)), "INT4")


def tiled(values: Values, dtype: str = "INT8", transposed: bool = False) -> Tensor:
    kind = torch.int8 if dtype == "INT8" else torch.float16
    stored = to_fractal_nz(values.mT if transposed else values, 32 // kind.itemsize).to(kind)
    layout = {"strides": list(values.mT.contiguous().mT.stride())} if transposed else {}
    return raw(values, stored, dtype, format="FRACTAL_NZ", storage=list(stored.shape), **layout)


def ascend_quant(x: Values, scale: Values, offset: Any, twice: bool, mode: str, code: int, axis: int = -1) -> Values:
    values = x * along(scale, x, axis) ** (1 + twice) + along(offset, x, axis)
    dtype = {INT8: "INT8", INT32: "INT32", INT4: "INT4", E4M3: "FLOAT8_E4M3FN"}[code]
    return narrow(values if code == E4M3 else ROUNDINGS[mode](values), dtype)


for name, axis in (("AscendQuant", ()), ("AscendQuantV3", (-1,))):
    for mode in ROUNDINGS:
        case(name, ascend_quant, rand(2, 3), scales(3), rand(3), False, mode, INT8, *axis, y=out("INT8"))
    ties = given([[0.5, 1.5, -2.5, 200, -200]])
    case(name, ascend_quant, ties, given([1.0]), None, False, "round", INT8, *axis, y=out("INT8"), soc=P310P)
    case(name, ascend_quant, rand(2, 8), scales(1, 8), None, True, "round", INT32, *axis, y=out("INT32"))
    case(
        name,
        ascend_quant,
        rand(2, 4),
        scales(1),
        rand(1),
        False,
        "round",
        INT4,
        *axis,
        y=out("INT4", (2, 4)),
        dense="y",
    )
    case(name, ascend_quant, rand(0, 3), scales(3), None, False, "round", INT8, *axis, y=out("INT8"))
    for says, scale, mode, code, y in (
        ("scale", scales(2), "round", INT8, out("INT8")),
        ("roundMode", scales(3), "nearest", INT8, out("INT8")),
        ("roundMode is null", scales(3), None, INT8, out("INT8")),
        ("dstType", scales(3), "round", INT32, out("INT8")),
        ("multiple of 8", scales(3), "round", INT32, out("INT32")),
        ("scale is of type", scales(3, dtype="FLOAT"), "round", INT8, out("INT8")),
    ):
        refusal(name, rand(2, 3), scale, None, False, mode, code, *axis, y, of="FLOAT16", says=says)
refusal("AscendQuant", rand(2, 3), scales(3), None, False, "round", INT8, out("INT8"), soc=P950)
case("AscendQuantV3", ascend_quant, rand(2, 2, 3), scales(2), rand(2), False, "round", INT8, 1, y=out("INT8"))
FLOAT8 = out("FLOAT8_E4M3FN", (2, 3))
case("AscendQuantV3", ascend_quant, rand(2, 3), scales(3), None, False, "round", E4M3, 1, y=FLOAT8, soc=P950, dense="y")
refusal("AscendQuantV3", rand(2, 2, 3), scales(2), None, False, "round", INT8, 0, out("INT8"), says="axis")


def anti_quant(x: Values, scale: Values, offset: Any, _code: int, twice: bool, axis: int = -1) -> Values:
    return (x + along(offset, x, axis)) * along(scale, x, axis) ** (1 + twice)


def anti_quant_of_words(_words: Values, *rest: Any) -> Values:
    return anti_quant(pattern(2, 8), *rest)


ANTI, HALF = "AscendAntiQuant", out("FLOAT16")
case(ANTI, anti_quant, whole(2, 3), scales(3), rand(3), 1, False, y=HALF)
case(ANTI, anti_quant, whole(2, 3), scales(1), None, 27, True, y=out("BF16"))
case(ANTI, anti_quant, nibbles(2, 4), scales(4), None, 1, False, y=HALF)
case(ANTI, anti_quant_of_words, given(narrow(pattern(2, 8), "INT32"), "INT32"), scales(8), rand(8), 1, False, y=HALF)
case(
    ANTI,
    lambda *call: anti_quant(*call, 0),
    whole(2, 3),
    scales(2),
    None,
    1,
    False,
    y=HALF,
    soc=P950,
    warns="undocumented",
)
refusal(ANTI, whole(2, 3), scales(2), None, 1, False, HALF, says="scale")
refusal(ANTI, whole(2, 3), scales(3), None, 27, False, HALF, says="dstType")
refusal(ANTI, whole(2, 1, dtype="INT32"), scales(1), None, 1, False, HALF, says="y has shape")


def quantize(x: Values, scale: Values, points: Any, dtype: str, axis: int) -> Values:
    limits = torch.iinfo(getattr(torch, dtype.lower()))
    return (x / along(scale, x, axis) + along(points, x, axis)).round().clamp(limits.min, limits.max).long()


for kind in ("INT8", "UINT8", "INT32"):
    divisors = given([0.5, 1 / 64], "FLOAT")
    case("Quantize", quantize, rand(2, 3), divisors, whole(2, dtype="INT32"), kind, 0, out=out(kind))
case("Quantize", quantize, rand(2, 3), scales(1), None, "INT8", 7, out=out("INT8"))
refusal("Quantize", rand(2, 3), scales(2), None, "INT8", 1, out("INT8"), says="scales")
refusal("Quantize", rand(2, 3), scales(3), None, "UINT8", 1, out("INT8"), says="out")
refusal("Quantize", rand(2, 3), scales(3), rand(3, dtype="BF16"), "INT8", 1, out("INT8"), says="BF16")


def dynamic_quant(x: Values, smooth: Any, ends: Any = None, code: int = INT8) -> tuple[Values, Values]:
    if ends is not None:
        smooth = smooth.repeat_interleave(ends.diff(prepend=torch.zeros(1).long()), 0)
    return stretched(x if smooth is None else x * smooth, "INT8" if code == INT8 else "INT32")


def asymmetric(x: Values, *_rest: Any) -> tuple[Values, ...]:
    scale = (x.amax(-1, True) - x.amin(-1, True)) / 255
    offset = 127 - x.amax(-1, True) / scale
    return narrow(x / scale + offset), scale[..., 0], offset[..., 0]


def symmetric(*arguments: Any) -> tuple[Any, ...]:
    return *dynamic_quant(*arguments), None


OUTPUTS: dict[str, Any] = {"yOut": out("INT8"), "scaleOut": out("FLOAT"), "of": "FLOAT16"}
WORDS = OUTPUTS | {"yOut": out("INT32")}
case("DynamicQuant", dynamic_quant, rand(2, 2, 3), None, **OUTPUTS)
case("DynamicQuant", dynamic_quant, rand(2, 5), scales(5), **OUTPUTS)
case("DynamicQuant", dynamic_quant, given([[0.0, 0.0]]), None, **OUTPUTS)
case("DynamicQuant", dynamic_quant, rand(1, 32), None, **OUTPUTS, soc=P910)
refusal("DynamicQuant", rand(2, 3), None, out("INT8"), out("FLOAT", (2,)), says="x is of type")
refusal("DynamicQuant", rand(3), None, out("INT8"), out("FLOAT", ()), of="FLOAT16", says="dimensions")
refusal("DynamicQuant", rand(2, 3), None, out("INT8"), out("FLOAT", (2, 1)), of="FLOAT16", says="scaleOut")
case("DynamicQuantV2", symmetric, rand(3, 4), scales(3, 4), given([1, 1, 3], "INT32"), INT8, offsetOut=None, **OUTPUTS)
case("DynamicQuantV2", symmetric, rand(2, 8), None, None, INT32, offsetOut=None, **WORDS)
case("DynamicQuantV2", asymmetric, rand(2, 5), None, None, INT8, offsetOut=out("FLOAT"), **OUTPUTS)
ENDS = given([1, 2], "INT64")
refusal(
    "DynamicQuantV2",
    rand(2, 3),
    scales(2, 3),
    ENDS,
    INT8,
    out("INT8"),
    out("FLOAT", (2,)),
    None,
    of="FLOAT16",
    status=PLANNING,
)


def packed(scale: Values, offset: Any = None, mode: int = 0) -> Values:
    if mode == 1:
        mantissa, exponent = torch.frexp(scale)
        scale = torch.ldexp((mantissa * 2**11).round(), exponent - 11)
    bits = scale.float().view(torch.int32).long() & 0xFFFFE000 | 1 << 46
    return bits if offset is None else bits | (offset.round().clamp(-256, 255).long() & 0x1FF) << 37


FINE, BITS = given([0.1, -0.7, 1.0009, 1.99999]), out("INT64")
case("TransQuantParamV2", packed, FINE, given([1.5, -3.0, 300, -300]), out=BITS)
case("TransQuantParamV2", packed, given([0.3]), given([1.0, 2.0]), out=out("UINT64"))
case("TransQuantParamV3", packed, FINE, None, 1, out=BITS)
refusal("TransQuantParamV2", rand(2, 3), None, BITS, says="scale")
refusal("TransQuantParamV2", rand(3), rand(2), BITS, says="offset")
refusal("TransQuantParamV3", rand(3), None, 2, BITS, says="roundMode")


def gated(
    x: Values, weight: Any, token: Any, bias: Any, scale: Any, offset: Any, groups: Any, left: bool, mode: Any
) -> Any:
    def by_row(table: Values) -> Values:
        return table if groups is None else table.reshape(len(groups), -1).repeat_interleave(groups, 0)

    count = len(x) if groups is None else int(groups.sum())
    wide, is_early = x[:count].double(), bias is not None and not bias.is_floating_point()
    if weight is not None:
        wide = (wide + (bias if is_early else 0)) * by_row(weight) * token[:count].reshape(-1, 1)
        wide = wide + (0 if bias is None or is_early else bias)
    first, second = wide.chunk(2, -1)
    values = functional.silu(first) * second if left else functional.silu(second) * first
    if mode != "dynamic":
        return narrow(values / by_row(scale) + by_row(offset)), None
    y, own = stretched(values if scale is None else values * by_row(scale))
    return functional.pad(y, (0, 0, 0, len(x) - count)), functional.pad(own, (0, len(x) - count))


def floats(*shape: int) -> Tensor:
    return scales(*shape, dtype="FLOAT")


GATED, SUMS, NONE = "DequantSwigluQuant", whole(2, 6, dtype="INT32"), (None,) * 6
case(GATED, gated, rand(2, 6), *NONE, True, "dynamic", **OUTPUTS)
for bias in (whole(6, dtype="INT32"), floats(6)):
    case(
        GATED,
        gated,
        SUMS,
        floats(6),
        floats(2, 1),
        bias,
        floats(3),
        None,
        None,
        False,
        "dynamic",
        **OUTPUTS,
        skip="types",
    )
UNUSED = OUTPUTS | {"scaleOut": out("FLOAT", (2,))}
case(GATED, gated, rand(2, 6), None, None, None, floats(1), floats(1), None, True, None, **UNUSED)
USED = torch.tensor([True, True, False])
SOME = {"yOut": out("INT8", compared=USED[:, None]), "scaleOut": out("FLOAT", compared=USED), "soc": P950}
COUNTS = given([1, 1], "INT64")
case(
    GATED,
    gated,
    whole(3, 4, dtype="INT32"),
    floats(2, 4),
    floats(3),
    None,
    floats(2, 2),
    None,
    COUNTS,
    True,
    "dynamic",
    **SOME,
    skip="types",
)
FOR_GATED = (out("INT8", (2, 3)), out("FLOAT", (2,)))
refusal(GATED, rand(2, 6), *NONE, True, "dynamic", *FOR_GATED, says="x is of type")
refusal(GATED, SUMS, *NONE, True, "dynamic", *FOR_GATED, status=TILING, says="weightScaleOptional")
refusal(GATED, SUMS, floats(2, 6), *NONE[:4], COUNTS, True, "dynamic", *FOR_GATED, status=TILING, says="multiple of 64")
refusal(GATED, rand(2, 6), *NONE, True, "both", *FOR_GATED, of="FLOAT16", status=TILING, says="quantModeOptional")


def scaled(sums: Values, scale: Any, tokens: Any, bias: Any, dtype: str) -> Values:
    """What follows a product of integers."""
    is_early, offset = bias is not None and not bias.is_floating_point(), 0
    sums = sums + bias if is_early else sums
    if dtype == "INT32":
        return sums.long()
    if not scale.is_floating_point():
        offset = ((scale >> 37 & 0x1FF) ^ 256) - 256
        scale = (scale & 0xFFFFFFFF).to(torch.int32).view(torch.float32).double()
    values = sums * scale * (1 if tokens is None else tokens[:, None]) + (0 if bias is None or is_early else bias)
    return narrow(values.round() + offset) if dtype == "INT8" else values


def packed_scales(*shape: int, offset: bool = False) -> Tensor:
    steps = (pattern(*shape) + 9).double()
    return given(packed(steps / 64, steps - 5 if offset else None), "UINT64")


def product(
    version: str, dtype: str, x1: Tensor, x2: Tensor, scale: Tensor, says: str | None = None, **options: Any
) -> None:
    """A legal case, or with `says` a refusal."""
    tokens, bias, turns = options.pop("tokens", None), options.pop("bias", None), options.pop("turns", (False, False))
    middle = {"V3": [scale, None], "V4": [scale, None, tokens]}.get(version, [tokens, scale, None, None, None, None])
    arguments = [x1, x2, *middle, bias, *turns, *[0] * (len(middle) > 3)]

    def formula(a: Values, b: Values, *rest: Any) -> Values:
        a, b = (factor.double().mT if turn else factor.double() for factor, turn in zip((a, b), turns, strict=True))
        own_scale, own_tokens = (rest[1], rest[0]) if len(middle) > 3 else (rest[0], rest[2] if tokens else None)
        return scaled(a @ b, own_scale, own_tokens, rest[len(middle)], dtype)

    if says:
        refusal(f"QuantMatmul{version}", *arguments, out(dtype, (2, 4)), says=says, **options)
    else:
        case(f"QuantMatmul{version}", formula, *arguments, out=out(dtype), **options)


A, B, BIAS = whole(2, 3), whole(3, 4), whole(4, dtype="INT32")
for version in ("V3", "V4", "V5"):
    product(version, "FLOAT16", A, B, packed_scales(4), bias=BIAS)
    product(version, "INT8", whole(3, 2), whole(4, 3), packed_scales(4, offset=True), turns=(True, True))
    product(version, "BF16", whole(2, 2, 3), B, floats(1), bias=floats(2, 1, 4))
    product(version, "INT32", whole(2, 1, 2, 3), whole(2, 3, 2), floats(2), bias=whole(2, dtype="INT32"))
    product(version, "FLOAT16", nibbles(2, 4), nibbles(4, 2), packed_scales(1))
    product(version, "FLOAT16", A, tiled(pattern(4, 3)), packed_scales(4), turns=(False, True), soc=P310P)
    product(version, "FLOAT16", A, B, floats(4), "out is of type")
    product(version, "BF16", A, whole(2, 4), floats(4), "columns")
    product(version, "BF16", A, B, floats(3), "has shape [3]")
    product(version, "BF16", A, B, floats(4), "does not support", soc=P910)
for version in ("V4", "V5"):
    product(version, "FLOAT16", A, B, floats(4), tokens=floats(2), bias=rand(4, dtype="FLOAT16"))
    product(version, "BF16", A, B, scales(4, dtype="BF16"), tokens=floats(2), bias=BIAS)
    product(version, "BF16", A, B, floats(4), "has shape [3]", tokens=floats(3))
# A sum that a FLOAT does not hold.
LARGE = raw(torch.full((1, 1099), 127), torch.tensor([127], dtype=torch.int8), "INT8", strides=[0, 0], storage=[1])
product("V5", "INT32", LARGE, LARGE, floats(1), turns=(False, True))
SMALL = pattern(2, 2).double()
EIGHT_BITS = raw(SMALL, SMALL.to(torch.float8_e4m3fn), "FLOAT8_E4M3FN")
product("V5", "FLOAT", EIGHT_BITS, EIGHT_BITS, floats(2), tokens=floats(1), bias=floats(2), soc=P950)
product("V5", "BF16", A, B, floats(1, 4), "aclsim lacks")
for is_transposed in (False, True):
    product("WeightNz", "BF16", A, tiled(pattern(3, 4), transposed=is_transposed), floats(4), tokens=floats(2))
product("WeightNz", "BF16", A, B, floats(4), "storage shape")
product("WeightNz", "FLOAT16", A, tiled(pattern(3, 4), transposed=True), floats(4), tokens=floats(2), soc=P310P)
product("WeightNz", "BF16", A, tiled(pattern(3, 4)), floats(1, 4), tokens=floats(2))
product("V4", "BF16", A, B, floats(1, 4))
product("V4", "BF16", A, B, floats(1, 4), "scale has shape", soc=P950)


def tiled_nibbles(*shape: int, **layout: Any) -> Tensor:
    stored = to_fractal_nz(pattern(*shape), 64)
    layout = {"format": "FRACTAL_NZ", "storage": list(stored.shape)} | layout
    return raw(pattern(*shape), pack_nibbles(stored), "INT4", **layout)


product("V4", "FLOAT16", nibbles(2, 4), tiled_nibbles(4, 2, strides=[1, 1]), packed_scales(1))
for turns, storage in (((False, False), [1, 2, 16, 64]), ((False, True), [2, 1, 16, 64])):
    weights = tiled_nibbles(4, 4, storage=storage)
    product("V3", "FLOAT16", nibbles(2, 4), weights, packed_scales(1), "2 tiles", turns=turns)


def by_nibbles(x: Values, weights: Values, scale: Values, tokens: Values, correction: Values) -> Values:
    runs = scaled(torch.ones(1), scale, None, None, "FLOAT").reshape(-1, weights.shape[1])
    wide = weights * runs.repeat_interleave(len(weights) // len(runs), 0)
    return ((x.double() - 8) @ wide + correction) * tokens.reshape(-1, 1)


def mixed(x1: Values, x2: Values, tokens: Values, scale: Values, *rest: Any) -> Values:
    return by_nibbles(x1, x2.mT if rest[6] else x2, scale, tokens, rest[3])


for depth, runs, size in ((4, (2,), 0), (512, (2, 2), 256)):
    arguments = (
        whole(1, depth),
        nibbles(depth, 2),
        floats(1, 1),
        packed_scales(*runs),
        None,
        None,
        None,
        floats(2),
        None,
    )
    case("QuantMatmulV5", mixed, *arguments, False, False, size, out=out("BF16"))
    refusal("QuantMatmulV5", *arguments, False, False, 128, out("BF16", (1, 2)), says="groupSize")
refusal("QuantMatmulV5", *arguments, False, True, 256, out("BF16", (1, 2)), says="transposeX2")
BY_COLUMNS = (floats(2), packed_scales(3), None, None, None, floats(3), None, False, True, 0)
case("QuantMatmulWeightNz", mixed, whole(2, 4), tiled_nibbles(3, 4), *BY_COLUMNS, out=out("FLOAT16"), dense="x1")
