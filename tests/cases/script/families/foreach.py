"""The further operators on lists of tensors, and the optimisers that came with them."""

from collections.abc import Callable
from typing import Any

import torch
from torch.optim.adamw import adamw
from torch.optim.sgd import sgd

from kit import A2, P310P, P950, Scalar, Tensor, case, given, out, rand, refusal

UNPLANNABLE, UNTILED = 561103, 561002
HALF, CLOSE = Scalar(0.5, "DOUBLE"), {"rtol": 1e-5, "atol": 1e-6}


def some(low: float = -4, high: float = 4) -> list[Tensor]:
    return [rand(2, 3, low=low, high=high), rand(low=low, high=high), rand(2, low=low, high=high)]


def each(function: Callable[..., Any], count: int, last: str) -> Callable[..., Any]:
    """Applies it to the members of `count` lists, and to their scalar."""

    def formula(*arguments: Any) -> list[Any]:
        lists, length = list(arguments[:count]), len(arguments[0])
        if last in ("scalars", "elements"):
            lists.append(arguments[count])
        elif last:
            lists.append([torch.as_tensor(arguments[count], dtype=lists[0][0].dtype).reshape(())] * length)
        return [function(*members) for members in zip(*lists, strict=True)]

    return formula


def scalars_for(last: str, length: int, dtype: str) -> list[Any]:
    values = [2, 3, 1][:length] if "INT" in dtype else [0.5, 2.0, 1.5][:length]
    forms = {
        "tensor": given(values[:1], "INT32" if "INT" in dtype else "FLOAT" if dtype == "BF16" else None),
        "scalar": values[0] if "INT" in dtype else HALF,
        "scalars": values,
        "elements": given(values),
    }
    return [forms[last]] if last else []


def family(name: str, function: Callable[..., Any], count: int, last: str = "", **options: Any) -> None:
    """`whole` names the integer types. `written` is for the entry points that are not generated."""
    name, formula, soc = f"Foreach{name}", each(function, count, last), P950 if "Inplace" in name else None
    lists = [some(options.get("low", -4), options.get("high", 4))] * count
    for dtype in ["FLOAT"] + ["BF16"] * (last == "tensor"):
        case(name, formula, *lists, *scalars_for(last, 3, dtype), of=dtype, soc=soc, tolerance={"atol": 1e-6})
    hollow = [[rand(0, 2), given([0.5])]] * count
    case(name, formula, *hollow, *scalars_for(last, 2, "FLOAT"), soc=soc)
    for dtype in options.get("whole", "").split():
        whole = [[given([first + 1, 2]), given([3 - first])] for first in range(count)]
        case(name, formula, *whole, *scalars_for(last, 2, dtype), of=dtype, soc=soc)
    one, status = [*[[rand(2)]] * count, *scalars_for(last, 1, "FLOAT")], 161002 if options.get("written") else UNTILED
    refusal(name, *one, soc=A2 if soc else P310P)
    refusal(name, *one, of="DOUBLE", soc=soc)
    if not soc:
        refusal(name, *one, [rand(1)], status=status, says="out[0]")
        refusal(name, *one, [rand(2)] * 2, status=status, says="members")
    if count > 1:
        refusal(name, one[0], [rand(3)], *one[2:], status=status, soc=soc, says="x2[0]")
    if last == "tensor":
        refusal(name, *one[:count], rand(1, dtype="INT32"), soc=soc, says="ACL_INT32")
        refusal(name, *one[:count], rand(2), status=UNPLANNABLE if options.get("written") else UNTILED, soc=soc)


for name in ["Abs", "Atan", "Cos", "Cosh", "Erf", "Erfc", "Exp", "Expm1", "Sigmoid", "Sin", "Sinh", "Tan", "Tanh"]:
    family(name, getattr(torch, name.lower()), 1)
for name in ("Acos", "Asin", "ACosInplace"):
    family(name, getattr(torch, name[:4].lower()), 1, low=-1, high=1)
for name in ["Log", "Log10", "Log1p", "Log2", "Reciprocal", "LogInplace"]:
    family(name, getattr(torch, name.removesuffix("Inplace").lower()), 1, low=0.25)
family("Neg", torch.neg, 1, whole="INT32 INT8")
family("Sign", torch.sign, 1, whole="INT64")
case("ForeachExp", lambda x: [x[0].exp().round().clamp(max=127).long()], [given([-3, 1, 9], "INT8")], skip="types")
case("ForeachZeroInplace", each(torch.zeros_like, 1, ""), some())
refusal("ForeachZeroInplace", [rand(2)], of="INT8")
case("ForeachAbs", lambda x: [x[0].abs().flatten()], [rand(2, 2)], dense="out")


def minimum(a: torch.Tensor, b: Any) -> torch.Tensor:
    return torch.minimum(a, torch.as_tensor(b))


