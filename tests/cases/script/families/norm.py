"""Normalisations."""

from typing import Any

import torch

from kit import P310B, P310P, P910, P950, case, given, out, rand, refusal

TILING, UNPLANNABLE = 561002, 561103
Optional = torch.Tensor | None


def add_rms_norm(x1: torch.Tensor, x2: torch.Tensor, gamma: torch.Tensor, epsilon: float) -> tuple[torch.Tensor, ...]:
    x = x1 + x2
    rstd = (x.square().mean(tuple(range(-gamma.dim(), 0)), keepdim=True) + epsilon).rsqrt()
    return torch.rms_norm(x, gamma.shape, gamma, epsilon), rstd, x


def add_rms_norm_of_rows(
    x1: torch.Tensor, x2: torch.Tensor, gamma: torch.Tensor, epsilon: float
) -> tuple[torch.Tensor, ...]:
    return add_rms_norm(x1, x2, gamma[0], epsilon)


case("AddRmsNorm", add_rms_norm, rand(2, 5), rand(2, 5), rand(5), 1e-6, rstdOut=out("FLOAT"))
case("AddRmsNorm", add_rms_norm, rand(2, 2, 3), rand(2, 2, 3), rand(2, 3), 0.5, rstdOut=out("FLOAT"))
refusal("AddRmsNorm", rand(2, 4), rand(2, 4), rand(4), 1e-6, rstdOut=out("FLOAT", [2, 1]), of="INT32")
case(
    "AddRmsNorm", add_rms_norm_of_rows, rand(2, 3), rand(2, 3), rand(1, 3), 1e-6, rstdOut=None, xOut=None, of="FLOAT16"
)
refusal("AddRmsNorm", rand(2, 4), rand(2, 4), rand(4), 1e-6, rstdOut=out("FLOAT", [2, 1]), xOut=None, status=161001)


def rms_norm(x: torch.Tensor, gamma: torch.Tensor, epsilon: float) -> tuple[torch.Tensor, ...]:
    return add_rms_norm(x, torch.zeros(()), gamma, epsilon)[:2]


def rms_norm_with_flat_rstd(x: torch.Tensor, gamma: torch.Tensor, epsilon: float) -> tuple[torch.Tensor, ...]:
    y, rstd = rms_norm(x, gamma, epsilon)
    return y, rstd.squeeze(-1)


RSTD = out("FLOAT", [2, 1])
case("RmsNorm", rms_norm, rand(2, 37), rand(37), 1e-6, rstdOut=out("FLOAT"))
case("RmsNorm", rms_norm, rand(2, 2, 3), rand(2, 3, dtype="FLOAT"), 0.5, rstdOut=out("FLOAT"), of="FLOAT16")
case("RmsNorm", rms_norm_with_flat_rstd, rand(2, 2, 3), rand(3), 0, rstdOut=out("FLOAT"))
case("RmsNorm", rms_norm, rand(0, 3), rand(3), 0, rstdOut=out("FLOAT"))
case("RmsNorm", rms_norm, rand(2, 3), rand(3), 0, rstdOut=out("FLOAT"), soc=P310P, warns="undocumented")
refusal("RmsNorm", rand(2, 4), rand(4), 0, rstdOut=RSTD, of="DOUBLE")
refusal("RmsNorm", rand(2, 4), rand(4, dtype="FLOAT16"), 0, rstdOut=RSTD, says="gamma")
refusal("RmsNorm", rand(2, 4), rand(4, dtype="FLOAT"), 0, rstdOut=RSTD, of="FLOAT16", soc=P310P, says="gamma")
refusal("RmsNorm", rand(2, 4), rand(4), 0, out("BF16"), RSTD, says="yOut")
refusal("RmsNorm", rand(2, 4), rand(4), 0, rstdOut=rand(2, 1), of="BF16", says="rstdOut")
refusal("RmsNorm", rand(2, 4), rand(4), 0, rstdOut=RSTD, soc=P310B, says="does not support")
refusal("RmsNorm", rand(2, 4), rand(3), 0, rstdOut=RSTD, status=TILING, says="gamma")
refusal("RmsNorm", rand(2, 0), rand(0), 0, rstdOut=RSTD, status=TILING, says="may be 0")
refusal("RmsNorm", rand(2, 4), rand(4), 0, rand(4, 2), RSTD, status=TILING, says="yOut")
refusal("RmsNorm", rand(2, 4), rand(4), 0, rstdOut=rand(3, 1), status=TILING, says="rstdOut")
refusal("RmsNorm", rand(2, 4), rand(4), 0, rstdOut=rand(1, 1), status=TILING, says="rstdOut")
refusal("RmsNorm", rand(2, 4), rand(4), -1, rstdOut=RSTD, status=TILING, says="epsilon")


