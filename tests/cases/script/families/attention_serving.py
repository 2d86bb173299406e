"""The entry points of attention and position embeddings that inference servers use."""

import math
from typing import Any

import torch

from families import attention as base
from families.attention import FAR, SQUARE, TILING, Values, flags, rotary, small, whole, with_tables
from families.quantization import PLANNING
from kit import P950, Tensor, case, given, out, rand, refusal
from kit.cases import SIGNATURES


def rotary_grad(dy: Values, cos: Values, sin: Values, x: Any, mode: int) -> tuple[Any, ...]:
    inputs = [tensor.requires_grad_() for tensor in (dy.clone() if x is None else x, cos, sin)]
    gradients = torch.autograd.grad(rotary(*inputs, mode), inputs, dy)
    return (gradients[0], None, None) if x is None else gradients


GRAD = "RotaryPositionEmbeddingGrad"
for mode in (0, 1):
    case(GRAD, rotary_grad, *with_tables((2, 2, 2, 4), (1, 2, 1, 4)), rand(2, 2, 2, 4), mode)
for mode in (2, 3):
    case(
        GRAD,
        rotary_grad,
        *with_tables((1, 2, 2, 8), (1, 1, 2, 8)),
        rand(1, 2, 2, 8),
        mode,
        soc=P950,
        warns="undocumented",
    )
case(
    GRAD,
    rotary_grad,
    *with_tables((2, 1, 2, 4), (2, 1, 1, 4)),
    None,
    0,
    dcosOut=out(shape=(1,)),
    dsinOut=out(shape=(1,)),
)
refusal(GRAD, *with_tables((2, 2, 2, 4), (2, 2, 1, 4)), None, 1, status=TILING, says="in mode 1")
refusal(GRAD, *with_tables((2, 2, 2, 4), (1, 2, 1, 4)), rand(2, 2, 2, 4), 0, status=TILING, says="dcosOut")
case("InterleaveRope", lambda *call: rotary(*call, 3), *with_tables((1, 2, 1, 64), (1, 1, 1, 64)), of="FLOAT16")
refusal("InterleaveRope", *with_tables((1, 2, 1, 32), (1, 1, 1, 32)), of="FLOAT16", status=TILING, says="64")


def partly(x: Values, cos: Values, sin: Values, mode: int) -> Values:
    turned = cos.shape[-1]
    return torch.cat((rotary(x[..., :turned], cos, sin, mode), x[..., turned:]), -1)


def both(query: Values, key: Values, cos: Values, sin: Values, _layout: int, mode: str = "half") -> list[Values]:
    return [partly(x, cos, sin, ["half", "interleave", "quarter"].index(mode)) for x in (query, key)]


PAIR = "ApplyRotaryPosEmb"
case(PAIR, both, rand(1, 1, 2, 64), *with_tables((1, 1, 1, 64), (1, 1, 1, 64)), 1)
refusal(PAIR, rand(1, 1, 2, 32), *with_tables((1, 1, 1, 32), (1, 1, 1, 32)), 1, status=TILING, says="64 or 128")
refusal(PAIR, rand(1, 1, 2, 64), *with_tables((1, 1, 1, 64), (1, 1, 1, 64)), 3, status=TILING, says="layout")
case(f"{PAIR}V2", both, rand(2, 1, 64), *with_tables((2, 1, 64), (2, 1, 64)), 4, "half")
for mode in ("half", "interleave", "quarter"):
    case(f"{PAIR}V2", both, rand(2, 2, 2, 6), *with_tables((2, 1, 2, 6), (1, 1, 2, 4)), 3, mode, soc=P950)
refusal(f"{PAIR}V2", rand(2, 1, 64), *with_tables((2, 1, 64), (2, 1, 64)), 4, "third", status=TILING, says="rotaryMode")


def cached(
    positions: Values, query: Values, key: Values, cache: Values, sections: Any, size: int, is_neox: bool
) -> Any:
    tables = cache[positions].chunk(2, -1)
    if positions.dim() == 2:
        tables = [torch.cat([part[at] for at, part in enumerate(table.split(sections, -1))], -1) for table in tables]
    cos, sin = ((table.repeat(1, 2) if is_neox else table.repeat_interleave(2, -1))[:, None] for table in tables)
    return [partly(x.unflatten(1, (-1, size)), cos, sin, int(not is_neox)).flatten(1) for x in (query, key)]