def maximum(a: torch.Tensor, b: Any) -> torch.Tensor:
    return torch.maximum(a, torch.as_tensor(b))


WHOLE, WRITTEN, POSITIVE = {"whole": "INT32"}, {"written": True}, {"low": 0.25}
for name, function in [("Maximum", maximum), ("Minimum", minimum), ("Pow", torch.pow)]:
    options = WHOLE | (POSITIVE if name == "Pow" else {})
    family(f"{name}List", function, 2, **options)
    family(f"{name}Scalar", function, 1, "tensor", **options)
    family(f"{name}ScalarV2", function, 1, "scalar", **options, **WRITTEN)
    family(f"{name}ScalarList", function, 1, "scalars", **options)
    if name != "Pow":
        case(f"Foreach{name}List", each(function, 2, ""), [given([torch.nan, 1])], [given([1, torch.nan])])
        refusal(f"Foreach{name}ScalarV2", [rand(2)], Scalar(7e4, "DOUBLE"), of="FLOAT16", says="scalar is 70000")
case("ForeachPowScalarAndTensor", lambda base, x: [base**one for one in x], HALF, some())
case("ForeachPowScalarAndTensor", lambda base, x: [base**one for one in x], 3, [given([0, 4])], of="INT32")
refusal("ForeachPowScalarAndTensor", 2, [rand(2)], says="scalar")

for name, function in [("Add", torch.add), ("Sub", torch.sub), ("Mul", torch.mul)]:
    family(f"{name}Scalar", function, 1, "tensor", **WHOLE)
    family(f"{name}ScalarList", function, 1, "scalars", **WHOLE)
family("SubScalarV2", torch.sub, 1, "scalar", **WHOLE, **WRITTEN)
family("SubScalarInplace", torch.sub, 1, "tensor", **WHOLE)
family("MulScalarInplace", torch.mul, 1, "tensor", **WHOLE)
family("MulListInplace", torch.mul, 2, **WHOLE)
family("AddList", lambda a, b, alpha: a + alpha * b, 2, "tensor", **WHOLE, **WRITTEN)
family("AddListInplace", lambda a, b, alpha: a + alpha * b, 2, "tensor", **WHOLE)
for name, last, options in [("", "tensor", {}), ("Inplace", "tensor", {}), ("V2", "scalar", WRITTEN)]:
    family(f"SubList{name}", lambda a, b, alpha: a - alpha * b, 2, last, **WHOLE, **options)
refusal("ForeachSubListV2", [rand(2)], [rand(2)], 1, of="INT8", soc=P950, status=UNPLANNABLE, says="x1[0]")
refusal("ForeachAddList", [rand(2)], [rand(2)], rand(1, dtype="DOUBLE"), status=UNPLANNABLE, says="alpha")
refusal("ForeachAddScalarList", [rand(2)], [1, 2], status=UNTILED, says="scalars")
# The scalar keeps its precision, which BF16 lacks.
case("ForeachSubScalar", each(torch.sub, 1, "tensor"), [given([256], "BF16")], given([257], "FLOAT"), ulps=0)

family("DivList", torch.div, 2, **POSITIVE, **WRITTEN)
family("DivListInplace", torch.div, 2, **POSITIVE)
family("DivScalar", torch.div, 1, "tensor", **WRITTEN)
family("DivScalarV2", torch.div, 1, "scalar", **WRITTEN)
family("LerpList", torch.lerp, 3, **WRITTEN)
for name, last in [("Scalar", "tensor"), ("ScalarList", "elements"), ("List", "elements")]:
    family(f"Addcmul{name}", lambda x, a, b, scalar: x + scalar * a * b, 3, last, **WHOLE)
for name, last, options in [("Scalar", "tensor", WRITTEN), ("ScalarV2", "scalar", WRITTEN), ("List", "elements", {})]:
    family(f"Addcdiv{name}", lambda x, a, b, scalar: x + scalar * a / b, 3, last, **POSITIVE, **options)

TIES = [given([-2.5, -1.5, -0.25, 0.5, 2, 2.75])]
ROUNDINGS = [
    torch.clone,
    torch.round,
    torch.floor,
    torch.ceil,
    lambda _: torch.tensor([-3.0, -2, 0, 1, 2, 3]),
    torch.trunc,
    lambda _: torch.tensor([-3.0, -1, -1, 1, 2, 3]),
    torch.frac,
]
for mode, rounding in enumerate(ROUNDINGS):
    for name, argument in [("ForeachRoundOffNumber", given([mode], "INT8")), ("ForeachRoundOffNumberV2", mode)]:
        case(name, lambda x, _, rounding=rounding: [rounding(x[0])], TIES, argument)
refusal("ForeachRoundOffNumber", TIES, rand(1), says="roundMode")
refusal("ForeachRoundOffNumberV2", TIES, 1.0, says="roundMode")
refusal("ForeachRoundOffNumberV2", [rand(2)], 1, of="INT32", status=UNPLANNABLE, says="x[0]")

