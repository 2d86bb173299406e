"""Random numbers and dropout. The expected draws come from a generator of this script's own, in whole numbers."""

import math
from collections.abc import Sequence
from typing import Any

import torch

from kit import P310B, P310P, P910, P950, Scalar, case, given, ints, out, rand, refusal

Values = torch.Tensor
PLANNING, WORD = 561103, 2**32
SEED, SHAPES = 0x1234_5678_9ABC, [(2, 5), (), (0, 2)]


def philox(key: int, counter: int) -> list[int]:
    a, b, c, d = (counter // WORD**place % WORD for place in range(4))
    for turn in range(10):
        (high_a, low_a), (high_c, low_c) = divmod(0xD2511F53 * a, WORD), divmod(0xCD9E8D57 * c, WORD)
        keys = (key + turn * 0x9E3779B9) % WORD, (key // WORD + turn * 0xBB67AE85) % WORD
        a, b, c, d = high_c ^ b ^ keys[0], low_c, high_a ^ d ^ keys[1], low_a
    return [a, b, c, d]


# One of the known answers that the generator's authors publish with Random123.
assert philox(0x299F31D0_A4093822, 0x03707344_13198A2E_85A308D3_243F6A88) == [
    0xD16CFE09,
    0x94FDCCEB,
    0x5001E420,
    0x24126EA1,
]


def words(shape: Sequence[int], seed: int, offset: int, by_thread: bool = False) -> Values:
    count = math.prod(shape)
    counters = [(block << 64) + offset // 4 if by_thread else (offset << 64) + block for block in range(count // 4 + 1)]
    return torch.tensor([word for counter in counters for word in philox(seed, counter)][:count]).reshape(tuple(shape))


def fractions(shape: Sequence[int], seed: int, offset: int, bits: int = 23) -> Values:
    return (words(shape, seed, offset) % 2**bits).double() / 2**bits


def chances(shape: Sequence[int], seed: int, offset: int, by_thread: bool = False) -> Values:
    return (words(shape, seed, offset, by_thread).double() + 0.5) / WORD


def normal(shape: Sequence[int], mean: Any, std: Any, seed: int, offset: int) -> Values:
    count = math.prod(shape)
    first, second = fractions((count // 2 + 1, 2), seed, offset).unbind(1)
    circle = torch.stack(((math.tau * second).sin(), (math.tau * second).cos()), 1)
    standard = ((-2 * first.clamp(min=1e-7).log()).sqrt()[:, None] * circle).flatten()[:count].reshape(tuple(shape))
    return torch.as_tensor(standard * std + mean)


# The angle is a FLOAT, whatever the type.
NEAR: dict[str, Any] = {"tolerance": {"atol": 5e-6}}
for shape in SHAPES:
    for name in ("InplaceNormal", "NormalFloatFloat"):
        case(name, lambda *rest, shape=shape: normal(shape, *rest), 20.0, 2.0, SEED, 12, **NEAR)
case("InplaceNormal", lambda *rest: normal([3], *rest), 0.0, 1.0, -5, 2**40, skip="types", **NEAR)
case("InplaceNormal", lambda *rest: normal([3], *rest).trunc().long(), 0.0, 9.0, 1, 0, of="INT32", skip="types")
case("InplaceNormal", lambda *rest: normal([3], *rest), 20.0, 1.0, 1, 2, soc=P950, warns="undocumented", **NEAR)
refusal("InplaceNormal", rand(2), 0.0, -1.0, 1, 0, says="std")
refusal("InplaceNormal", rand(2), 0.0, 1.0, 1, 0, of="BF16", soc=P910)
refusal("InplaceNormal", rand(*[1] * 9), 0.0, 1.0, 1, 0, says="dimensions")
refusal("NormalFloatFloat", 0.0, 1.0, 1, 0, rand(2), of="INT32", says="out")

SPREAD = rand(2, 3, low=0.25, high=2)
case("NormalTensorFloat", lambda *rest: normal((2, 3), *rest), rand(2, 3), 0.5, SEED, 4, **NEAR)
case("NormalTensorFloat", lambda *rest: normal((2, 3), *rest), rand(3), 0.5, SEED, 4, **NEAR)
case("NormalTensorFloat", lambda *rest: normal((0, 3), *rest), rand(0, 3), 0.5, SEED, 4)
case("NormalFloatTensor", lambda *rest: normal((2, 3), *rest), 1.0, SPREAD, SEED, 4, **NEAR)
case("NormalTensorTensor", lambda *rest: normal((2, 3), *rest), rand(2, 3), rand(3, low=0.25, high=2), SEED, 4, **NEAR)
case("NormalTensorTensor", lambda *rest: normal((2, 3), *rest), rand(3), SPREAD, SEED, 4, soc=P950, **NEAR)
case("NormalTensorTensor", lambda *rest: normal((2, 3), *rest), rand(3), SPREAD, 1, 0, warns="undocumented", **NEAR)
refusal("NormalTensorFloat", rand(2, 3), 1.0, 1, 0, rand(3), says="shape")
refusal("NormalFloatTensor", 0.0, rand(0), 1, 0, says="std")
refusal("NormalFloatTensor", 0.0, rand(3), 1, 0, rand(2, 3), says="shape")
refusal("NormalTensorTensor", rand(2), rand(3), 1, 0, says="shape")
refusal("NormalTensorTensor", rand(2), rand(2, dtype="INT32"), 1, 0, says="std")


def uniform(shape: Sequence[int], low: float, high: float, seed: int, offset: int, bits: int = 23) -> Values:
    return low + (high - low) * fractions(shape, seed, offset, bits)


# Each type takes as many bits of a word as its fraction has.
for dtype, bits in [("FLOAT", 23), ("DOUBLE", 23), ("FLOAT16", 10), ("BF16", 7)]:
    for soc, low in [(None, -1.0), (P950, 0.0)]:
        exact: dict[str, Any] = {"of": dtype, "soc": soc, "ulps": int(dtype == "DOUBLE"), "skip": "types"}
        case("InplaceUniform", lambda *rest, bits=bits: uniform((2, 5), *rest, bits), low, 1.0, SEED, 12, **exact)
for shape in SHAPES:
    case("InplaceUniform", lambda *_, shape=shape: torch.full(shape, 3.0), 3.0, 3.0, SEED, 12)
case("InplaceUniform", lambda *rest: uniform([6], *rest).trunc().long(), 0.0, 9.0, 1, 0, of="INT8", skip="types")
# BF16 has no number between these two, and the upper one is left out.
case("InplaceUniform", lambda *_: torch.full([8], 128.0), 128.0, 129.0, 1, 0, of="BF16", ulps=0, skip="types")
refusal("InplaceUniform", rand(2), 1.0, 0.0, 1, 0, says="to is 0")
refusal("InplaceUniform", rand(2), 0.0, 1.0, 1, 0, of="BOOL")
refusal("InplaceUniform", rand(2), 0.0, 1.0, 1, 0, of="BF16", soc=P310P)
refusal("InplaceUniform", rand(2, strides=[2], storage=[2]), 0.0, 1.0, 1, 0, status=161001, says="storage")

for shape in SHAPES:
    case("InplaceRandom", lambda *rest, shape=shape: uniform(shape, *rest).trunc(), 3, 100, SEED, 12, ulps=0)
WHOLE: dict[str, Any] = {"of": "INT64", "skip": "types"}
case("InplaceRandom", lambda *rest: uniform([12], *rest).trunc().long(), -3, 3, 2, 0, **WHOLE)
case("InplaceRandom", lambda *rest: uniform([4], *rest).long(), 0, 2**63 - 1, 2, 0, **WHOLE)
case("InplaceRandom", lambda low, *_: torch.full([4], low), 2**40 + 1, 2**40 + 2, 2, 0, **WHOLE)
case("InplaceRandom", lambda *rest: uniform([12], *rest) > 0.5, 0, 1, 2, 0, of="BOOL", soc=P950, skip="types")
case("InplaceRandom", lambda *_: None, 0, 300, 2, 0, selfRef=out("UINT8", [2]), soc=P950, warns="undocumented")
# BF16 would round 259 up to 260.
case("InplaceRandom", lambda *_: torch.full([12], 256.0), 256, 260, 2, 0, of="BF16", ulps=0, skip="types")
refusal("InplaceRandom", rand(2), 3, 3, 1, 0, says="from")
refusal("InplaceRandom", rand(2), 0, 3, 1, 0, of="COMPLEX64", soc=P950)


def permutation(n: int, seed: int, offset: int) -> Values:
    order: list[int] = []
    for number, (low, high, _, _) in enumerate(words((n, 4), seed, offset).tolist()):
        place = (high * WORD + low) * (number + 1) // WORD**2
        order.append(number)
        order[number], order[place] = order[place], order[number]
    return torch.tensor(order, dtype=torch.int64)


for n in (9, 1, 0):
    case("Randperm", permutation, n, SEED, 12, of="INT64", skip="threads")
refusal("Randperm", 3, 1, 0, rand(4), says="shape")
refusal("Randperm", -1, 1, 0, rand(1), says="n is -1")
refusal("Randperm", 2, 1, 0, rand(2), of="BOOL")
refusal("Randperm", 2, 1, 0, None, status=PLANNING, says="out")


def bernoulli(model: Values, prob: Any, seed: int, offset: int, by_thread: bool = False) -> Values:
    prob = torch.as_tensor(prob).flatten()
    prob = prob[0] if len(prob) == 1 else prob[: model.numel()].reshape(model.shape)
    return (chances(model.shape, seed, offset, by_thread) <= prob).double()


def bernoulli_by_thread(*arguments: Any) -> Values:
    return bernoulli(*arguments, by_thread=True)  # type: ignore[misc]


def probabilities(*shape: int) -> Any:
    return rand(*shape, low=0, high=1, dtype="FLOAT16")


ZEROS = given(torch.zeros(2, 5))
for prob in (0.4, 0.0, 1.0):
    case("Bernoulli", bernoulli, ZEROS, Scalar(prob, "DOUBLE"), SEED, 12, ulps=0)
for shape in [(2, 5), (), (12,)]:
    case("BernoulliTensor", bernoulli, ZEROS, probabilities(*shape), SEED, 12, ulps=0)
for name, odds in [("Bernoulli", Scalar(0.5, "DOUBLE")), ("BernoulliTensor", probabilities(2, 5))]:
    case(name, bernoulli_by_thread, ZEROS, odds, SEED, 12, ulps=0, soc=P950)
    case(name, bernoulli, ZEROS, odds, SEED, 10, ulps=0, warns="undocumented")
    case(name, lambda model, *_: model, rand(0, 2), odds, SEED, 12)
    refusal(name, ZEROS, odds, 1, 10, soc=P950, status=PLANNING, says="offset")
    refusal(name, ZEROS, odds, 1, 0, soc=P310P)
    refusal(name, ZEROS, odds, 1, 0, of="UINT32")
    refusal(name, ZEROS, odds, 1, 0, rand(2, 5, dtype="DOUBLE"), says="out")
refusal("Bernoulli", ZEROS, 1.5, 1, 0, says="prob")
refusal("Bernoulli", ZEROS, 1, 1, 0, says="prob")
refusal("BernoulliTensor", ZEROS, probabilities(5), 1, 0, says="broadcast")


def multinomial(weights: Values, count: int, replacement: bool, seed: int, offset: int, soc: str = "") -> Values:
    if not replacement or count == 1:
        return (weights / -chances(weights.shape, seed, offset).log()).topk(count).indices
    shares = chances((*weights.shape[:-1], 128, 4), seed, offset, soc == P950)[..., :count, 0]
    return torch.searchsorted((weights / weights.sum(-1, keepdim=True)).cumsum(-1), shares.contiguous())


WEIGHTS, INDICES = given([[1, 0, 2, 0.5, 4], [0, 3, 1, 1, 0.25]]), {"out": out("INT64")}
for count, replacement in [(6, True), (1, True), (4, False), (1, False)]:
    case("Multinomial", multinomial, WEIGHTS, count, replacement, SEED, 12, **INDICES)
case("Multinomial", multinomial, given([1.0, 2, 3]), 3, False, SEED, 12, **INDICES)
case("Multinomial", lambda *all: multinomial(*all, P950), WEIGHTS, 6, True, SEED, 12, soc=P950, skip="types")
case("Multinomial", lambda *_: torch.zeros(0, 2).long(), rand(0, 3), 2, True, SEED, 12, **INDICES)
for bad in ([1.0, -1], [0.0, 0], [1.0, math.nan]):
    case("Multinomial", lambda *_: None, given(bad), 2, True, 1, 0, out=out("INT64", [2]), warns="undocumented")
refusal("Multinomial", WEIGHTS, 6, False, 1, 0, out("INT64", [2, 6]), says="replacement")
refusal("Multinomial", WEIGHTS, 0, True, 1, 0, out("INT64", [2, 0]), says="numsamples")
refusal("Multinomial", WEIGHTS, 2, True, 1, 0, out("INT64", [1, 2]), says="shape")
refusal("Multinomial", WEIGHTS, 2, True, 1, 0, out("INT32", [2, 2]), says="out")
refusal("Multinomial", rand(1, 1, 2), 2, True, 1, 0, out("INT64", [1, 1, 2]), says="dimensions")
refusal("Multinomial", rand(2**24 + 1), 1, True, 1, 0, out("INT64", [1]), says="categories")


def drawn_mask(shape: Sequence[int], prob: float, seed: int, offset: int, *_: str) -> Values:
    kept = chances((-(-math.prod(shape) // 128) * 16, 8), seed, offset) < 1 - prob
    return (kept * 2 ** torch.arange(8)).sum(1)


def masked(values: Values, mask: Values, prob: float) -> Values:
    kept = (mask.flatten()[:, None] >> torch.arange(8) & 1).flatten()[: values.numel()].reshape(values.shape)
    return torch.where((kept == 1) & (prob < 1) | (prob == 0), values / (1 - prob), 0)


def dropout(values: Values, prob: float, train: bool, seed: int, offset: int) -> tuple[Values, Values | None]:
    mask = drawn_mask(values.shape, prob, seed, offset)
    return masked(values, mask, prob) if train else values, mask if train and 0 < prob < 1 else None


MASK_OUT: dict[str, Any] = {"of": "UINT8", "skip": ["types", "threads"]}
for name, extra in [("DropoutGenMask", []), ("DropoutGenMaskV2", ["FLOAT"])]:
    for sizes, prob in [([3, 50], 0.25), ([], 0.5), ([5], 0.0), ([5], 1.0), ([0, 5], 0.5)]:
        case(name, drawn_mask, sizes, prob, SEED, 12, *extra, **MASK_OUT)
    case(name, drawn_mask, [5], 0.3, SEED, 12, *extra, soc=P950, **MASK_OUT)
    refusal(name, [129], 0.5, 1, 0, *extra, out("UINT8", [16]), says="32")
    refusal(name, [5], 1.5, 1, 0, *extra, out("UINT8", [16]), says="prob")
    refusal(name, [5], 0.5, 1, 0, *extra, out("INT8", [16]), says="out")
    refusal(name, [-5, -1], 0.5, 1, 0, *extra, out("UINT8", [16]), says="shape")
    refusal(name, [5], 0.5, 1, 0, *extra, out("UINT8", [2, 8]), soc=P950, status=PLANNING, says="shape")
refusal("DropoutGenMaskV2", [5], 0.5, 1, 0, "DOUBLE", out("UINT8", [16]), status=PLANNING, says="probDataType")

MASK = ints(16, below=256, dtype="UINT8")
for prob in (0.75, 0.0, 1.0):
    case("DropoutDoMask", masked, rand(3, 4), MASK, prob, ulps=0)
    scale = 1 / (1 - prob) if prob < 1 else 0.0
    case("DropoutBackward", lambda grad, mask, _, prob=prob: masked(grad, mask, prob), rand(3, 4), MASK, scale, ulps=0)
    case("Dropout", dropout, rand(3, 4), prob, True, SEED, 12, maskOut=out("UINT8", [16]), ulps=0)
case("DropoutDoMask", masked, rand(3, 4), ints(2, 16, below=256, dtype="UINT8"), 0.1)
case("DropoutDoMask", masked, given([math.nan, math.inf, 1]), given([4] + [0] * 15, "UINT8"), 0.5, ulps=0)
case("DropoutDoMask", masked, rand(0, 4), ints(0, below=256, dtype="UINT8"), 0.5)
# The probability of keeping is rounded to BF16 first.
ROUNDED: dict[str, Any] = {"of": "BF16", "out": out("FLOAT"), "ulps": 0, "skip": "types"}
ALL_KEPT = given([255] * 16, "UINT8")
case("DropoutDoMask", lambda x, *_: (x / 0.8984375).bfloat16().double(), rand(12), ALL_KEPT, 0.1, **ROUNDED)
case("Dropout", dropout, rand(3, 4), 0.5, False, SEED, 12, maskOut=out("UINT8", [16]), ulps=0)
case("Dropout", dropout, rand(0, 4), 0.5, True, SEED, 12, maskOut=out("UINT8", [0]))
refusal("DropoutDoMask", rand(129), MASK, 0.5, says="mask")
refusal("DropoutDoMask", rand(4), MASK, -0.5, says="prob")
refusal("DropoutDoMask", rand(4), MASK, 0.5, of="DOUBLE", says="self")
refusal("DropoutDoMask", rand(4), MASK, 0.5, of="BF16", soc=P310B, says="self")
refusal("DropoutDoMask", rand(4), MASK, 0.5, out("INT32"), says="out")
refusal("DropoutDoMask", rand(4), MASK, 1.0, out("STRING"), status=PLANNING, says="out")
refusal("DropoutBackward", rand(4), MASK, 0.5, says="scale")
refusal("DropoutBackward", rand(4), ints(32, below=256, dtype="UINT8"), 2.0, says="mask")
refusal("Dropout", rand(4), 0.5, True, 1, 0, maskOut=out("UINT8", [1]), says="maskOut")
refusal("Dropout", rand(4), 0.5, True, 1, 0, maskOut=out("UINT8", [16]), of="BF16", soc=P950, says="input")