CACHED, POSITIONS = "RopeWithSinCosCache", given([2, 0], "INT64")
case(CACHED, cached, POSITIONS, rand(2, 32), rand(2, 16), small(3, 16), None, 16, True)
case(CACHED, cached, POSITIONS, rand(2, 16), rand(2, 16), small(3, 16), [1 << 46, 0, 0], 16, True, warns="undocumented")
for is_neox in (False, True):
    positions = given([[2, 0], [1, 1], [0, 2]], "INT64")
    case(CACHED, cached, positions, rand(2, 10), rand(2, 10), small(3, 8), [1, 2, 1], 10, is_neox, warns="undocumented")
refusal(
    CACHED, POSITIONS, rand(2, 16), rand(3, 16), small(3, 16), None, 16, True, rand(2, 16), rand(3, 16), says="keyIn"
)
refusal(
    CACHED,
    given([2, 0], "INT32"),
    rand(2, 16),
    rand(2, 16),
    small(3, 16),
    None,
    16,
    True,
    rand(2, 16),
    rand(2, 16),
    status=PLANNING,
    says="positions",
)


def scatter(key: Values, keys: Values, places: Values, value: Values, values: Values, *rest: Any) -> list[Values]:
    for new, cache in ((key, keys), (value, values)):
        by_token = cache.transpose(1, 2) if rest[3] == "PA_NZ" else cache
        for token, place in enumerate(places.tolist()):
            if place >= 0:
                by_token[divmod(place, by_token.shape[1])] = new[token].reshape(by_token.shape[2:])
    return [keys, values]


SCATTER, PLACES = "ScatterPaKvCache", given([3, -1, 0], "INT32")
case(SCATTER, scatter, rand(3, 2, 2), rand(2, 2, 2, 2), PLACES, rand(3, 2, 1), rand(2, 2, 2, 1))
STRIPED = (rand(1, 1, 16), rand(1, 2, 2, 8), given([1], "INT64"), rand(1, 1, 8), rand(1, 1, 2, 8))
case(SCATTER, scatter, *STRIPED, None, None, None, "PA_NZ", "None", [1, 1], [0, 0], skip="types")
refusal(
    SCATTER, rand(3, 2, 2), rand(2, 2, 1, 2), PLACES, rand(3, 2, 2), rand(2, 2, 2, 2), status=TILING, says="keyCacheRef"
)
refusal(SCATTER, *STRIPED, None, None, None, "Norm", "Alibi", says="aclsim lacks")


