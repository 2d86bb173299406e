"""Norms that are fused with a sum or a quantisation, and gradients of the fused operators of transformers."""

from typing import Any

import torch
from torch.nn import functional

from families.quantization import PLANNING, TILING, floats, narrow, scales, stretched, whole
from kit import P310P, P910, P950, case, given, out, rand, refusal

Values = torch.Tensor
EPSILON, FLOAT, BYTES = 1e-6, out("FLOAT"), out("INT8")
# The card rounds to 16 bits on the way, which may move a result to the next integer.
NEARLY = out("INT8", tolerance={"atol": 1})


def rms_norm(x: Values, gamma: Values, epsilon: float) -> tuple[Values, Values]:
    rstd = (x.square().mean(tuple(range(-gamma.dim(), 0)), keepdim=True) + epsilon).rsqrt()
    return functional.rms_norm(x, gamma.shape, gamma, epsilon), rstd


def rms_norm_grad(dy: Values, x: Values, _rstd: Values, gamma: Values) -> tuple[Values, ...]:
    inputs = (x.requires_grad_(), gamma.requires_grad_())
    return torch.autograd.grad(rms_norm(*inputs, EPSILON)[0], inputs, dy)


X = (torch.arange(12).double() * 5 % 13 - 6).reshape(2, 2, 3) / 4
for shape in ((3,), (2, 3)):
    rstd = rms_norm(X, torch.ones(shape).double(), EPSILON)[1]
    case(
        "RmsNormGrad",
        rms_norm_grad,
        rand(2, 2, 3),
        given(X),
        given(rstd, "FLOAT"),
        rand(*shape),
        dgammaOut=FLOAT,
        ulps=16,
    )
RSTD = given(rms_norm(X, torch.ones(3).double(), EPSILON)[1][..., 0], "FLOAT")
case("RmsNormGrad", rms_norm_grad, rand(2, 2, 3), given(X), RSTD, floats(3), dgammaOut=FLOAT, of="BF16", ulps=16)
case("RmsNormGrad", rms_norm_grad, rand(0, 3), rand(0, 3), floats(0, 1), rand(3), dgammaOut=FLOAT, soc=P950)
WIDE = torch.arange(64).double()[None] / 16
case(
    "RmsNormGrad",
    rms_norm_grad,
    rand(1, 64),
    given(WIDE),
    given(rms_norm(WIDE, WIDE[0], EPSILON)[1], "FLOAT"),
    rand(64),
    dgammaOut=FLOAT,
    soc=P910,
    warns="undocumented",
    ulps=16,
)
for says, rows, rstd, status, soc in (
    ("rstd is of type", 2, rand(2, 1, dtype="FLOAT16"), 161002, None),
    ("rstd has shape", 2, floats(3, 1), TILING, None),
    ("may be 0", 0, floats(0, 1), TILING, None),
    ("multiple of 64", 2, floats(2, 1), TILING, P910),
):
    refusal(
        "RmsNormGrad",
        rand(rows, 3),
        rand(rows, 3),
        rstd,
        rand(3),
        dgammaOut=out("FLOAT", (3,)),
        status=status,
        soc=soc,
        says=says,
    )

case(
    "GemmaRmsNorm",
    lambda x, gamma, epsilon: rms_norm(x, 1 + gamma, epsilon),
    rand(2, 5),
    rand(5),
    EPSILON,
    rstdOut=FLOAT,
)
refusal("GemmaRmsNorm", rand(2, 5), floats(5), EPSILON, rstdOut=out("FLOAT", (2, 1)), of="FLOAT16", says="gamma")
refusal("GemmaRmsNorm", rand(2, 5), rand(5), EPSILON, rstdOut=out("FLOAT", (2, 1)), soc=P310P)


def in_place(a: Values, b: Values, gamma: Values, epsilon: float) -> tuple[Values, ...]:
    y, rstd = rms_norm(a + b, gamma, epsilon)
    return y, a + b, rstd


def with_cast(*arguments: Any) -> tuple[Values, ...]:
    y, x, rstd = in_place(*arguments)
    return y, y, rstd, x


TERMS = (rand(2, 4), rand(2, 4), rand(4))
case("InplaceAddRmsNorm", in_place, *TERMS, EPSILON, rstdOut=FLOAT)
case("InplaceAddRmsNorm", in_place, rand(2, 2, 2), rand(2, 2, 2), rand(2, 2), EPSILON, rstdOut=FLOAT)
refusal("InplaceAddRmsNorm", *TERMS, EPSILON, out("FLOAT", (2, 2)), status=TILING, says="rstdOut")
refusal("InplaceAddRmsNorm", *TERMS, EPSILON, out("FLOAT16", (2, 1)), says="rstdOut")
case("AddRmsNormCast", with_cast, *TERMS, EPSILON, y1Out=FLOAT, rstdOut=FLOAT, of="FLOAT16")
refusal("AddRmsNormCast", *TERMS, EPSILON, rstdOut=out("FLOAT", (2, 1)), says="x1 is of type")
refusal("AddRmsNormCast", *TERMS, -1.0, FLOAT, rstdOut=out("FLOAT", (2, 1)), of="BF16", status=TILING, says="epsilon")


