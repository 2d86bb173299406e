"""Attention for training. Each legal call is a case of both passes, and autograd gives the gradients."""

from typing import Any

import torch

from kit import P310P, P950, Tensor, case, given, ints, out, rand, raw, refusal

from .attention import FAR, repeated

Values = torch.Tensor
FORWARD, BACKWARD = "FlashAttentionScore", "FlashAttentionScoreGrad"
NULL, PLANNING = 161001, 561103
LARGEST = torch.finfo(torch.float32).max
DEFAULTS = {
    "scaleValue": 0.5,
    "keepProb": 1.0,
    "preTokens": FAR,
    "nextTokens": FAR,
    "inputLayout": "BNSD",
    "innerPrecise": 0,
    "sparseMode": 0,
}


def laid_out(tensor: Values, layout: str) -> Values:
    """From [batch, head, token, channel]."""
    ordered = tensor.permute({"BNSD": (0, 1, 2, 3), "SBH": (2, 0, 1, 3)}.get(layout, (0, 2, 1, 3)))
    return ordered.flatten(2) if len(layout) == 3 else ordered


def drawn(name: str, *shape: int) -> Values:
    values = rand(*shape, low=-1, high=1).elements("FLOAT", name)
    assert values is not None
    return values


def outside_pattern(queries: int, keys: int, options: dict[str, Any]) -> Values:
    row, column = torch.arange(queries)[:, None], torch.arange(keys)
    mode, prefixes = options["sparseMode"], options.get("prefixOptional")
    own = row + (keys - queries if mode > 2 else 0)
    if mode in (0, 4):
        return torch.as_tensor((column < own - options["preTokens"]) | (column > own + options["nextTokens"]))
    if mode in (5, 6) and prefixes:
        return (column > own) & (column >= torch.tensor(prefixes).reshape(-1, 1, 1, 1))
    return (column > own) & (mode in (2, 3))


