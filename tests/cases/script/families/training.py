"""Operators on lists of tensors, and the steps of optimisers."""

from collections.abc import Callable
from typing import Any

import torch
from torch.optim.adamw import adamw

from kit import P310P, P950, Scalar, Tensor, case, given, out, rand, refusal

HALF = Scalar(0.5, "DOUBLE")


def some(low: float = -4) -> list[Tensor]:
    return [rand(2, 3, low=low), rand(low=low), rand(0, 2), rand(2, low=low)]


def small(first: int) -> list[Tensor]:
    return [given([first, 2]), given([3])]


def add_list(a: list[torch.Tensor], b: list[torch.Tensor], alpha: float) -> Any:
    return torch._foreach_add(a, b, alpha=alpha)


# The formula, the number of lists, and whether a scalar follows them.
ALIKE: dict[str, tuple[Callable[..., Any], int, bool]] = {
    "ForeachAddListV2": (add_list, 2, True),
    "ForeachAddScalarV2": (torch._foreach_add, 1, True),
    "ForeachMulList": (torch._foreach_mul, 2, False),
    "ForeachMulScalarV2": (torch._foreach_mul, 1, True),
    "ForeachAddcmulScalarV2": (torch._foreach_addcmul, 3, True),
    "ForeachLerpScalar": (torch._foreach_lerp, 2, True),
    "ForeachSqrt": (torch._foreach_sqrt, 1, False),
}
for name, (formula, count, has_scalar) in ALIKE.items():
    rest = [HALF] * has_scalar
    case(name, formula, *[some(0 if name == "ForeachSqrt" else -4)] * count, *rest)
    if name not in ("ForeachLerpScalar", "ForeachSqrt"):
        case(name, formula, *[small(first) for first in range(count)], *[3] * has_scalar, of="INT32")
    one, mixed = [[rand(2)]] * count, [rand(2), rand(2, dtype="FLOAT16")]
    refusal(name, *one, *rest, soc=P310P)
    refusal(name, *one, *rest, of="DOUBLE")
    refusal(name, *one, *rest, [rand(3)], says="out[0]")
    refusal(name, *one, *rest, some(), status=161001 if name == "ForeachAddScalarV2" else 161002, says="members")
    refusal(name, *[mixed] * count, *rest, mixed, says="[1]")
    refusal(name, *[[rand(16, 16, format="FRACTAL_NZ")]] * count, *rest, says="private")
    if has_scalar:
        refusal(name, *one, 1, says="ACL_INT64")
refusal("ForeachSqrt", [rand()] * 257, [rand()] * 257, status=561103, says="1 to 256")
# Only Ascend950 scales FLOAT16 by a FLOAT.
refusal("ForeachMulScalarV2", [rand(2)], 0.5, of="FLOAT16", says="scalar")
case("ForeachMulScalarV2", torch._foreach_mul, [given([2**-10])], 65536.0, of="FLOAT16", soc=P950, skip="types")

case("ForeachDivScalarList", torch._foreach_div, some(), [2, HALF, 1, -4.0])
refusal("ForeachDivScalarList", [rand(2)], [1], of="INT32")
refusal("ForeachDivScalarList", [rand(2)], [1], [rand(2, dtype="FLOAT16")], says="like x[0]")
refusal("ForeachDivScalarList", [rand(2)], [1, 2], status=561002, says="scalars")
refusal("ForeachDivScalarList", [rand(2)], [1], [rand(1)], status=561002, says="out[0]")


def addcdiv(x: Any, a: Any, b: Any, scalars: torch.Tensor) -> Any:
    return torch._foreach_addcdiv(x, a, b, scalars.flatten().tolist())


case("ForeachAddcdivScalarList", addcdiv, some(), some(), some(1), rand(2, 2), tolerance={"atol": 1e-6}, skip="threads")
refusal("ForeachAddcdivScalarList", *[[rand(2)]] * 3, rand(1), of="INT32")
refusal("ForeachAddcdivScalarList", *[[rand(2)]] * 3, rand(2), status=561103, says="scalars")
refusal("ForeachAddcdivScalarList", *[[rand(2)]] * 3, rand(1, dtype="DOUBLE"), status=561103, says="scalars")

case("ForeachNorm", torch._foreach_norm, some(), 1)
case("ForeachNorm", torch._foreach_norm, some(), Scalar(2, "DOUBLE"))
case("ForeachNorm", torch._foreach_norm, [rand(2, 3), given([1, torch.nan, 2])], torch.inf, soc=P950)
case("ForeachNorm", lambda x, _: torch._foreach_norm(x, 2), some(), 3, warns="undocumented")
refusal("ForeachNorm", [rand(2)], Scalar(2, "INT32"), [rand()], says="scalar")
refusal("ForeachNorm", [rand(2)], 2, [rand(2)], status=561002, says="out[0]")
refusal("ForeachNorm", [], 2, [], status=561002, says="1 to 256")