def call_of(operator: str, query: Tensor, key: Tensor, options: dict[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """The names of the inputs without their `Optional`, and all arguments."""
    parameters = SIGNATURES[f"aclnn{operator}"]["parameters"]
    short = {one["name"]: one["name"].removesuffix("Optional") for one in parameters if one["use"] == "in"}
    wrap = (lambda tensor: [tensor]) if parameters[1]["kind"] == "tensor_list" else (lambda tensor: tensor)
    values = (
        base.DEFAULTS
        | {"queryQuantMode": 0, "query": query, "key": wrap(key), "value": wrap(options.pop("value", key))}
        | options
    )
    arguments = {name: values.get(own) for name, own in short.items()} | {"of": "FLOAT16"}
    if parameters[-1]["name"] == "softmaxLse":
        arguments["softmaxLse"] = out("FLOAT") if options.get("softmaxLseFlag") else None
    return list(short.values()), arguments | {
        name: value for name, value in options.items() if name not in short.values()
    }


def classic(call: dict[str, Any], operator: str) -> Any:
    """By the formula of `aclnnFusedInferAttentionScoreV2`."""
    if operator.startswith("Prompt"):
        call |= {"key": [call["key"]], "value": [call["value"]]}
    if operator.startswith("Incre"):
        call |= {
            "actualSeqLengths": None,
            "actualSeqLengthsKv": call["actualSeqLengths"],
            "blockTable": call.get("blocktable"),
        }
    return base.attention(*[(base.DEFAULTS | call).get(name) for name in base.NAMES])


def by_letters(tensor: Values, letters: str, heads: int) -> Values:
    """As [batch, head, token, channel]."""
    if "H" in letters:
        return base.by_head(tensor, letters, heads)
    tensor, letters = (tensor, letters) if "B" in letters else (tensor[None], "B" + letters.replace("T", "S"))
    return tensor.permute([letters.index(letter) for letter in "BNSD"])


def later(call: dict[str, Any], operator: str) -> Any:
    letters, _, out_letters = call["inputLayout"].partition("_")
    heads, table = call["numHeads"], call.get("blockTable")
    key, value = (call[name] if operator.startswith("Prompt") else call[name][0] for name in ("key", "value"))
    stored = letters if table is None else "BSH" if key.dim() == 3 else "BNSD"
    key_heads = call["numKeyValueHeads"] or heads
    query, key, value = (
        by_letters(call["query"], letters, heads),
        by_letters(key, stored, key_heads),
        by_letters(value, stored, key_heads),
    )
    if call.get("queryRope") is not None:
        query = torch.cat((query, by_letters(call["queryRope"], letters, heads)), -1)
        key = torch.cat((key, by_letters(call["keyRope"], stored, key_heads)), -1)

    def sequences(tensor: Values, ends: Any) -> list[Values]:
        return list(tensor[0].tensor_split(ends[:-1], 1) if "T" in letters else tensor)

    def of_cache(cache: Values) -> list[Values]:
        if table is None:
            return sequences(cache, call["actualSeqLengthsKv"])
        return [
            torch.cat(list(cache[row]), 1)[:, :length]
            for row, length in zip(table, call["actualSeqLengthsKv"], strict=True)
        ]

    results, log_sums = [], []
    for own, keys, values in zip(
        sequences(query, call["actualSeqLengths"]), of_cache(key), of_cache(value), strict=True
    ):
        keys, values = (cache.repeat_interleave(heads // key_heads, 0) for cache in (keys, values))
        scores, count = own @ keys.mT * call["scaleValue"], keys.shape[1]
        if call["sparseMode"] >= 3:
            ahead = torch.arange(count) - torch.arange(count - own.shape[1], count)[:, None]
            before = call["preTokens"] if call["sparseMode"] == 4 else FAR
            scores = scores.masked_fill((ahead > 0) | (ahead < -before), -math.inf)
        if (sink := call.get("learnableSink")) is not None:
            scores = torch.cat((scores, sink[:, None, None].expand(-1, own.shape[1], 1)), -1)
        results.append(scores.softmax(-1)[..., :count] @ values)
        log_sums.append(scores.logsumexp(-1, keepdim=True))
    if "T" not in letters:
        return torch.stack(results).permute(["BNSD".index(letter) for letter in out_letters or letters]), torch.stack(
            log_sums
        )
    result = torch.cat(results, 1)
    return result if (out_letters or letters) == "NTD" else result.transpose(0, 1), torch.cat(log_sums, 1).transpose(
        0, 1
    )


def legal(operator: str, query: Tensor, key: Tensor, oracle: Any = classic, **options: Any) -> None:
    names, arguments = call_of(operator, query, key, options)

    def formula(*inputs: Any) -> Any:
        results = oracle(dict(zip(names, inputs, strict=True)), operator)
        return results if "softmaxLse" in arguments else results[0]

    case(operator, formula, **arguments)


def refused(operator: str, says: str, query: Tensor, key: Tensor, status: int = TILING, **options: Any) -> None:
    refusal(operator, status=status, says=says, **call_of(operator, query, key, options)[1])


FUSED, INCRE, PROMPT = "FusedInferAttentionScore", "IncreFlashAttention", "PromptFlashAttention"
TABLE = given([[1, 0], [2, 0]], "INT32")
for version in ("", "V2", "V3", "V4"):
    legal(
        INCRE + version,
        small(2, 4, 1, 4),
        small(2, 2, 3, 4),
        actualSeqLengths=[2, 3],
        attenMask=flags(2, 3),
        **base.GROUPED,
    )
    refused(INCRE + version, "one token", base.PROMPT, base.KEYS)
for version in ("V3", "V4"):
    legal(
        INCRE + version,
        small(2, 1, 2),
        small(3, 16, 2),
        blocktable=TABLE,
        blockSize=16,
        actualSeqLengths=[18, 3],
        inputLayout="BSH",
    )
    legal(INCRE + version, base.ONE, whole(2, 1, 3, 4), antiquantScale=base.scales(2, 4), pseShift=small(1, 1, 1, 3))
for version in ("", "V2", "V3"):
    legal(PROMPT + version, base.PROMPT, base.KEYS, attenMask=flags(3, 4), nextTokens=FAR)
    legal(PROMPT + version, small(1, 1, 16), small(1, 2, 16), inputLayout="BSH")
    refused(PROMPT + version, "numHeads", base.PROMPT, base.KEYS, numHeads=0)
for version in ("V2", "V3"):
    legal(
        PROMPT + version,
        base.PROMPT,
        base.KEYS,
        attenMask=SQUARE,
        sparseMode=3,
        actualSeqLengthsKv=[3],
        warns="undocumented",
    )
for version in ("", "V3", "V4"):
    legal(
        FUSED + version, small(1, 2, 4, 16), small(1, 3, 2, 16), inputLayout="BSND", softmaxLseFlag=True, **base.GROUPED
    )
    refused(FUSED + version, "query is of type", base.PROMPT, base.KEYS, 161002, of="FLOAT")

PACKED: dict[str, Any] = {"inputLayout": "TND", "actualSeqLengths": [2, 2, 3], "actualSeqLengthsKv": [3, 3, 5]}
# Small heads keep the cases small, and the manual lists only larger ones.
SMALL: dict[str, Any] = {"oracle": later, "warns": "undocumented"}
CAUSAL: dict[str, Any] = {"attenMask": SQUARE, "sparseMode": 3}
QUERY, KEY = small(3, 4, 4), small(5, 2, 4)
legal(PROMPT + "V3", QUERY, KEY, **PACKED | SMALL | base.GROUPED)
for name in (FUSED + "V3", FUSED + "V4"):
    legal(
        name,
        small(2, 1, 64),
        small(2, 1, 64),
        later,
        inputLayout="TND",
        actualSeqLengths=[1, 2],
        actualSeqLengthsKv=[1, 2],
    )
    legal(name, QUERY, KEY, value=small(5, 2, 2), softmaxLseFlag=True, **PACKED | SMALL | CAUSAL | base.GROUPED)
    band = PACKED | CAUSAL | {"inputLayout": "NTD_TND", "sparseMode": 4, "preTokens": 1, "nextTokens": 0}
    legal(name, small(2, 3, 4), small(2, 5, 4), numHeads=2, **band | SMALL)
    paged = PACKED | {"actualSeqLengths": [2, 3], "actualSeqLengthsKv": [18, 3], "blockTable": TABLE, "blockSize": 16}
    legal(name, small(3, 2, 2), small(3, 16, 2), numHeads=2, numKeyValueHeads=1, **paged | SMALL | CAUSAL)
    ropes = {"queryRope": small(1, 2, 1, 64), "keyRope": small(1, 1, 2, 64), "numHeads": 2, "numKeyValueHeads": 1}
    legal(name, small(1, 2, 1, 4), small(1, 1, 2, 4), inputLayout="BNSD_NBSD", **ropes | SMALL)
    refused(name, "the last at 3", QUERY, KEY, **PACKED | base.GROUPED | {"actualSeqLengths": [1, 2, 2]})
    refused(name, "actualSeqLengthsKvOptional", QUERY, KEY, **PACKED | base.GROUPED | {"actualSeqLengthsKv": None})
    refused(name, "pseShiftOptional", QUERY, KEY, pseShift=small(1, 4, 3, 5), **PACKED | base.GROUPED)
    refused(name, "keyRopeOptional", base.PROMPT, base.KEYS, queryRope=small(1, 1, 3, 64))
    refused(name, "aclsim lacks", QUERY, whole(5, 2, 4), 161002, **PACKED | base.GROUPED)
legal(
    FUSED + "V4", QUERY, KEY, learnableSink=small(4, dtype="BF16"), softmaxLseFlag=True, **PACKED | SMALL | base.GROUPED
)
# Several blocks of queries, of which one starts inside the tensor.
legal(
    FUSED + "V4",
    small(52, 2, 1),
    small(52, 1, 1),
    numHeads=2,
    numKeyValueHeads=1,
    **SMALL | CAUSAL | PACKED | {"actualSeqLengths": [2, 52], "actualSeqLengthsKv": [2, 52]},
)
