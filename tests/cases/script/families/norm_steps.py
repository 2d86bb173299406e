"""The steps of a batch norm over several devices, the instance norm, and the gradient of the group norm."""

from typing import Any

import torch
from torch.nn import functional

from kit import P310P, P950, case, given, out, rand, refusal

X, DY, EPS = rand(2, 3, 2), rand(2, 3, 2, low=-2, high=2), 1e-5
EACH, POSITIVE, FLOAT = rand(3), rand(3, low=0.5, high=2), out("FLOAT")


def stats(x: torch.Tensor, eps: float) -> Any:
    variance, mean = torch.var_mean(x, (0, 2), correction=0)
    return mean, (variance + eps).rsqrt()


case("BatchNormStats", stats, X, EPS, mean=FLOAT, invstd=FLOAT)
case(
    "BatchNormStats",
    lambda *_: (torch.zeros(2), torch.full([2], torch.nan)),
    rand(0, 2),
    EPS,
    mean=FLOAT,
    invstd=FLOAT,
)
refusal("BatchNormStats", X, EPS, says="mean has shape")
refusal("BatchNormStats", rand(2, 0), EPS, rand(0), rand(0), says="must have a channel")
refusal("BatchNormStats", X, EPS, EACH, EACH, of="FLOAT16", says="mean is of type")

for layout, axes in [("NCHW", (0, 2, 3)), ("NHWC", (0, 1, 2))]:
    case(
        "BatchNormReduce",
        lambda x, axes=axes: (x.sum(axes), x.square().sum(axes)),
        rand(2, 2, 1, 3, format=layout),
        sum=FLOAT,
        squareSum=FLOAT,
    )
refusal("BatchNormReduce", rand(1, 3, 1, 1), EACH, EACH, says="format")
refusal("BatchNormReduce", rand(1, 2, 1, 1, format="NCHW"), EACH, EACH, says="sum has shape")


def normalised(x: torch.Tensor, weight: Any, bias: Any, mean: torch.Tensor, invstd: torch.Tensor, eps: float) -> Any:
    return functional.batch_norm(x, mean, invstd**-2 - eps, weight, bias, eps=eps)


case("BatchNormElemt", normalised, X, EACH, EACH, EACH, POSITIVE, EPS)
case("BatchNormElemt", normalised, rand(2, 3), None, None, EACH, POSITIVE, EPS)
refusal("BatchNormElemt", X, None, None, rand(2), POSITIVE, EPS, says="mean has shape")
refusal("BatchNormElemt", EACH, None, None, EACH, POSITIVE, EPS, says="dimensions")
refusal("BatchNormElemt", None, None, None, EACH, POSITIVE, EPS, says="input is null")


def sums(dy: torch.Tensor, x: torch.Tensor, mean: torch.Tensor, invstd: torch.Tensor, *_: Any) -> Any:
    _, by_weight, by_bias = torch.ops.aten.native_batch_norm_backward(
        dy, x, torch.ones_like(mean), None, None, mean, invstd, True, EPS, [True] * 3
    )
    return by_bias, by_weight / invstd, by_weight, by_bias


case("BatchNormReduceBackward", sums, DY, X, EACH, POSITIVE, EACH, True, True, True)
case(
    "BatchNormReduceBackward",
    sums,
    DY,
    X,
    EACH,
    POSITIVE,
    None,
    False,
    True,
    False,
    sumDy=None,
    sumDyXmu=None,
    gradBias=None,
)
refusal("BatchNormReduceBackward", DY, X, EACH, POSITIVE, None, True, True, True, says="sumDy has shape")
refusal("BatchNormReduceBackward", DY, X, EACH, POSITIVE, None, True, False, False, None, status=161001)

# Whole numbers, so that the statistics and the sums are exact in every type.
BATCH, GRADIENT = torch.tensor([[0.0, 1], [4, 2]]).repeat(2, 1), torch.tensor([[1.0, -2], [3, 1], [-1, 2], [2, 4]])
MEAN, INVSTD = BATCH.mean(0), BATCH.std(0, correction=0).reciprocal()
KNOWN = [given(each) for each in (GRADIENT[:3], BATCH[:3], MEAN, INVSTD)]
SUMS = [given(GRADIENT.sum(0)), given((GRADIENT * (BATCH - MEAN)).sum(0))]


def part_of_gradient(*arguments: Any) -> torch.Tensor:
    """This device has three of the four samples."""
    x = BATCH.double().requires_grad_()
    y = functional.batch_norm(x, None, None, arguments[4], training=True, eps=1e-30)
    return torch.autograd.grad(y, x, GRADIENT.double())[0][:3]