def attend(q: Values, k: Values, v: Values, extras: dict[str, Values], options: dict[str, Any]) -> list[Values]:
    """The maxima, the sums and the result."""
    k, v = (one.repeat_interleave(q.shape[1] // k.shape[1], 1) for one in (k, v))
    scale = options["scaleValue"]
    scores = q @ k.mT * scale + extras.get("bias", 0) * (scale if options.get("pseType", 1) else 1)
    is_idle = torch.tensor(False)
    if "mask" in extras:
        outside = outside_pattern(q.shape[2], k.shape[2], options)
        hidden = outside if options["sparseMode"] in (2, 3, 4, 6) else outside | extras["mask"].bool()
        is_idle = hidden.all(-1, keepdim=True) & bool(options["innerPrecise"] == 2 or outside.all(-1).any())
        # The card's gradient takes no notice that a hidden score is a constant.
        scores = torch.where(hidden, scores - scores.detach() - LARGEST, scores)
    top = scores.amax(-1, keepdim=True).detach()
    total = (scores - top).exp().sum(-1, keepdim=True)
    weights = (scores - top).exp() / total * ~is_idle
    if "bits" in extras:
        kept = (extras["bits"][:, None] >> torch.arange(8) & 1).flatten()[: weights.numel()]
        weights = weights * kept.reshape(weights.shape) / options["keepProb"]
    return [top, torch.where(is_idle, LARGEST, total).detach(), weights @ v]


def both(
    sizes: tuple[int, ...],
    value_depth: int | None = None,
    bias: tuple[int, ...] | None = None,
    mask: Tensor | None = None,
    drops: bool = False,
    notes: dict[str, Any] | None = None,
    **changes: Any,
) -> None:
    """`sizes` are the batch, the heads, the key heads, the queries, the keys and the head size."""
    batch, heads, key_heads, queries, keys, depth = sizes
    options: dict[str, Any] = DEFAULTS | {"headNum": heads} | changes
    version = "V4" if "pseType" in options else ""
    layout, width = options["inputLayout"], value_depth or depth
    q = drawn("q", batch, heads, queries, depth).requires_grad_()
    k = drawn("k", batch, key_heads, keys, depth).requires_grad_()
    v = drawn("v", batch, key_heads, keys, width).requires_grad_()
    extras = {"bias": drawn("bias", *bias)} if bias else {}
    if mask and mask.values is not None:
        extras["mask"] = mask.values
    if drops:
        count = batch * heads * queries * keys // 8 + 2
        extras["bits"] = torch.tensor([(97 * place + 45) % 256 for place in range(count)])
    top, total, result = attend(q, k, v, extras, options)
    dy = drawn("dy", *result.shape)
    gradients = [laid_out(one, layout) for one in torch.autograd.grad(result, (q, k, v), dy)]

    def tensor(values: Values) -> Tensor:
        return given(laid_out(values.detach(), layout))

    shift = given(extras["bias"]) if bias else None
    shared = options | {
        "attenMaskOptional": mask,
        "dropMaskOptional": given(extras["bits"], "UINT8") if drops else None,
    }
    shared |= {"tolerance": {"atol": 1e-6}, "skip": "types"} | (notes or {})
    # PyTorch's adapter passes empty tensors for the outputs that are not used.
    unused = out(shape=[0]) if mask else None
    statistics = [one.expand(*one.shape[:3], 8) for one in (top, total)]
    # A long call compares the first of each row's copies.
    statistic = out("FLOAT", compared=True if queries < 9 else torch.arange(8) == 0)
    case(
        FORWARD + version,
        lambda *_: (*statistics, None, laid_out(result.detach(), layout)),
        *map(tensor, (q, k, v)),
        shift,
        softmaxMaxOut=statistic,
        softmaxSumOut=statistic,
        softmaxOutOut=unused,
        **shared,
    )
    saved = [
        given(all, "FLOAT") if queries < 9 else raw(all, one.float(), "FLOAT", strides=[0, 0, 1, 0], storage=[queries])
        for all, one in zip(statistics, (top, total), strict=True)
    ]
    case(
        BACKWARD + version,
        lambda *_: (*gradients, *[None] * (4 if version else 1)),
        *map(tensor, (q, k, v, dy)),
        shift,
        softmaxMaxOptional=saved[0],
        softmaxSumOptional=saved[1],
        attentionInOptional=tensor(result),
        dpseOut=out(shape=bias) if bias else unused,
        **dict.fromkeys(["dqRopeOut", "dkRopeOut", "dsinkOut"] if version else []),
        **shared,
    )


def flags(*shape: int) -> Tensor:
    """Each query sees its first key."""
    hidden = drawn("mask", *shape) > 0
    hidden[..., 0] = False
    return given(hidden, "BOOL")


SMALL, GROUPED = (1, 1, 1, 3, 4, 2), (2, 4, 2, 2, 3, 2)
for layout in ("BNSD", "BSND", "BSH", "SBH"):
    both(GROUPED if layout == "SBH" else (1, *GROUPED[1:]), inputLayout=layout)
    both((1, 2, 1, 2, 3, 3), value_depth=2, inputLayout=layout)
for dtype in ("FLOAT16", "BF16"):
    both(SMALL, notes={"of": dtype})
both(SMALL, notes={"skip": ()})
for shape in [(2, 2, 2, 3), (1, 2, 2, 3), (2, 2, 1, 3)]:
    both((2, 2, 1, 2, 3, 2), bias=shape)
for mask_shape in [(2, 3), (1, 1, 2, 3), (2, 1, 2, 3), (2, 2, 2, 3)]:
    both((2, 2, 1, 2, 3, 2), mask=flags(*mask_shape))
both((2, 2, 1, 2, 3, 2), drops=True, keepProb=0.5, inputLayout="BSND")
both(
    SMALL, bias=(1, 1, 3, 4), mask=given([[1, 0, 0, 1], [1, 1, 0, 0], [1, 0, 1, 0]], "UINT8"), drops=True, keepProb=0.5
)
# Without a mask, the mode and the band count for nothing.
both(SMALL, sparseMode=3, preTokens=0, nextTokens=0)
both(SMALL, mask=flags(3, 4), sparseMode=1, preTokens=0, nextTokens=0)
BAND = {"sparseMode": 0, "preTokens": 1, "nextTokens": 0}
both(SMALL, mask=given(outside_pattern(3, 4, BAND), "BOOL"), **BAND)
both(SMALL, mask=given(torch.zeros(3, 4), "BOOL"), notes={"warns": "undocumented"}, **BAND)
for precision in (0, 2):
    both(SMALL, mask=given([[0, 1, 0, 1], [1, 1, 1, 1], [1, 0, 0, 1]], "BOOL"), innerPrecise=precision)

# A true triangle is too large to store, so the cases with these expect the warning about its contents.
SQUARE, TALL = (repeated(torch.zeros(1, 1, dtype=torch.uint8), (rows, 2048), "UINT8") for rows in (2048, 3072))
WARNS = {"warns": "undocumented"}
for mode in (2, 3, 4):
    for sizes in (SMALL, (1, 1, 1, 4, 2, 2)):
        both(sizes, mask=SQUARE, sparseMode=mode, preTokens=1, nextTokens=1, notes=WARNS)
# More queries than make one block.
both((1, 1, 1, 99, 99, 1), mask=SQUARE, sparseMode=4, preTokens=5, nextTokens=2, notes=WARNS)
PREFIX = {"sparseMode": 5, "prefixOptional": [3, 1]}
both((2, 1, 1, 3, 4, 2), mask=given(outside_pattern(3, 4, PREFIX), "BOOL"), **PREFIX)
both((2, 1, 1, 3, 4, 2), mask=TALL, sparseMode=6, prefixOptional=[3, 1], notes=WARNS)
both(SMALL, mask=flags(3, 4), sparseMode=5, notes=WARNS)

V4: dict[str, Any] = {"pseType": 1, "outDtype": 0, "seed": 0, "offset": 0, "soc": P950}
both(SMALL, mask=flags(3, 4), notes={"skip": ()}, **V4)
both(SMALL, drops=True, keepProb=0.5, **V4)
for kind in (0, 1):
    both(SMALL, bias=(1, 1, 3, 4), **(V4 | {"pseType": kind}))

QUERY, KEY, STATISTIC = rand(1, 2, 3, 4), rand(1, 2, 5, 4), rand(1, 2, 3, 8, dtype="FLOAT")
PLAIN = DEFAULTS | {"headNum": 2}
for query, key in [(QUERY, rand(1, 2, 0, 4)), (rand(1, 2, 0, 4), KEY)]:
    assert query.shape and key.shape
    rows, as_query, as_key = torch.zeros(*query.shape[:3], 8), torch.zeros(*query.shape), torch.zeros(*key.shape)
    floats = {"softmaxMaxOut": out("FLOAT"), "softmaxSumOut": out("FLOAT"), "softmaxOutOut": None}
    case(FORWARD, lambda *_, all=(rows, rows, None, as_query): all, query, key, key, **floats, **PLAIN)
    results = (as_query, as_key, as_key, None)
    case(
        BACKWARD, lambda *_, all=results: all, query, key, key, query, attentionInOptional=query, dpseOut=None, **PLAIN
    )


def refused(status: int, says: str, query: Tensor = QUERY, key: Tensor = KEY, only: str = "", **changes: Any) -> None:
    value, bias, result = changes.pop("value", key), changes.pop("bias", None), changes.pop("result", query)
    statistic = changes.pop("statistic", STATISTIC)
    shared = PLAIN | changes | {"status": status, "says": says}
    if only != BACKWARD:
        outputs = {"softmaxMaxOut": statistic, "softmaxSumOut": statistic, "attentionOutOut": result}
        refusal(FORWARD, query, key, value, bias, softmaxOutOut=None, **outputs, **shared)
    if only != FORWARD:
        saved = {"softmaxMaxOptional": statistic, "softmaxSumOptional": statistic, "attentionInOptional": query}
        outputs = {"dqOut": result, "dkOut": key, "dvOut": value, "dpseOut": None}
        refusal(BACKWARD, query, key, value, query, bias, **saved, **(outputs | shared))


def bits(count: int, dtype: str = "UINT8") -> Tensor:
    return ints(count, below=2, dtype=dtype)


refused(161002, "headNum", headNum=0)
refused(161002, "inputLayout", inputLayout="NBSD", only=FORWARD)
refused(161002, "dimensions", inputLayout="BSH", only=FORWARD)
refused(161002, "last axis", rand(1, 3, 8), rand(1, 5, 8), inputLayout="BSH", headNum=9)
refused(161002, "head size", key=rand(1, 2, 5, 3))
refused(161002, "head size of value", value=rand(1, 2, 5, 6))
refused(161002, "768", rand(1, 2, 3, 769), rand(1, 2, 5, 769), only=FORWARD)
refused(161002, "value", value=rand(1, 2, 5, 4, dtype="FLOAT16"), only=FORWARD)
refused(161002, "realShift", bias=rand(1, 2, 3, 5, dtype="FLOAT16"), only=FORWARD)
refused(PLANNING, "inputLayout", rand(3, 2, 4), rand(5, 2, 4), inputLayout="TND")
refused(PLANNING, "no kernel", soc=P310P)
refused(PLANNING, "query", of="DOUBLE")
refused(PLANNING, "query", headNum=1)
refused(PLANNING, "key", key=rand(2, 2, 5, 4))
refused(PLANNING, "value", value=rand(1, 2, 4, 4))
refused(PLANNING, "multiple", key=rand(1, 3, 5, 4))
refused(PLANNING, "keepProb", keepProb=0.0)
refused(PLANNING, "keepProb", keepProb=1.5)
refused(PLANNING, "dropMask", keepProb=0.5, dropMaskOptional=bits(3))
refused(PLANNING, "dropMask", keepProb=0.5, dropMaskOptional=bits(4, "BOOL"))
refused(PLANNING, "dropMask", keepProb=0.5, only=BACKWARD)
refused(PLANNING, "Shift", bias=rand(1, 1, 3, 5))
refused(PLANNING, "attenMask", attenMaskOptional=flags(1, 1, 1, 5))
refused(PLANNING, "attenMask", attenMaskOptional=flags(1, 3, 5))
refused(PLANNING, "attenMask", attenMaskOptional=rand(3, 5))
refused(PLANNING, "sparseMode", attenMaskOptional=flags(3, 5), sparseMode=7)
refused(PLANNING, "2048", attenMaskOptional=flags(3, 5), sparseMode=2)
refused(PLANNING, "3072", attenMaskOptional=SQUARE, sparseMode=6, prefixOptional=[2])
refused(PLANNING, "prefix", attenMaskOptional=TALL, sparseMode=6, prefixOptional=[1])
refused(PLANNING, "prefix", attenMaskOptional=TALL, sparseMode=6)
refused(PLANNING, "preTokens", attenMaskOptional=flags(3, 5), preTokens=1, nextTokens=-2)
refused(PLANNING, "nextTokens", attenMaskOptional=flags(3, 5), nextTokens=-3)
refused(PLANNING, "softmaxMax", statistic=rand(1, 2, 3, 1, dtype="FLOAT"), only=BACKWARD)
refused(PLANNING, "softmaxMax", statistic=None, only=BACKWARD)
refused(NULL, "softmaxMax", statistic=rand(1, 2, 3, 1, dtype="FLOAT"), only=FORWARD)
refused(NULL, "Out", result=rand(1, 3, 2, 4))
refused(NULL, "dpseOut", bias=rand(1, 2, 3, 5), dpseOut=rand(1, 2, 1, 5), of="FLOAT16", only=BACKWARD)

for operator in (FORWARD, BACKWARD):
    rest = {"attentionInOptional": QUERY, "dy": QUERY} if operator == BACKWARD else {}
    for says, change in [
        ("pseType", {"pseType": 2}),
        ("TND", {"inputLayout": "TND"}),
        ("Rope", {"keyRopeOptional": KEY}),
    ]:
        refusal(f"{operator}V4", QUERY, KEY, KEY, says=says, **(PLAIN | V4 | rest | change))