def layer_norm(
    x: torch.Tensor, shape: list[int], weight: Optional, bias: Optional, eps: float, _mode: int = 0
) -> tuple[torch.Tensor, ...]:
    return tuple(torch.native_layer_norm(x, shape, weight, bias, eps))


def layer_norm_of_empty_rows(x: torch.Tensor, *_: object) -> tuple[torch.Tensor, ...]:
    return x, torch.zeros(2, 1), torch.full((2, 1), torch.nan)


def layer_norm_with_rounded_statistics(x: torch.Tensor, shape: list[int], *_: object) -> tuple[torch.Tensor, ...]:
    y, mean, rstd = layer_norm(x, shape, None, None, 0)
    return y, mean.half().double(), rstd.half().double()


NO_STATISTICS = {"meanOutOptional": None, "rstdOutOptional": None}
for name, mode in [("LayerNorm", {}), ("FastLayerNorm", {}), ("LayerNormWithImplMode", {"implMode": 1})]:
    case(name, layer_norm, rand(2, 2, 3), [2, 3], rand(2, 3), rand(2, 3), 1e-5, **mode)
    case(name, layer_norm, rand(2, 19), [19], None, None, 0.5, **NO_STATISTICS, **mode)
    case(name, layer_norm, rand(2, 5), [5], None, rand(5), 1e-5, **mode)
    case(name, layer_norm_of_empty_rows, rand(2, 0), [0], None, None, 1e-5, **mode)
    for shape, weight, bias, says in [
        ([], None, None, "0 values"),
        ([2], None, None, "normalizedShape is [2]"),
        ([3], rand(1, 3), None, "weightOptional has shape"),
        ([3], None, rand(2), "biasOptional has shape"),
        ([3], rand(3, dtype="FLOAT16"), None, "weightOptional is of type"),
    ]:
        refusal(name, rand(2, 3), shape, weight, bias, 0, says=says, **NO_STATISTICS, **mode)
    refusal(name, rand(2, 3), [3], None, None, 0, rand(3, 2), None, None, says="out has shape", **mode)
    refusal(name, rand(2, 3), [3], None, None, 0, out(), rand(2), None, status=UNPLANNABLE, **mode)
WIDE_STATISTICS = {"meanOutOptional": out("FLOAT"), "rstdOutOptional": out("FLOAT")}
case("LayerNorm", layer_norm, rand(1, 15), [15], None, None, 0, of="FLOAT16", **WIDE_STATISTICS)
case(
    "LayerNorm",
    layer_norm_with_rounded_statistics,
    rand(1, 16),
    [16],
    None,
    None,
    0,
    of="FLOAT16",
    skip="types",
    **WIDE_STATISTICS,
)
refusal("LayerNorm", rand(2, 3), [3], rand(3), rand(3, dtype="FLOAT"), 0, of="FLOAT16", says="biasOptional")
refusal("LayerNorm", rand(2, 3), [3], None, None, 0, out(), rand(2), None, soc=P950, says="meanOutOptional")
refusal("LayerNorm", rand(2, 3), [3], None, None, 0, of="BF16", soc=P910)
refusal("LayerNormWithImplMode", rand(2, 3), [3], None, None, 0, out(), None, None, 3, says="implMode")
refusal("LayerNormWithImplMode", rand(2, 3), [3], None, None, 0, out(), None, None, 2, says="FLOAT16")
refusal("FastLayerNorm", rand(2, 3), [3], None, None, 0, out("FLOAT16"), None, None, status=UNPLANNABLE)


def group_norm_of_nothing(x: torch.Tensor, *_: object) -> tuple[torch.Tensor, ...]:
    return x, torch.zeros(1, 2), torch.full((1, 2), torch.nan)


case("GroupNorm", torch.native_group_norm, rand(1, 4, 1, 3), rand(4), rand(4), 1, 4, 3, 2, 1e-5)
case("GroupNorm", torch.native_group_norm, rand(2, 6), None, None, 2, 6, 1, 2, 0.5)
case("GroupNorm", group_norm_of_nothing, rand(1, 2, 0), None, None, 1, 2, 0, 2, 0.5)
PER_GROUP = {"meanOut": rand(1, 2), "rstdOut": rand(1, 2)}
refusal("GroupNorm", rand(1, 4, 3), None, None, 1, 4, 3, 3, 1e-5, says="group is 3", **PER_GROUP)
refusal("GroupNorm", rand(1, 4, 3), None, None, 1, 4, 3, 0, 1e-5, says="group is 0", **PER_GROUP)
refusal("GroupNorm", rand(1, 4, 3), None, None, 1, 4, 3, 2, 0, says="eps", **PER_GROUP)
refusal("GroupNorm", rand(1, 4, 3), None, None, 1, 4, 2, 2, 1e-5, says="HxW is 2", **PER_GROUP)
refusal("GroupNorm", rand(1, 4, 3), None, None, 1, 4, 3, 4, 1e-5, says="meanOut", **PER_GROUP)
refusal("GroupNorm", rand(1, 4, 3), rand(2), None, 1, 4, 3, 2, 1e-5, says="gamma", **PER_GROUP)
refusal("GroupNorm", rand(1, 4, 3), None, rand(4, dtype="BF16"), 1, 4, 3, 2, 1e-5, says="beta", **PER_GROUP)
refusal("GroupNorm", rand(1, 4, 1, 3, format="NHWC"), None, None, 1, 4, 3, 2, 1e-5, says="format", **PER_GROUP)


