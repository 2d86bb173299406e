"""Choosing experts and tokens, routing, and grouped products."""

import math
from itertools import pairwise
from typing import Any

import torch
from torch.nn import functional

from families.quantization import (
    PLANNING,
    TILING,
    by_nibbles,
    floats,
    narrow,
    nibbles,
    packed_scales,
    pattern,
    scaled,
    scales,
    stretched,
    tiled,
    whole,
)
from kit import P310P, P950, Tensor, case, given, out, rand, refusal

Values = torch.Tensor
INDEX, FLOAT = out("INT32"), out("FLOAT")


def index(values: Any) -> Tensor:
    return given(values, "INT32")


def indices(*shape: int) -> Tensor:
    return out("INT32", shape)


def top_of_softmax(x: Values, finished: Any, k: int, renorm: int = 0, keeps: bool = False) -> tuple[Any, ...]:
    y, experts = (x if renorm else x.softmax(-1)).topk(k)
    if finished is not None:
        experts = experts.masked_fill(finished[..., None], x.shape[-1])
    return y.softmax(-1) if renorm else y, experts, x.softmax(-1) if keeps else None


def numbered(*arguments: Any) -> tuple[Values, ...]:
    y, experts, _ = top_of_softmax(*arguments)
    return y, experts, torch.arange(y.numel()).reshape(y.shape[-1], -1).T.reshape(y.shape)


SOFTMAX, FINISHED = "MoeGatingTopKSoftmax", given([False, True], "BOOL")
case(SOFTMAX, numbered, rand(2, 5), FINISHED, 2, expertIdxOut=INDEX, rowIdxOut=INDEX)
case(SOFTMAX, numbered, rand(2, 2, 3), None, 3, expertIdxOut=INDEX, rowIdxOut=INDEX)
refusal(SOFTMAX, rand(2, 3), None, 4, rand(2, 4), indices(2, 4), indices(2, 4), status=TILING, says="k is 4")
refusal(SOFTMAX, rand(2, 3), None, 3, rand(2, 3), out("INT64"), INDEX, says="expertIdxOut")
case(f"{SOFTMAX}V2", top_of_softmax, rand(2, 5), None, 2, 0, True, expertIdxOut=INDEX, softmaxResultOutOptional=FLOAT)
case(
    f"{SOFTMAX}V2", top_of_softmax, rand(2, 5), FINISHED, 3, 1, False, expertIdxOut=INDEX, softmaxResultOutOptional=None
)
refusal(f"{SOFTMAX}V2", rand(2, 3), None, 3, 2, False, rand(2, 3), INDEX, None, status=TILING, says="renorm")


def gating(
    x: Values, bias: Any, k: int, kept: int, count: int, by_two: int, _renorm: int, *rest: Any
) -> tuple[Any, ...]:
    is_sigmoid, keeps, factor, eps = rest
    norm = x.sigmoid() if is_sigmoid else x.softmax(-1)
    scores = (norm + (0 if bias is None else bias)).unflatten(1, (count, -1))
    groups = scores.topk(1 + by_two).values.sum(-1).topk(kept).indices
    closed = torch.ones(len(x), count, dtype=torch.bool).scatter(1, groups, False)
    experts = scores.masked_fill(closed[..., None], -math.inf).flatten(1).topk(k).indices
    y = norm.gather(1, experts)
    return (y / (y.sum(-1, True) + eps) if is_sigmoid else y) * factor, experts, norm if keeps else None


GATING = "MoeGatingTopK"
case(
    GATING,
    gating,
    rand(2, 12),
    rand(12, low=0, high=1),
    3,
    2,
    4,
    1,
    0,
    1,
    True,
    2.5,
    1e-20,
    expertIdxOut=INDEX,
    outOut=FLOAT,
)
case(
    GATING, gating, rand(2, 6), None, 2, 1, 2, 0, 0, 0, False, 1.0, 0.0, expertIdxOut=INDEX, outOut=out("FLOAT", (2, 6))
)
for says, numbers in (
    ("k is 4", (4, 1, 2, 0, 0)),
    ("kGroup", (2, 3, 2, 0, 0)),
    ("multiple of 4", (1, 1, 4, 0, 0)),
    ("renorm", (2, 1, 2, 0, 1)),
):
    refusal(GATING, rand(2, 6), None, *numbers, 0, False, 1.0, 0.0, rand(2, 2), indices(2, 2), status=TILING, says=says)