case("BatchNormElemtBackward", part_of_gradient, *KNOWN, rand(2), *SUMS, given([3, 1], dtype="INT32"))
case("BatchNormElemtBackward", part_of_gradient, *KNOWN, None, *SUMS, given([[4.0]], dtype="FLOAT"))
refusal("BatchNormElemtBackward", *KNOWN, None, *SUMS, given([4], dtype="INT64"), says="counter is of type")
refusal("BatchNormElemtBackward", *KNOWN, EACH, *SUMS, given([4]), says="weight has shape")

PARTS = [torch.tensor([[0.0, 1], [4, 2]]), torch.tensor([[1.0, -3], [3, 5]]).repeat(2, 1)]
GATHERED = [
    given(torch.stack(each)) for each in zip(*((x.mean(0), 1 / x.std(0, correction=0)) for x in PARTS), strict=True)
]


def gathered(*arguments: Any) -> Any:
    running = [each if each is None else each.clone() for each in arguments[3:5]]
    batch = torch.cat(PARTS).double()
    return *running, *torch.native_batch_norm(batch, None, None, *running, True, arguments[5], 0.0)[1:]


COUNTS = given([2.0, 4.0])
case("BatchNormGatherStatsWithCounts", gathered, rand(1, 2), *GATHERED, rand(2), rand(2, low=1), 0.25, 0.0, COUNTS)
case("BatchNormGatherStatsWithCounts", gathered, rand(1, 2), *GATHERED, None, None, 0.25, 0.125, COUNTS)
refusal("BatchNormGatherStatsWithCounts", rand(1, 3), *GATHERED, None, None, 0.1, EPS, COUNTS, says="mean has shape")
refusal("BatchNormGatherStatsWithCounts", rand(1, 2), *GATHERED, None, None, 0.1, EPS, COUNTS, says="meanAll has shape")


def instance(x: torch.Tensor, gamma: torch.Tensor, beta: torch.Tensor, layout: str, eps: float) -> Any:
    x = x.movedim(layout.index("C"), 1)
    variance, mean = torch.var_mean(x, (2, 3), correction=0, keepdim=True)
    results = functional.instance_norm(x, weight=gamma, bias=beta, eps=eps), mean, variance
    return [result.movedim(1, layout.index("C")) for result in results]


case("InstanceNorm", instance, rand(2, 3, 1, 3), EACH, EACH, "NCHW", EPS, soc=P310P)
case("InstanceNorm", instance, rand(1, 2, 2, 3), EACH, EACH, "NHWC", EPS, soc=P310P)
refusal("InstanceNorm", rand(1, 3, 1, 2), EACH, EACH, "NCHW", EPS, says="does not support")
refusal("InstanceNorm", rand(1, 3, 1, 2), EACH, EACH, "ND", EPS, soc=P310P, says="dataFormat")
refusal("InstanceNorm", rand(1, 3, 1, 2), EACH, EACH, "NHWC", EPS, soc=P310P, says="gamma has shape")


def group_backward(dy: torch.Tensor, x: torch.Tensor, mean: Any, rstd: Any, gamma: Any, *rest: Any) -> Any:
    gamma = torch.ones(x.shape[1], dtype=x.dtype) if gamma is None else gamma
    return torch.ops.aten.native_group_norm_backward(dy, x, mean, rstd, gamma, *rest)


GROUPED, ALL = (
    [rand(2, 4, 2, low=-2, high=2), rand(2, 4, 2), rand(2, 2, low=-1, high=1), rand(2, 2, low=0.25, high=1)],
    [True] * 3,
)
case("GroupNormBackward", group_backward, *GROUPED, rand(4), 2, 4, 2, 2, ALL)
case(
    "GroupNormBackward",
    group_backward,
    *GROUPED,
    None,
    2,
    4,
    2,
    2,
    [True, False, False],
    gradGammaOut=None,
    gradBetaOut=None,
)
NO_SAMPLES = [rand(0, 2), rand(0, 2), rand(0, 1), rand(0, 1)]
case(
    "GroupNormBackward",
    lambda dy, *_: (dy, torch.zeros(2), torch.zeros(2)),
    *NO_SAMPLES,
    None,
    0,
    2,
    1,
    1,
    ALL,
    soc=P950,
)
refusal("GroupNormBackward", *GROUPED, None, 2, 4, 2, 3, ALL, says="group is 3")
refusal("GroupNormBackward", *GROUPED, None, 2, 4, 3, 2, ALL, says="must have 24")
refusal("GroupNormBackward", *GROUPED, None, 2, 4, 2, 2, ALL, says="gradGammaOut has shape")
refusal("GroupNormBackward", *GROUPED, None, 2, 4, 2, 2, [True], says="outputMask has 1")
refusal("GroupNormBackward", *GROUPED, None, 2, 4, 2, 2, ALL, None, says="gradInput is null")
