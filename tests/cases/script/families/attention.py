"""Attention and position embeddings."""

import math
from typing import Any

import torch

from kit import P310P, P950, Tensor, case, given, ints, out, pack_nibbles, rand, raw, refusal

TILING, FAR = 561002, 2147483647
Values = torch.Tensor
ROTARY, FUSED = "RotaryPositionEmbedding", "FusedInferAttentionScoreV2"


def rotary(x: Values, cos: Values, sin: Values, mode: int) -> Values:
    if mode == 3:
        x = torch.cat((x[..., ::2], x[..., 1::2]), -1)
    pairs = x.unflatten(-1, {1: (-1, 2, 1), 2: (2, 2, -1)}.get(mode, (1, 2, -1)))
    return x * cos + torch.stack((-pairs[..., 1, :], pairs[..., 0, :]), -2).flatten(-3) * sin


def rotary_of_halves(x: Values, cos: Values, sin: Values, _mode: int) -> Values:
    return rotary(x, cos, sin, 0)


def with_tables(x: tuple[int, ...], table: tuple[int, ...]) -> tuple[Tensor, ...]:
    return rand(*x), rand(*table, low=-1, high=1), rand(*table, low=-1, high=1)


for mode in (0, 1):
    case(ROTARY, rotary, *with_tables((2, 3, 2, 4), (1, 3, 1, 4)), mode)
    case(ROTARY, rotary, *with_tables((2, 1, 3, 6), (2, 1, 1, 6)), mode)
case(ROTARY, rotary, *with_tables((2, 2, 2, 16), (1, 1, 2, 16)), 0, skip="types")
case(ROTARY, rotary, *with_tables((2, 2, 2, 4), (2, 1, 2, 4)), 0)
case(ROTARY, rotary, *with_tables((0, 2, 2, 4), (1, 2, 1, 4)), 0)
for mode in (2, 3):
    case(ROTARY, rotary, *with_tables((1, 2, 2, 8), (1, 2, 1, 8)), mode, soc=P950, warns="undocumented")
    case(ROTARY, rotary_of_halves, *with_tables((1, 2, 2, 8), (1, 2, 1, 8)), mode, warns="undocumented")
refusal(ROTARY, *with_tables((1, 2, 2, 4), (1, 2, 1, 4)), 0, of="INT32")
refusal(ROTARY, *with_tables((1, 2, 2, 4), (1, 2, 1, 4)), 0, soc=P310P)
refusal(ROTARY, rand(1, 2, 2, 4), rand(1, 2, 1, 4, dtype="FLOAT16"), rand(1, 2, 1, 4), 0, says="cos")
refusal(ROTARY, rand(1, 2, 2, 4), rand(1, 2, 1, 4), rand(1, 2, 2, 4), 0, status=TILING, says="sin")
refusal(ROTARY, *with_tables((1, 2, 2, 4), (1, 2, 1, 4)), 0, rand(1, 2, 4, 2), status=TILING, says="out")
refusal(ROTARY, *with_tables((1, 2, 2, 6), (1, 2, 1, 6)), 2, status=TILING, soc=P950, says="multiple of 4")
for x_shape, table_shape, mode, says in (
    ((1, 2, 2, 4), (1, 2, 1, 4), 4, "mode"),
    ((2, 2, 4), (2, 1, 4), 0, "x"),
    ((1, 2, 2, 5), (1, 2, 1, 5), 0, "multiple of 2"),
    ((1, 1, 1, 898), (1, 1, 1, 898), 0, "896"),
    ((1, 3, 2, 4), (1, 2, 1, 4), 0, "each other 1"),
    ((2, 2, 2, 4), (2, 2, 1, 4), 1, "in mode 1"),
    ((5, 4, 2, 16), (1, 1, 2, 16), 0, "8 times"),
    ((2, 2, 2, 4), (1, 1, 2, 4), 0, "32 bytes"),
):
    refusal(ROTARY, *with_tables(x_shape, table_shape), mode, status=TILING, says=says)