def top_k_top_p(logits: Values, p: Any, k: Any) -> Values:
    values, order = logits.sort(stable=True)
    if k is not None:
        least = values.gather(1, (logits.shape[1] - k.where(k > 0, logits.shape[1])).clamp(min=0)[:, None])
        values = values.masked_fill(values < least, -math.inf)
    if p is not None:
        dropped = values.softmax(-1).cumsum(-1) <= 1 - p[:, None]
        dropped[:, -1] = False
        values = values.masked_fill(dropped, -math.inf)
    return values.scatter(1, order, values)


P, K = given([0.75, 0.0, 1.0]), index([3, 0, 9])
for limits in ((P, K), (P, None), (None, K)):
    case("ApplyTopKTopP", top_k_top_p, rand(3, 5, low=-1, high=1), *limits)
case("ApplyTopKTopP", top_k_top_p, given([[1.0, 2.0, 1.0, 0.0]]), None, index([2]))
refusal("ApplyTopKTopP", rand(2, 5), P, None, says="p has shape")
refusal("ApplyTopKTopP", rand(2, 5), None, None, status=PLANNING, says="both null")

TOKENS, CHOICES = rand(3, 2), index([[2, 0], [0, 3], [2, 0]])


def routing(x: Values, numbers: Values, experts: Values, active: int) -> tuple[Values, ...]:
    ordered, order = experts.flatten().sort(stable=True)
    rows = numbers.flatten()[order]
    return x[rows % len(x)][: active * experts.shape[1]], rows.argsort(), ordered


NUMBERS = index([[0, 3], [1, 4], [2, 5]])
for active in (3, 2):
    case(
        "MoeInitRouting", routing, TOKENS, NUMBERS, CHOICES, active, expandedRowIdxOut=INDEX, expandedExpertIdxOut=INDEX
    )
refusal(
    "MoeInitRouting",
    TOKENS,
    NUMBERS,
    CHOICES,
    2,
    rand(6, 2),
    indices(6),
    indices(6),
    status=TILING,
    says="expandedXOut",
)