case("ForeachCopy", list, some(), ulps=0)
case("ForeachCopy", list, [rand(0, 2), rand(2)], ulps=0)
case("ForeachCopy", list, [given([0, 1])], ulps=0)
case("ForeachCopy", list, [rand(3, dtype="FLOAT")], out=out("BF16"))
case("ForeachCopy", list, [rand(3, dtype="FLOAT16")], out=out("FLOAT"))
refusal("ForeachCopy", [rand(2)], [rand(2, dtype="BF16")], of="FLOAT16", says="out[0]")
refusal("ForeachCopy", [rand(2)], [rand(1)], status=UNPLANNABLE, says="out[0]")


def adam_w(var: Any, m: Any, v: Any, power: Any, _: Any, *rest: Any) -> Any:
    *settings, grad, most, amsgrad, maximize = rest
    named = dict(zip(["lr", "weight_decay", "beta1", "beta2", "eps"], [one.item() for one in settings], strict=True))
    var, m, v, most = [None if state is None else state.clone() for state in (var, m, v, most)]
    steps = [(power.log() / settings[2].log()).round().reshape(())]
    adamw([var], [grad], [m], [v], [most], steps, foreach=False, amsgrad=amsgrad, maximize=maximize, **named)
    return var, m, v


def adam(var: Any, m: Any, v: Any, power1: Any, power2: Any, lr: Any, beta1: Any, beta2: Any, *rest: Any) -> Any:
    epsilon, grad, _, nesterov = rest
    m, v = beta1 * m + (1 - beta1) * grad, beta2 * v + (1 - beta2) * grad**2
    direction = beta1 * m + (1 - beta1) * grad if nesterov else m
    return var - lr * (1 - power2).sqrt() / (1 - power1) * direction / (v.sqrt() + epsilon), m, v


STATES = rand(2, 3), rand(2, 3), rand(2, 3, low=0)
SETTINGS = [given([value]) for value in (0.25, 0.5625, 0.125, 0.25, 0.5, 0.75, 2**-7)]
FLOATS = [given([value], "FLOAT") for value in (0.25, 0.5625, 0.125, 0.5, 0.75, 1e-3)]
for flag in (False, True):
    most = rand(2, 3, low=0, high=8) if flag else None
    case("ApplyAdamW", adam_w, *STATES, *SETTINGS, rand(2, 3), most, flag, flag, soc=P950, tolerance=CLOSE)
    case("ApplyAdam", adam, *STATES, *FLOATS, rand(2, 3), False, flag, soc=P950, tolerance=CLOSE)
refusal("ApplyAdamW", *STATES, *SETTINGS, rand(2, 3), None, True, False, status=161001, says="amsgrad")
refusal("ApplyAdamW", *STATES, rand(2), *SETTINGS[1:], rand(2, 3), None, False, False, says="beta1Power")
refusal("ApplyAdam", *STATES, *FLOATS, rand(2, 3), False, False, says="Ascend950")
refusal("ApplyAdam", *STATES, *FLOATS, rand(2), False, False, soc=P950, status=UNTILED, says="grad")


def fused_sgd(parameters: Any, gradients: Any, buffers: Any, scale: Any, *settings: Any) -> Any:
    *settings, is_first = settings
    named = dict(zip(["weight_decay", "momentum", "lr", "dampening", "nesterov", "maximize"], settings, strict=True))
    parameters = [one.clone() for one in parameters]
    gradients = [one / (1 if scale is None else scale.item()) for one in gradients]
    states = [None] * len(parameters) if is_first or not buffers else [one.clone() for one in buffers]
    sgd(parameters, [one.clone() for one in gradients], states, foreach=False, **named)
    return parameters, gradients, states


case("FusedSgd", fused_sgd, *[[rand(0), rand(2)]] * 3, None, 0, 0.5, 0.5, 0, False, False, False)
case("FusedSgd", fused_sgd, some(), some(), None, None, 0.25, 0, 0.5, 0, False, True, False)
case("FusedSgd", fused_sgd, some(), some(), some(), given([4]), 0, 0.5, 0.25, 0.25, False, False, False)
case("FusedSgd", fused_sgd, some(), some(), some(), None, 0.25, 0.5, 0.25, 0, True, False, False)
case("FusedSgd", fused_sgd, some(), some(), some(), None, 0.25, 0.5, 0.25, 0.5, False, False, True)
for gradients, buffers, momentum, nesterov, says in [
    (some(), None, 0.5, False, "given"),
    (some(), some(), 0, False, "null or empty"),
    (some(), None, 0, True, "nesterov"),
    (some(), None, -1, False, "momentum is -1"),
    ([rand(2)], None, 0, False, "members"),
]:
    refusal("FusedSgd", some(), gradients, buffers, None, 0, momentum, 0.5, 0, nesterov, False, False, says=says)