OPTIONAL = """pseShift attenMask actualSeqLengths actualSeqLengthsKv deqScale1 quantScale1 deqScale2 quantScale2
quantOffset2 antiquantScale antiquantOffset blockTable queryPaddingSize kvPaddingSize keyAntiquantScale
keyAntiquantOffset valueAntiquantScale valueAntiquantOffset keySharedPrefix valueSharedPrefix actualSharedPrefixLen"""
DEFAULTS = {
    "numHeads": 1,
    "scaleValue": 0.25,
    "preTokens": FAR,
    "nextTokens": FAR,
    "inputLayout": "BNSD",
    "numKeyValueHeads": 0,
    "sparseMode": 0,
    "innerPrecise": 0,
    "blockSize": 0,
    "antiquantMode": 0,
    "softmaxLseFlag": False,
    "keyAntiquantMode": 0,
    "valueAntiquantMode": 0,
}
NAMES = ["query", "key", "value", *OPTIONAL.split(), *DEFAULTS]


def by_head(tensor: Values, layout: str, heads: int) -> Values:
    """As [batch, head, token, channel]."""
    if tensor.dim() == 3:
        return tensor.unflatten(2, (heads, -1)).transpose(1, 2).double()
    return (tensor if layout.startswith("BNSD") else tensor.transpose(1, 2)).double()


def cache_of(call: dict[str, Any], name: str, member: int) -> Values:
    """The keys or the values of one sequence, as [head, token, channel], after any prefix."""
    layout, heads = call["inputLayout"], call["numKeyValueHeads"] or call["numHeads"]
    stored = [by_head(tensor, layout, heads) for tensor in call[name]]
    blocks = None if call["blockTable"] is None else call["blockTable"][member].clamp(min=0)
    if blocks is not None:
        cache = torch.cat(list(stored[0][blocks]), 1)
    else:
        cache = stored[member][0] if len(stored) > 1 else stored[0][member]
    if (prefix := call[f"{name}SharedPrefix"]) is not None:
        cache = torch.cat((by_head(prefix, layout, heads)[0, :, : call["actualSharedPrefixLen"][0]], cache), 1)
    for part, apply in (("Offset", torch.add), ("Scale", torch.mul)):
        factor, mode = call[f"{name}Antiquant{part}"], call[f"{name}AntiquantMode"]
        if call[f"antiquant{part}"] is not None:
            factor, mode = call[f"antiquant{part}"][int(name == "value")], call["antiquantMode"]
        if factor is None:
            continue
        if mode in (0, 2):
            factor = factor.reshape(heads if factor.numel() > 1 else 1, 1, -1)
        elif mode == 1:
            factor = factor.reshape(-1, cache.shape[1], 1)[member]
        else:
            factor = (factor[member] if mode == 3 else torch.cat(list(factor[blocks]), -1)).unsqueeze(-1)
        cache = apply(cache, factor)
    return cache


def span(lengths: list[int] | None, padding: Values | None, member: int, room: int, prefix: int) -> tuple[int, int]:
    length = prefix + lengths[member % len(lengths)] if lengths else room
    end = length if padding is None else room - int(padding)
    return end - length, end


def hidden(call: dict[str, Any], member: int, queries: int, keys: int) -> Values:
    prefix = (call["actualSharedPrefixLen"] or [0])[0]
    top, bottom = span(call["actualSeqLengths"], call["queryPaddingSize"], member, queries, 0)
    left, right = span(call["actualSeqLengthsKv"], call["kvPaddingSize"], member, keys, prefix)
    row, column = torch.arange(queries)[:, None], torch.arange(keys)
    result = (row < top) | (row >= bottom) | (column < left) | (column >= right)
    mask, mode = call["attenMask"], call["sparseMode"]
    if mask is None:
        return result
    if mode < 2:
        each = mask.reshape(-1, 1 if queries == 1 else mask.shape[-2], mask.shape[-1])
        result |= each[member % len(each), :queries, :keys] != 0
    if queries > 1 and mode != 1:
        ahead = (column - right) - (row - bottom) if mode > 2 else (column - left) - (row - top)
        before, after = (FAR, 0) if mode in (2, 3) else (call["preTokens"], call["nextTokens"])
        result |= (ahead < -before) | (ahead > after)
    return result