def padded(x: Values, experts: Values, count: int, capacity: int) -> tuple[Values, Values]:
    result, rows = torch.zeros(count, capacity, x.shape[1]).to(x), torch.full((experts.numel(),), -1)
    for expert in range(count):
        for place, choice in enumerate((experts.flatten() == expert).nonzero().flatten()[:capacity]):
            result[expert, place], rows[choice] = x[choice // experts.shape[1]], expert * capacity + place
    return result, rows


def permute(x: Values, experts: Values, kept: int, _is_padded: bool = False) -> tuple[Values, Values]:
    order = experts.flatten().argsort(stable=True)
    return x[order // (experts.numel() // len(x))][: kept or None], order.argsort()


def routing_v2(
    x: Values, experts: Values, active: int, capacity: int, count: int, pads: int, counting: int, _before: bool
) -> Any:
    counts = experts.flatten().bincount(minlength=count)
    results = padded(x, experts, count, capacity) if pads else permute(x, experts, active)
    return *results, counts.cumsum(0) if counting == 1 else counts, counts


V2, AFTER, BEFORE = "MoeInitRoutingV2", "expertTokensCountOrCumsumOutOptional", "expertTokensBeforeCapacityOutOptional"
for active, counting in ((0, 1), (4, 2)):
    case(
        V2,
        routing_v2,
        TOKENS,
        CHOICES,
        active,
        0,
        4,
        0,
        counting,
        False,
        expandedRowIdxOut=INDEX,
        **{AFTER: INDEX, BEFORE: None},
    )
case(V2, routing_v2, TOKENS, CHOICES, 0, 2, 4, 1, 0, True, expandedRowIdxOut=INDEX, **{AFTER: None, BEFORE: INDEX})
for says, numbers in (
    ("expertCapacityOptional", (0, 4, 4, 1, 0)),
    ("expertNumOptional", (0, 0, 0, 0, 1)),
    ("expandedXOut", (4, 0, 0, 0, 0)),
):
    refusal(V2, TOKENS, CHOICES, *numbers, False, rand(6, 2), indices(6), None, None, status=TILING, says=says)
for kept in (0, 4, -1):
    case("MoeTokenPermute", permute, TOKENS, CHOICES, kept, False, sortedIndicesOut=INDEX)
case("MoeTokenPermute", permute, TOKENS, index([1, 0, 1]), 0, False, sortedIndicesOut=INDEX, soc=P950)
refusal("MoeTokenPermute", TOKENS, CHOICES, 0, True, rand(6, 2), indices(6), status=TILING, says="paddedMode")
refusal("MoeTokenPermute", TOKENS, CHOICES, 0, True, rand(6, 2), indices(6), soc=P950, says="paddedMode")


def routing_v3(
    x: Values, experts: Values, scale: Any, offset: Any, _active: int, capacity: int, count: int, *rest: Any
) -> Any:
    pads, counting, _flag, mode, span, scatters = rest
    start, end = span or (0, count)
    flat, k = experts.flatten(), experts.shape[1]
    counts, is_active = flat.bincount(minlength=count)[start:end], (flat >= start) & (flat < end)
    order = flat.where(is_active, count).argsort(stable=True)
    expanded, rows, own = x[order // k], order if scatters else order.argsort().where(is_active, -1), None
    if pads:
        expanded, rows = padded(x, experts, count, capacity)
    if mode == 1:
        expanded, own = stretched(expanded * (1 if scale is None else scale[(flat[order] - start) % len(scale)]))
    elif mode == 0:
        expanded = narrow(expanded * scale + offset)
    elif scale is not None:
        own = scale[order // k]
    pairs = torch.stack((torch.arange(start, end), counts), 1)[counts > 0]
    return (
        expanded,
        rows,
        [counts.cumsum(0), counts, functional.pad(pairs, (0, 0, 0, count - len(pairs)))][counting],
        own,
    )


def routed(
    scale: Any, offset: Any, counting: int, mode: int, span: Any = None, scatters: int = 0, pads: int = 0
) -> None:
    used = torch.arange(6) < (3 if span else 6)
    outputs = {
        "expandedXOut": out("INT8" if mode >= 0 else None, compared=True if pads else used[:, None]),
        "expandedRowIdxOut": out("INT32", compared=used if scatters else True),
        "expertTokensCountOrCumsumOut": out("INT64"),
        "expandedScaleOut": out("FLOAT", (6,), compared=used),
    }
    case(
        "MoeInitRoutingV3",
        routing_v3,
        TOKENS,
        CHOICES,
        scale,
        offset,
        -1,
        2,
        4,
        pads,
        counting,
        True,
        mode,
        span,
        scatters,
        **outputs,
    )


routed(None, None, 0, -1)
routed(floats(3), None, 1, -1, [1, 4], scatters=1)
routed(floats(3, 2), None, 2, 1, [1, 4])
routed(None, None, 1, 1)
routed(floats(1), floats(1), 1, 0)
routed(None, None, 1, -1, pads=1)
FOR_V3 = (rand(6, 2), indices(6), out("INT64", (4,)), out("FLOAT", (6,)))
refusal(
    "MoeInitRoutingV3",
    TOKENS,
    CHOICES,
    None,
    None,
    6,
    0,
    4,
    0,
    1,
    True,
    -1,
    [1, 3],
    0,
    *FOR_V3,
    says="expertTokensCount",
)
refusal(
    "MoeInitRoutingV3",
    TOKENS,
    CHOICES,
    None,
    None,
    6,
    0,
    4,
    0,
    1,
    True,
    -1,
    [1, 5],
    0,
    *FOR_V3,
    status=PLANNING,
    says="activeExpertRange",
)
refusal(
    "MoeInitRoutingV3",
    TOKENS,
    CHOICES,
    None,
    None,
    6,
    0,
    4,
    0,
    1,
    True,
    1,
    None,
    0,
    *FOR_V3,
    status=PLANNING,
    says="expandedXOut",
)

case(
    "MoeComputeExpertTokens",
    lambda experts, count: experts.bincount(minlength=count).cumsum(0),
    index([0, 0, 2, 3, 3]),
    5,
    out=INDEX,
)
refusal("MoeComputeExpertTokens", index([0, 1]), 3, status=TILING, says="out has shape")
refusal("MoeComputeExpertTokens", given([0, 1], "INT64"), 2, says="sortedExperts")


def finalize_v2(
    x: Values, rows: Values, first: Any, second: Any, bias: Any, weights: Any, experts: Any, mode: int
) -> Values:
    weights = torch.ones(len(rows), 1) if weights is None else weights
    rows = rows.reshape(weights.shape) if mode >= 2 else rows.reshape(weights.T.shape).T
    flat = x.flatten(0, -2)
    terms = flat[rows % len(flat)] + (0 if bias is None else bias[experts])
    total = (terms * (weights * ((rows >= 0) & (rows < len(flat))))[..., None]).sum(1)
    return total + sum(addend for addend in (first, second) if addend is not None)


def finalize(
    x: Values, first: Values, second: Any, bias: Values, weights: Values, rows: Values, experts: Values
) -> Values:
    return finalize_v2(x, rows, first, second, bias, weights, experts, 0)


def unpermute(x: Values, rows: Values, weights: Any, *_rest: Any) -> Values:
    return finalize_v2(x, rows, None, None, None, weights, None, 2)


ROWS, SOME_ROWS, WEIGHTS = index([3, 0, 1, 5, 4, 2]), index([3, -1, 1, 5, -1, 2]), scales(3, 2)
case("MoeFinalizeRouting", finalize, rand(6, 2), TOKENS, TOKENS, rand(4, 2), WEIGHTS, ROWS, CHOICES)
refusal(
    "MoeFinalizeRouting",
    rand(5, 2),
    TOKENS,
    None,
    rand(4, 2),
    WEIGHTS,
    ROWS,
    CHOICES,
    TOKENS,
    status=TILING,
    says="expandedRowIdx",
)
FINALIZE = "MoeFinalizeRoutingV2"
for mode in (0, 2):
    case(FINALIZE, finalize_v2, rand(6, 2), ROWS, TOKENS, None, rand(4, 2), WEIGHTS, CHOICES, mode)
    case(FINALIZE, finalize_v2, rand(4, 2, 2), SOME_ROWS, None, None, rand(4, 2), WEIGHTS, CHOICES, mode + 1)
case(FINALIZE, finalize_v2, rand(6, 2), ROWS, None, None, None, None, None, 0)
refusal(
    FINALIZE,
    rand(6, 2),
    ROWS,
    None,
    None,
    rand(4, 2),
    WEIGHTS,
    None,
    0,
    TOKENS,
    status=TILING,
    says="expertIdxOptional",
)
refusal(FINALIZE, rand(6, 2), ROWS, None, None, None, WEIGHTS, None, 1, TOKENS, status=TILING, says="expandedX")
refusal(
    FINALIZE, rand(6, 2), ROWS, None, None, None, floats(3, 2), None, 0, TOKENS, of="FLOAT16", says="scalesOptional"
)
case("MoeTokenUnpermute", unpermute, rand(4, 2), ROWS, floats(3, 2), False, None)
case("MoeTokenUnpermute", unpermute, rand(6, 2), ROWS, None, False, [6, 2], soc=P950)
refusal(
    "MoeTokenUnpermute", rand(6, 2), ROWS, scales(2, 2), False, None, rand(2, 2), status=TILING, says="sortedIndices"
)

LISTS = ["bias", "scale", "offset", "antiquantScale", "antiquantOffset"]
ACTIVATIONS = {
    0: lambda x: x,
    1: torch.relu,
    2: lambda x: functional.gelu(x, approximate="tanh"),
    4: lambda x: x * (1.702 * x).sigmoid(),
    5: functional.silu,
}


def grouped_product(call: dict[str, Any], dtype: str | None, outputs: int) -> list[Values]:
    def member(name: str, group: int) -> Any:
        members = call.get(f"{name}Optional") if name != "weight" else call[name]
        return members and (members[0][group] if call["weight"][0].dim() == 3 else members[group])

    x, listed, kind = call["x"], call["groupListOptional"], call.get("groupListType", 0)
    if listed is None:
        spans = [(group, slice(None)) for group in range(len(x))]
    else:
        listed = torch.as_tensor(listed)
        ends = [0, *[listed, listed.cumsum(0), listed[..., -1].cumsum(0)][kind].reshape(-1).tolist()]
        groups = listed[:, 0].tolist() if kind == 2 else range(len(listed))
        spans = [(group, slice(*pair)) for group, pair in zip(groups, pairwise(ends), strict=True)]
    if call.get("groupType") == 2:
        return [torch.stack([x[0][:, span] @ call["weight"][0][span] for _, span in spans])]
    results = []
    for group, span in spans:
        left, weight, bias = (
            (x[group] if len(x) > 1 else x[0][span]).double(),
            member("weight", group).double(),
            member("bias", group),
        )
        for name, apply in (("antiquantOffset", torch.add), ("antiquantScale", torch.mul)):
            if (factors := member(name, group)) is not None:
                factors = factors.reshape(-1, weight.shape[1])
                weight = apply(weight, factors.repeat_interleave(len(weight) // len(factors), 0))
        if x[0].is_floating_point():
            results.append(left @ weight + (0 if bias is None else bias))
        elif bias is not None and bias.is_floating_point():
            results.append(
                by_nibbles(left, weight, member("scale", group), call["perTokenScaleOptional"][0][span], bias)
            )
        else:
            tokens = call.get("perTokenScaleOptional")
            values = scaled(left @ weight, member("scale", group), tokens and tokens[0][span], bias, dtype or "")
            results.append(ACTIVATIONS[call.get("actType", 0)](values))
    return results if outputs > 1 else [torch.cat(results)]


def grouped(
    version: str, x: Any, weight: Any, groups: Any, dtype: str | None = None, *, outputs: int = 1, **options: Any
) -> None:
    """A legal case, or with `says` a refusal. Optional lists are named without their `Optional`."""
    is_late = version not in ("", "V2", "V3")
    call = {"x": x, "weight": weight} | {f"{name}Optional": options.pop(name, None) for name in LISTS}
    call |= {"perTokenScaleOptional": options.pop("perTokenScale", None)} if is_late else {}
    call["groupListOptional"] = groups if groups is None or version in ("", "V2") else given(groups, "INT64")
    call |= {f"activation{name}Optional": None for name in ("Input", "QuantScale", "QuantOffset") if is_late}
    defaults = {
        "splitItem": 0 if outputs > 1 else 3,
        "groupType": 0,
        "groupListType": 0,
        "actType": 0,
        "tuningConfigOptional": None,
        "quantGroupSize": 0,
    }
    count = {"": 1, "V2": 2, "V3": 2, "V4": 4, "V5": 5, "WeightNz": 6}[version]
    call |= {name: options.pop(name, value) for name, value in list(defaults.items())[:count]}
    reserved = {"activationFeatureOutOptional": None, "dynQuantScaleOutOptional": None} if is_late else {}
    name, result = f"GroupedMatmul{version}", "out" if is_late else "y"

    def formula(*arguments: Any) -> Any:
        results = grouped_product(dict(zip(call, arguments, strict=True)), dtype, outputs)
        return (results, None, None) if is_late else results

    options = {"of": "FLOAT16"} | reserved | options
    if "says" in options:
        refusal(name, **call, **{result: [out(dtype, (4, 2))]}, **options)
    else:
        # The card takes a transposed x for a request to divide the summed axis.
        case(name, formula, **call, **{result: out(dtype)}, dense="x", **options)


X, STACK, APART, INTEGERS = [rand(4, 3)], [rand(3, 3, 2)], [rand(3, 2), rand(3, 2)], [whole(3, 3, 2)]
for version in ("", "V2", "V3", "V4", "V5"):
    grouped(version, X, APART, [1, 4], bias=[rand(2), rand(2)])
    grouped(version, [rand(1, 3), rand(2, 3)], APART, None)
    grouped(
        version,
        [rand(2, 1, 3), rand(2, 2)],
        [rand(3, 2), rand(2, 3)],
        None,
        outputs=2,
        **({"groupType": -1} if version else {}),
    )
    grouped(version, [whole(4, 3)], [whole(3, 2), whole(3, 2)], [2, 4], "INT8", scale=[packed_scales(2)] * 2)
    grouped(version, X, APART, None, says="groupListOptional")
    grouped(version, X, APART, [1, 4], splitItem=0, says="splitItem")
    grouped(version, X, [rand(2, 2), rand(2, 2)], [1, 4], says="columns")
for version in ("", "V2"):
    grouped(version, X, APART, [1, 4], outputs=2)
    grouped(version, X, APART, [1, 3], says="groupListOptional")
for version in ("V2", "V3", "V4", "V5"):
    grouped(version, X, STACK, [1, 1, 4], bias=[floats(3, 2)], of="BF16")
    grouped(version, X, INTEGERS, [1, 3, 4], antiquantScale=[scales(3, 2)], antiquantOffset=[rand(3, 2)])
    grouped(
        version,
        [rand(2, 4)],
        [nibbles(2, 4, 2)],
        [1, 2],
        antiquantScale=[scales(2, 2, 2)],
        antiquantOffset=[rand(2, 2, 2)],
    )
    grouped(version, [rand(2, 3, strides=[1, 2], storage=[3, 2])], [rand(3, 2)], [1, 1, 3], groupType=2, skip="views")
    grouped(version, X, INTEGERS, [1, 3, 4], antiquantScale=[scales(3, 2)], says="antiquantOffsetOptional")
for version in ("V4", "V5"):
    grouped(version, X, STACK, [1, 0, 3], groupListType=1)
    grouped(
        version,
        [whole(4, 3)],
        INTEGERS,
        [[2, 3], [0, 1], [1, 0]],
        "INT32",
        groupListType=2,
        bias=[whole(3, 2, dtype="INT32")],
    )
    grouped(version, X, STACK, [1, 1, 4], actType=1, says="actType")
    grouped(version, X, APART, [1, 4], soc=P310P, says="tensors")
for activation in ACTIVATIONS:
    tokens = [rand(4, low=1 / 256, high=1 / 64, dtype="FLOAT")]
    grouped(
        "V5",
        [whole(4, 3)],
        INTEGERS,
        [1, 3, 4],
        "FLOAT16",
        scale=[floats(3, 2)],
        perTokenScale=tokens,
        actType=activation,
    )
grouped("WeightNz", [whole(2, 16)], [tiled(pattern(2, 16, 32))], [1, 2], "BF16", scale=[scales(2, 32, dtype="BF16")])
grouped("WeightNz", [rand(2, 16)], [tiled(pattern(2, 16, 16), "FLOAT16", transposed=True)], [1, 2], skip="types")
grouped("WeightNz", X, STACK, [1, 1, 4], says="FRACTAL_NZ")
MIXED: dict[str, Any] = {"scale": [packed_scales(2, 2, 2)], "perTokenScale": [floats(4, 1)], "groupListType": 1}
grouped("V5", [whole(4, 4)], [nibbles(2, 4, 2)], [1, 3], "FLOAT16", bias=[floats(2, 2)], **MIXED)
grouped("V5", [whole(4, 4)], [nibbles(2, 4, 2)], [1, 3], "FLOAT16", says="INT8 by INT4", **MIXED)
for version in ("V3", "V4", "V5"):
    grouped(version, [rand(2, 1)], [rand(2, 1, 16)], [1, 2], soc=P310P)
case(
    V2,
    routing_v2,
    rand(1, 32),
    index([[1, 0]]),
    0,
    0,
    2,
    0,
    0,
    False,
    expandedRowIdxOut=INDEX,
    **{AFTER: None, BEFORE: None},
    soc=P310P,
)