def layer_norm_backward(*arguments: Any) -> Any:
    *rest, weight, _, _mask = arguments
    weight = torch.ones(rest[2], dtype=torch.float64) if weight is None else weight
    return torch.ops.aten.native_layer_norm_backward(*rest, weight, weight, [True] * 3)


EVERY, NEITHER = [True] * 3, {"gradWeightOut": None, "gradBiasOut": None}
DY, X, MEAN, SCALE = rand(3, 4), rand(3, 4), rand(3, 1, low=-1, high=1), rand(3, 1, low=0.25, high=1)
NAME = "LayerNormBackward"
case(NAME, layer_norm_backward, DY, X, [4], MEAN, SCALE, rand(4), rand(4), EVERY)
case(NAME, layer_norm_backward, DY, X, [3, 4], given([0.5]), given([0.25]), None, None, [True, False, False], **NEITHER)
case(NAME, layer_norm_backward, DY, X, [4], MEAN, SCALE, None, None, [False, True, True], gradInputOut=None)
case(NAME, lambda dy, *_: (dy, *torch.zeros(2, 4)), rand(0, 4), rand(0, 4), [4], rand(0), rand(0), None, None, EVERY)
AFFINE = {"gradWeightOut": rand(4), "gradBiasOut": rand(4)}
refusal(NAME, DY, X, [4], MEAN, SCALE, None, None, [True], says="outputMask has 1", **AFFINE)
refusal(NAME, DY, X, [4], MEAN, SCALE, None, None, EVERY, status=161001, says="gradWeightOut", **NEITHER)
refusal(NAME, DY, X, [4], rand(2), rand(2), None, None, EVERY, says="mean has 2 elements", **AFFINE)
refusal(NAME, DY, X, [4], MEAN, rand(3), None, None, EVERY, says="rstd has shape", **AFFINE)
refusal(NAME, DY, X, [4], MEAN, SCALE, rand(3), None, EVERY, says="weightOptional has shape", **AFFINE)
refusal(NAME, DY, X, [4], MEAN, SCALE, rand(4, dtype="BF16"), None, EVERY, says="weightOptional is of", **AFFINE)
refusal(NAME, DY, rand(3, 4, dtype="BF16"), [4], MEAN, SCALE, None, None, EVERY, says="gradOut is of type", **AFFINE)
refusal(NAME, DY, X, [4], MEAN, SCALE, None, None, EVERY, says="gradWeightOut has 12")
refusal(NAME, DY, X, [4], MEAN, SCALE, None, None, EVERY, rand(4, 3), says="gradInputOut has shape", **AFFINE)


def batch_norm(x: torch.Tensor, *rest: Any, saves_rstd: bool = False) -> tuple[Optional, ...]:
    _, _, mean, variance, training, _, eps = rest
    y, saved_mean, rstd = torch.native_batch_norm(x, *rest)
    saved = (saved_mean, rstd if saves_rstd else rstd**-2 - eps) if training else (None, None)
    return mean, variance, y, *saved


def batch_norm_channels_last(x: torch.Tensor, *rest: Any) -> tuple[Optional, ...]:
    mean, variance, y, *saved = batch_norm(x.movedim(-1, 1), *rest, saves_rstd=True)
    assert y is not None
    return mean, variance, y.movedim(1, -1), *saved


def batch_norm_of_nothing(x: torch.Tensor, *_: object) -> tuple[Optional, ...]:
    return None, None, x, torch.zeros(2), torch.full((2,), torch.nan)