def add_layer_norm(a: Values, b: Values, gamma: Values, beta: Values, bias: Any, epsilon: float, keeps: bool) -> Any:
    x = a + b + (0 if bias is None else bias)
    return *torch.native_layer_norm(x, gamma.shape, gamma, beta, epsilon), x if keeps else None


MOMENTS: dict[str, Any] = {"meanOut": FLOAT, "rstdOut": FLOAT}
for bias in (None, rand(4), rand(2, 4)):
    case("AddLayerNorm", add_layer_norm, *TERMS, rand(4), bias, 1e-5, True, **MOMENTS)
MIXED = (rand(2, 4, dtype="BF16"), floats(2, 4), floats(4), floats(4))
case(
    "AddLayerNorm",
    add_layer_norm,
    *MIXED,
    None,
    1e-5,
    False,
    yOut=FLOAT,
    xOut=out("FLOAT", (2, 4)),
    **MOMENTS,
    skip="types",
)
SHAPED: dict[str, Any] = {"meanOut": out("FLOAT", (2, 1)), "rstdOut": out("FLOAT", (2, 1))}
refusal("AddLayerNorm", *TERMS, rand(4, dtype="FLOAT16"), None, 1e-5, True, **SHAPED, says="beta")
refusal("AddLayerNorm", *TERMS, rand(4), rand(2, 1), 1e-5, True, **SHAPED, status=TILING, says="biasOptional")
refusal("AddLayerNorm", *TERMS, rand(4), None, 1e-5, True, **MOMENTS, status=TILING, says="meanOut")


def rms_norm_quant(x: Values, gamma: Values, beta: Values, scale: Values, offset: Values, epsilon: float) -> Values:
    return (rms_norm(x, gamma.flatten(), epsilon)[0] + beta) / scale + offset


for kind in ("INT8", "INT32"):
    inputs = (rand(2, 8), rand(1, 8), rand(8), scales(1), given([2], "INT8"), EPSILON)
    case(
        "RmsNormQuant", lambda *call, kind=kind: narrow(rms_norm_quant(*call), kind), *inputs, y=out(kind), of="FLOAT16"
    )
refusal("RmsNormQuant", rand(2, 4), rand(4), rand(4), scales(1), rand(1), EPSILON, BYTES, of="FLOAT16", says="offset")
refusal("RmsNormQuant", rand(2, 4), rand(3), rand(4), scales(1), whole(1), EPSILON, BYTES, of="FLOAT16", says="gamma")


def add_quant_v2(a: Values, b: Values, gamma: Values, *rest: Any) -> tuple[Any, ...]:
    *factors, beta, _axis, epsilon, divides = rest
    y = rms_norm(a + b, gamma, epsilon)[0]
    shifted, power = y + (0 if beta is None else beta), -1 if divides else 1
    pairs = zip(factors[:2], factors[2:], strict=True)
    results = [
        None if scale is None else narrow(shifted * scale**power + (0 if zero is None else zero))
        for scale, zero in pairs
    ]
    return *results, a + b, y


def add_quant(*arguments: Any) -> tuple[Any, ...]:
    return add_quant_v2(*arguments[:7], None, *arguments[7:])[:3]