def unscale(gradients: list[torch.Tensor], found: torch.Tensor, scale: torch.Tensor) -> tuple[Any, Any]:
    gradients, found = [gradient.clone() for gradient in gradients], found.float()
    torch._amp_foreach_non_finite_check_and_unscale_(gradients, found, scale.float())
    return gradients, found


UNSCALE, QUARTER = "ForeachNonFiniteCheckAndUnscale", given([0.25], "FLOAT")
for last, found in [(1, 0), (1, 2), (torch.inf, 0), (torch.nan, 0)]:
    case(UNSCALE, unscale, [rand(2, 3), given([0, last])], given([found], "FLOAT"), QUARTER)
refusal(UNSCALE, [rand(2)], rand(1, dtype="FLOAT16"), QUARTER, says="foundInf")
refusal(UNSCALE, [rand(2)], QUARTER, rand(2), status=561002, says="invScale")
refusal(UNSCALE, [rand(0)], QUARTER, QUARTER, status=561002, says="empty")
refusal(UNSCALE, [rand(2), rand(2, dtype="BF16")], QUARTER, QUARTER, status=561002, says="scaledGrads[1]")


def update_scale(scale: torch.Tensor, tracker: torch.Tensor, found: torch.Tensor, *rest: Any) -> tuple[Any, Any]:
    scale, tracker = scale.float(), tracker.int()
    torch._amp_update_scale_(scale, tracker, found.float(), *rest)
    return scale, tracker


for scale, steps, found in [(1024, 0, 0), (1024, 2, 0), (1024, 2, 1), (2.0**127, 2, 0)]:
    inputs = given([scale]), given([steps], "INT32"), given([found])
    case("AmpUpdateScale", update_scale, *inputs, 2, 0.5, 3, updatedGrowthTracker=out("INT32"), skip="threads")
TRACKER = rand(1, dtype="INT32")
refusal("AmpUpdateScale", rand(1), rand(1), rand(1), 2, 0.5, 3, says="growthTracker")
refusal("AmpUpdateScale", rand(1), TRACKER, rand(1), 2, 0.5, 0, rand(1), TRACKER, status=561002, says="growthInterval")
refusal("AmpUpdateScale", rand(2), TRACKER, rand(1), 2, 0.5, 3, rand(1), TRACKER, status=561002, says="currentScale")


def adam_step(var: Any, m: Any, v: Any, most: Any, grad: Any, step: Any, *settings: Any) -> list[Any]:
    names = ["lr", "beta1", "beta2", "weight_decay", "eps", "amsgrad", "maximize"]
    var, m, v, most = [None if state is None else state.clone() for state in (var, m, v, most)]
    steps = [step.double().reshape(()).clone()]
    adamw([var], [grad], [m], [v], [most], steps, foreach=False, **dict(zip(names, settings, strict=True)))
    return [var, m, v, most]


SETTINGS, CLOSE = (0.125, 0.875, 0.75, 0.25, 1e-3), {"rtol": 1e-5, "atol": 1e-6}
for shape, has_most, amsgrad, maximize, step in [
    ((2, 3), False, False, False, given([0], "INT64")),
    ((2, 3), True, True, True, given(4, "FLOAT")),
    ((3,), True, False, False, given([[1]], "FLOAT")),
    ((), False, False, False, given(2, "INT64")),
]:
    states = rand(*shape), rand(*shape), rand(*shape, low=0), rand(*shape, low=0) if has_most else None
    case("ApplyAdamWV2", adam_step, *states, rand(*shape), step, *SETTINGS, amsgrad, maximize, tolerance=CLOSE)
STATES = [rand(2)] * 3
refusal("ApplyAdamWV2", *STATES, None, rand(2), rand(1), *SETTINGS, True, False, status=161001, says="amsgrad")
refusal("ApplyAdamWV2", *STATES, None, rand(3), rand(1), *SETTINGS, False, False, says="grad")
refusal("ApplyAdamWV2", *STATES, None, rand(2), rand(2), *SETTINGS, False, False, says="step")
refusal("ApplyAdamWV2", *STATES, None, rand(2), TRACKER, *SETTINGS, False, False, says="step")
refusal("ApplyAdamWV2", *STATES, None, rand(2), rand(1), *SETTINGS, False, False, soc=P310P, status=561103)