def attention(*arguments: Any) -> tuple[Values, Values]:
    call = dict(zip(NAMES, arguments, strict=True))
    layout, heads, results, log_sums = call["inputLayout"], call["numHeads"], [], []
    for member, query in enumerate(by_head(call["query"], layout, heads)):
        key, value = (cache_of(call, name, member) for name in ("key", "value"))
        key, value = (cache.repeat_interleave(heads // len(cache), 0) for cache in (key, value))
        scores = query @ key.mT * call["scaleValue"]
        if (bias := call["pseShift"]) is not None:
            scores += bias[member % len(bias), :, : query.shape[1], : key.shape[1]]
        scores = scores.masked_fill(hidden(call, member, query.shape[1], key.shape[1]), -math.inf)
        results.append(scores.softmax(-1).nan_to_num(0) @ value)
        log_sum = scores.logsumexp(-1, keepdim=True)
        log_sums.append(log_sum.masked_fill(log_sum.isinf(), math.inf))
    result = torch.stack(results)
    if (scale := call["quantScale2"]) is not None:
        shape = (heads if scale.numel() > 1 else 1, 1, -1)
        offset = 0 if call["quantOffset2"] is None else call["quantOffset2"].reshape(shape)
        result = (result * scale.reshape(shape) + offset).round().clamp(-128, 127).long()
    if layout != "BNSD":
        result = result.transpose(1, 2)
    return result.flatten(2) if layout == "BSH" else result, torch.stack(log_sums)


def arguments_of(query: Tensor, key: Any, options: dict[str, Any]) -> dict[str, Any]:
    """Equal descriptions of a key and a value get different values. Names may lack their `Optional`."""
    keys = key if isinstance(key, list) else [key]
    named = {f"{name}Optional" if name in OPTIONAL.split() else name: value for name, value in options.items()}
    log_sums = out("FLOAT") if options.get("softmaxLseFlag") else None
    return {"query": query, "key": keys, "value": keys, "of": "FLOAT16", "softmaxLse": log_sums} | DEFAULTS | named


def fused(query: Tensor, key: Any, **options: Any) -> None:
    case(FUSED, attention, **arguments_of(query, key, options))


def refused(says: str, query: Tensor, key: Any, status: int = TILING, **options: Any) -> None:
    refusal(FUSED, status=status, says=says, **arguments_of(query, key, options))


def small(*shape: int, dtype: str | None = None) -> Tensor:
    return rand(*shape, low=-1, high=1, dtype=dtype)


def scales(*shape: int, dtype: str | None = None) -> Tensor:
    return rand(*shape, low=0.125, high=0.25, dtype=dtype)


def whole(*shape: int) -> Tensor:
    return ints(*shape, low=-8, below=8, dtype="INT8")


def flags(*shape: int) -> Tensor:
    return ints(*shape, below=2, dtype="BOOL")


def repeated(values: Values, shape: tuple[int, ...], dtype: str) -> Tensor:
    """A view with strides of 0."""
    view = values.expand(shape)
    exact = view.double() if view.is_floating_point() else view
    return raw(exact, values, dtype, strides=list(view.stride()), storage=[values.numel()])


GROUPED = {"numHeads": 4, "numKeyValueHeads": 2}
ONE, PROMPT, KEYS = small(2, 1, 1, 4), small(1, 1, 3, 16), small(1, 1, 4, 16)
CACHE, INTEGERS = small(2, 1, 3, 4), whole(2, 2, 3, 4)
TWO_HEADS = small(2, 2, 1, 4)
# A true triangle is too large to store, so the cases with this one expect the warning about its contents.
SQUARE = repeated(torch.zeros(1, 1, dtype=torch.uint8), (2048, 2048), "UINT8")

fused(small(2, 4, 1, 4), small(2, 2, 3, 4), softmaxLseFlag=True, **GROUPED)
fused(small(1, 1, 16), small(1, 3, 8), inputLayout="BSH", **GROUPED)
fused(small(1, 2, 4, 16), small(1, 3, 2, 16), inputLayout="BSND", softmaxLseFlag=True, **GROUPED)
fused(small(1, 2, 2, 16), small(1, 2, 3, 16), inputLayout="BNSD_BSND", numHeads=2)
fused(ONE, small(2, 1, 0, 4))
fused(ONE, CACHE, attenMask=flags(2, 4), pseShift=small(1, 1, 1, 3))
fused(ONE, CACHE, actualSeqLengthsKv=[0, 2], softmaxLseFlag=True)
fused(ONE, CACHE, actualSeqLengthsKv=[1, 2], kvPaddingSize=given([1], "INT64"), pseShift=small(2, 1, 1, 3))
fused(ONE, [small(1, 1, 2, 4), small(1, 1, 3, 4)])
# Several runs of keys, and several blocks of queries.
fused(small(1, 1, 1, 2), rand(1, 1, 300, 2), scaleValue=2.0, softmaxLseFlag=True)
fused(
    small(1, 3, 50, 1),
    rand(1, 1, 3, 1),
    numHeads=3,
    numKeyValueHeads=1,
    attenMask=flags(50, 3),
    preTokens=40,
    innerPrecise=3,
    warns="undocumented",
)
# As ggml calls it: one bias for all heads, which hides a whole row.
BIAS = torch.tensor([[0, -math.inf, -math.inf], [-math.inf] * 3, [0.5, 0, -math.inf]], dtype=torch.float16)
fused(
    small(1, 3, 2, 16),
    small(1, 3, 1, 16),
    inputLayout="BSND",
    numHeads=2,
    numKeyValueHeads=1,
    innerPrecise=2,
    pseShift=repeated(BIAS, (1, 2, 3, 3), "FLOAT16"),
    dense="pseShiftOptional",
    skip="types",
)
fused(PROMPT, KEYS, attenMask=given(torch.zeros(3, 4), "INT8"), preTokens=1, nextTokens=0)
fused(PROMPT, KEYS, attenMask=flags(1, 1, 4, 5), sparseMode=1, preTokens=0, nextTokens=0)
for mode in (2, 3, 4):
    triangle = {"attenMask": SQUARE, "dense": "attenMaskOptional", "warns": "undocumented"}
    fused(PROMPT, KEYS, sparseMode=mode, preTokens=1, nextTokens=1, **triangle)
fused(
    PROMPT,
    KEYS,
    actualSeqLengths=[2],
    actualSeqLengthsKv=[2],
    queryPaddingSize=given([0], "INT64"),
    kvPaddingSize=given([1], "INT64"),
    pseShift=small(1, 1, 3, 4),
)
PREFIX = {"keySharedPrefix": small(1, 1, 3, 4), "valueSharedPrefix": small(1, 1, 3, 4), "actualSharedPrefixLen": [2]}
fused(ONE, CACHE, actualSeqLengthsKv=[1, 3], pseShift=small(2, 1, 1, 5), **PREFIX)
PAGED = {"blockTable": given([[2, 0], [1, -1]], "INT32"), "actualSeqLengthsKv": [18, 3], "blockSize": 16}
fused(small(2, 1, 1, 2), small(3, 16, 2), **PAGED)
fused(small(2, 1, 1, 2), small(3, 1, 16, 2), **PAGED)

fused(TWO_HEADS, INTEGERS, numHeads=2, antiquantScale=scales(2), antiquantOffset=small(2))
fused(TWO_HEADS, INTEGERS, numHeads=2, antiquantScale=scales(2, 2, 1, 4))
fused(TWO_HEADS, INTEGERS, numHeads=2, antiquantScale=scales(2, 2, 3, dtype="FLOAT"), antiquantMode=1)


def separate(mode: int, scale: Tensor) -> dict[str, Any]:
    parts = {"Mode": mode, "Scale": scale, "Offset": scale}
    return {f"{name}Antiquant{part}": value for name in ("key", "value") for part, value in parts.items()}


for mode, factors in enumerate(
    (scales(1, 8), scales(1, 2, 3, dtype="FLOAT"), scales(2), scales(2, 2, 3, dtype="FLOAT"))
):
    fused(TWO_HEADS, INTEGERS, numHeads=2, **separate(mode, factors))
for mode, factors in ((4, scales(2, 32, dtype="FLOAT")), (5, scales(2, 2, 32, dtype="FLOAT"))):
    paged = {"blockTable": given([[1, 0]], "INT32"), "actualSeqLengthsKv": [34], "blockSize": 32}
    fused(small(1, 2, 1, 1), whole(2, 32, 2), numHeads=2, **paged, **separate(mode, factors))
NIBBLES = (torch.arange(128) * 7 % 13 - 6).reshape(1, 1, 2, 64)
fused(
    small(1, 1, 1, 64),
    raw(NIBBLES, pack_nibbles(NIBBLES), "INT4"),
    dense=("key", "value"),
    **separate(1, scales(1, 1, 2, dtype="FLOAT")),
)


def attention_of_nibbles(query: Values, _key: Any, _value: Any, *others: Any) -> tuple[Values, Values]:
    return attention(query, [NIBBLES], [NIBBLES], *others)


WORDS = given(pack_nibbles(NIBBLES).view(torch.int32).reshape(1, 1, 2, 8), "INT32")
options = {"dense": ("key", "value"), **separate(1, scales(1, 1, 2, dtype="FLOAT"))}
case(FUSED, attention_of_nibbles, **arguments_of(small(1, 1, 1, 64), WORDS, options))
for factors in (given([100.0], "FLOAT"), rand(4, 4, low=50, high=400, dtype="FLOAT")):
    quantised = {"quantScale2": factors, "quantOffset2": factors, "attentionOut": out("INT8")}
    fused(small(1, 4, 1, 4), rand(1, 2, 3, 4, low=-1.5, high=0), **quantised, **GROUPED)

refused("query", ONE, CACHE, 161002, of="FLOAT")
refused("value", ONE, CACHE, 161002, value=[small(2, 1, 3, 4, dtype="BF16")])
refused("attenMask", ONE, CACHE, 161002, attenMask=small(2, 3))
refused("pseShift", ONE, CACHE, 161002, pseShift=small(2, 1, 1, 3, dtype="FLOAT"))
refused("aclsim lacks", ONE, CACHE, 161002, inputLayout="TND")
refused("aclsim lacks", ONE, CACHE, 161002, of="INT8")
refused("softmaxLse", ONE, CACHE, 161001, softmaxLseFlag=True, softmaxLse=None)
refused("softmaxLse", ONE, CACHE, softmaxLseFlag=True, softmaxLse=out("FLOAT", [2, 1, 1]))
refused("inputLayout", ONE, CACHE, inputLayout="SH")
refused("several queries", ONE, CACHE, inputLayout="BNSD_BSND")
refused("numHeads", ONE, CACHE, numHeads=0)
refused("numHeads", ONE, CACHE, numHeads=3, numKeyValueHeads=2)
refused("64", small(1, 65, 1, 4), small(1, 1, 3, 4), numHeads=65, numKeyValueHeads=1)
refused("512", small(1, 1, 1, 528), small(1, 1, 1, 528))
refused("attentionOut", ONE, CACHE, attentionOut=out(shape=[2, 1, 1, 8]))
refused("innerPrecise", ONE, CACHE, innerPrecise=2)
refused("innerPrecise", PROMPT, KEYS, innerPrecise=4)
refused("key", ONE, small(1, 1, 3, 4))
refused("value", ONE, CACHE, value=[small(2, 1, 2, 4)])
refused("3 tensors", ONE, [small(1, 1, 3, 4)] * 3)
refused("actualSeqLengthsKv", ONE, CACHE, actualSeqLengthsKv=[4])
refused("actualSeqLengths", PROMPT, KEYS, actualSeqLengths=[-1])
refused("multiple of 16", small(1, 1, 2, 8), small(1, 1, 2, 8))
refused("pseShift", PROMPT, KEYS, pseShift=small(1, 1, 3, 3))
refused("attenMask", ONE, CACHE, attenMask=flags(1, 3))
refused("attenMask", PROMPT, KEYS, attenMask=flags(2, 4))
refused("2048", PROMPT, KEYS, attenMask=flags(3, 4), sparseMode=3)
refused("attenMask", PROMPT, KEYS, sparseMode=2)
refused("sparseMode", PROMPT, KEYS, attenMask=flags(3, 4), sparseMode=5)
refused("preTokens", PROMPT, KEYS, attenMask=flags(3, 4), preTokens=1, nextTokens=-2)
refused("nextTokens", PROMPT, KEYS, attenMask=flags(3, 4), nextTokens=-3)
refused("queryPaddingSize", PROMPT, KEYS, queryPaddingSize=given([0], "INT64"))
refused("kvPaddingSize", PROMPT, KEYS, kvPaddingSize=given([0], "INT64"))
refused("prefix", ONE, CACHE, keySharedPrefix=small(1, 1, 3, 4))
refused("actualSharedPrefixLen", ONE, CACHE, **PREFIX | {"actualSharedPrefixLen": [4]})
refused("blockSize", ONE, small(3, 8, 4), **PAGED | {"blockSize": 8})
refused("block table", ONE, small(3, 16, 4), **PAGED | {"actualSeqLengthsKv": None})
refused("actualSeqLengthsKv", ONE, small(3, 16, 4), **PAGED | {"actualSeqLengthsKv": [33]})
refused("antiquantScale", ONE, CACHE, antiquantScale=scales(2))
refused("antiquantScale", TWO_HEADS, INTEGERS, numHeads=2)
refused("antiquantScale", TWO_HEADS, INTEGERS, numHeads=2, antiquantScale=scales(2, 3))
refused("valueAntiquantMode", TWO_HEADS, INTEGERS, numHeads=2, **separate(2, scales(2)) | {"valueAntiquantMode": 0})
refused("blockTable", TWO_HEADS, INTEGERS, numHeads=2, **separate(4, scales(2, 3, dtype="FLOAT")))
refused("quantScale2", ONE, CACHE, attentionOut=out("INT8"))
refused("quantScale2", ONE, CACHE, quantScale2=scales(1, dtype="FLOAT"))
refused("one query", ONE, CACHE, attentionOut=out("INT8"), quantScale2=scales(2, 2, dtype="FLOAT"))
TO_INT8 = {"attentionOut": out("INT8"), "quantScale2": scales(1, dtype="FLOAT"), "nextTokens": -1}
refused("negative", PROMPT, KEYS, attenMask=flags(2048, 2048), sparseMode=4, **TO_INT8)
refused("quantOffset2", PROMPT, KEYS, attenMask=flags(3, 4), quantOffset2=scales(1, dtype="FLOAT"), **TO_INT8)
ONE_BLOCK = {"blockTable": given([[0]], "INT32"), "blockSize": 128}
refused("actualSeqLengthsKv", PROMPT, small(1, 128, 16), actualSeqLengthsKv=[3, 3], **ONE_BLOCK)
refused("paged cache", PROMPT, whole(1, 128, 16), actualSeqLengthsKv=[3], antiquantScale=scales(2), **ONE_BLOCK)