POINTS, IDLE, ATTRIBUTES = whole(4, dtype="INT32"), out("INT8", (2, 4)), (-1, EPSILON, True)
BOTH: dict[str, Any] = {"y1Out": NEARLY, "y2Out": NEARLY, "of": "FLOAT16"}
FIRST: dict[str, Any] = BOTH | {"y2Out": IDLE}
FINE = rand(4, low=1 / 16, high=1 / 4, dtype="FLOAT")
case("AddRmsNormQuant", add_quant, *TERMS, FINE, floats(4), POINTS, None, *ATTRIBUTES, **BOTH)
case(
    "AddRmsNormQuant",
    add_quant,
    *TERMS,
    scales(4),
    None,
    rand(4),
    None,
    -1,
    EPSILON,
    False,
    y1Out=BYTES,
    y2Out=IDLE,
    soc=P950,
)
refusal(
    "AddRmsNormQuant", *TERMS, FINE, None, whole(4), None, *ATTRIBUTES, BYTES, BYTES, of="FLOAT16", says="zeroPoints1"
)
refusal(
    "AddRmsNormQuant", *TERMS, FINE, None, None, None, *ATTRIBUTES, BYTES, BYTES, status=PLANNING, says="x1 is of type"
)
refusal(
    "AddRmsNormQuant",
    *TERMS,
    floats(3),
    None,
    None,
    None,
    *ATTRIBUTES,
    BYTES,
    BYTES,
    of="FLOAT16",
    status=PLANNING,
    says="scales1",
)
V2 = "AddRmsNormQuantV2"
case(V2, add_quant_v2, *TERMS, FINE, None, POINTS, None, rand(4), *ATTRIBUTES, rmsNormOut=None, **FIRST)
case(V2, add_quant_v2, *TERMS, given([0.125], "FLOAT"), None, whole(1), None, None, *ATTRIBUTES, xOut=None, **FIRST)
refusal(
    V2, *TERMS, FINE, None, None, None, None, *ATTRIBUTES, BYTES, BYTES, None, of="FLOAT16", status=161001, says="xOut"
)
refusal(
    V2,
    *TERMS,
    floats(3),
    None,
    None,
    None,
    None,
    *ATTRIBUTES,
    BYTES,
    BYTES,
    rmsNormOut=None,
    of="FLOAT16",
    says="scales1",
)


def add_dynamic_v2(
    a: Values, b: Values, gamma: Values, first: Any, second: Any, beta: Any, epsilon: float, mask: Any
) -> Any:
    y = rms_norm(a + b, gamma, epsilon)[0] + (0 if beta is None else beta)
    wanted = zip(mask or (True, second is not None), (first, second), strict=True)
    one, two = (
        stretched(y * (1 if smooth is None else smooth)) if is_wanted else (None, None) for is_wanted, smooth in wanted
    )
    return one[0], two[0], a + b, one[1], two[1]


def add_dynamic(*arguments: Any) -> Any:
    return add_dynamic_v2(*arguments[:5], None, arguments[5], None)


PAIRS: dict[str, Any] = {"y1Out": BYTES, "y2Out": BYTES, "scale1Out": FLOAT, "scale2Out": FLOAT, "of": "FLOAT16"}
SIZED: dict[str, Any] = PAIRS | {"scale1Out": out("FLOAT", (2,)), "scale2Out": out("FLOAT", (2,))}
DYNAMIC = "AddRmsNormDynamicQuant"
case(DYNAMIC, add_dynamic, *TERMS, scales(4), scales(4), EPSILON, **PAIRS)
case(DYNAMIC, add_dynamic, *TERMS, None, None, EPSILON, **SIZED | {"y2Out": out("INT8", (1,))})
refusal(DYNAMIC, *TERMS, None, None, EPSILON, **SIZED | {"of": "FLOAT"}, says="x1 is of type")
refusal(DYNAMIC, *TERMS, scales(3), None, EPSILON, **SIZED, status=TILING, says="smoothScale1Optional")
refusal(DYNAMIC, *TERMS, None, scales(4), EPSILON, **SIZED, status=PLANNING, says="smoothScale1Optional")
case(f"{DYNAMIC}V2", add_dynamic_v2, *TERMS, scales(4), scales(4), rand(4), EPSILON, None, **PAIRS)
case(
    f"{DYNAMIC}V2",
    add_dynamic_v2,
    *TERMS,
    None,
    None,
    None,
    EPSILON,
    [False, True],
    **SIZED | {"y1Out": out("INT8", (1,))},
)
refusal(f"{DYNAMIC}V2", *TERMS, scales(4), None, None, EPSILON, [False, True], **SIZED, says="outputMask")
refusal(f"{DYNAMIC}V2", *TERMS, None, None, None, 0.0, None, **SIZED, status=PLANNING, says="epsilon")


def swi_glu_grad(dy: Values, x: Values, dim: int) -> Values:
    first, second = x.requires_grad_().chunk(2, dim)
    return torch.autograd.grad(functional.silu(first) * second, x, dy)[0]


case("SwiGluGrad", swi_glu_grad, rand(2, 3), rand(2, 6), -1)
case("SwiGluGrad", swi_glu_grad, rand(2, 2, 2), rand(2, 4, 2), 1)
refusal("SwiGluGrad", rand(2, 3), rand(2, 6), 2, rand(2, 6), says="dim")
refusal("SwiGluGrad", rand(2, 6), rand(2, 6), 1, status=TILING, says="yGrad")
case("SwiGluGrad", swi_glu_grad, rand(1, 32), rand(1, 64), 1, soc=P310P)