PAIR, VARIANCE, UNSAVED = rand(2), rand(2, low=0.5), {"saveMean": None, "saveInvstd": None}
NHWC = rand(1, 2, 3, 2, format="NHWC")
case("BatchNorm", batch_norm, rand(2, 2, 3), PAIR, PAIR, PAIR, VARIANCE, True, 0.25, 1e-5, tolerance={"atol": 1e-7})
case("BatchNorm", batch_norm, rand(4, 2), None, None, None, None, True, 0.1, 0.5)
case("BatchNorm", batch_norm, rand(2, 2, 3), PAIR, PAIR, PAIR, VARIANCE, False, 0.1, 1e-5, **UNSAVED)
case("BatchNorm", batch_norm, rand(3, 2), None, PAIR, PAIR, VARIANCE, False, 0.1, 1e-5, **UNSAVED)
case(
    "BatchNorm",
    batch_norm_channels_last,
    NHWC,
    PAIR,
    None,
    PAIR,
    VARIANCE,
    True,
    0.5,
    1e-5,
    output=out(format="NHWC"),
    soc=P950,
)
case("BatchNorm", batch_norm_of_nothing, rand(0, 2), None, None, None, None, True, 0.1, 1e-5)
PLAIN, SAVED = (None, None, None, None, True, 0.1, 1e-5), {"saveMean": PAIR, "saveInvstd": PAIR}
refusal("BatchNorm", rand(3, 2), *PLAIN, status=161001, says="saveMean", **UNSAVED)
refusal("BatchNorm", rand(3, 2), *PLAIN, soc=P310B, says="does not support", **SAVED)
refusal("BatchNorm", rand(3, 2), *PLAIN, of="DOUBLE", **SAVED)
refusal("BatchNorm", rand(2), *PLAIN, says="dimensions", **SAVED)
refusal("BatchNorm", rand(1, 2, 1, 1, 2), *PLAIN, says="format", **SAVED)
refusal("BatchNorm", rand(3, 2), *PLAIN, rand(2, 3), says="output has shape", **SAVED)
refusal("BatchNorm", rand(2, 3), *PLAIN, says="saveMean has shape", **SAVED)
refusal("BatchNorm", rand(3, 2), rand(3), *PLAIN[1:], says="weight has shape", **SAVED)
refusal("BatchNorm", rand(3, 2), *PLAIN, out("FLOAT16"), status=UNPLANNABLE, **SAVED)


def batch_norm_backward_from_rstd(dy: torch.Tensor, x: torch.Tensor, weight: Optional, *rest: Any) -> Any:
    weight = torch.ones(x.shape[1], dtype=torch.float64) if weight is None else weight
    return torch.ops.aten.native_batch_norm_backward(dy, x, weight, *rest[:-1], [True] * 3)


def batch_norm_backward(*arguments: Any) -> Any:
    *first, variance, training, eps, mask = arguments
    return batch_norm_backward_from_rstd(*first, (variance + eps).rsqrt() if training else None, training, eps, mask)


NAME, BATCH, SPREAD = "BatchNormBackward", rand(2, 2, 3), rand(2, low=0.25, high=0.5)
case(NAME, batch_norm_backward, BATCH, BATCH, PAIR, None, None, PAIR, rand(2, low=4, high=16), True, 0.5, EVERY)
case(NAME, batch_norm_backward, BATCH, BATCH, PAIR, PAIR, VARIANCE, rand(0), rand(0), False, 1e-5, EVERY)
case(
    NAME,
    batch_norm_backward_from_rstd,
    *(BATCH, BATCH, None, None, None, PAIR, SPREAD, True, 1e-5, [True, False, False]),
    gradWeight=None,
    gradBias=None,
    soc=P950,
)
TRAINING, PER_CHANNEL = (None, None, None, PAIR, PAIR, True, 1e-5), {"gradWeight": PAIR, "gradBias": PAIR}
refusal(NAME, BATCH, BATCH, *TRAINING, None, status=161001, says="outputMask", **PER_CHANNEL)
refusal(NAME, BATCH, BATCH, *TRAINING, [], status=161001, says="outputMask has 0", **PER_CHANNEL)
refusal(NAME, BATCH, BATCH, *TRAINING, EVERY, None, status=161001, says="gradInput", **PER_CHANNEL)
refusal(NAME, BATCH, rand(2, 2, 3, dtype="BF16"), *TRAINING, EVERY, says="gradOut is of type", **PER_CHANNEL)
refusal(NAME, BATCH, rand(3, 2, 2), *TRAINING, EVERY, says="has shape", **PER_CHANNEL)
refusal(NAME, BATCH, BATCH, rand(3), *TRAINING[1:], EVERY, says="weight has shape", **PER_CHANNEL)
refusal(NAME, BATCH, BATCH, *TRAINING, EVERY, status=UNPLANNABLE, says="gradWeight has shape")
refusal(NAME, BATCH, BATCH, *TRAINING, EVERY, soc=P950, says="gradWeight has shape")
refusal(NAME, BATCH, BATCH, rand(2, dtype="BF16"), *TRAINING[1:], EVERY, soc=P950, says="weight is of", **PER_CHANNEL)
