"""Products of matrices and vectors, and triangular systems."""

import math
from collections.abc import Callable
from typing import Any

import torch

from kit import A2, P310B, P310P, P910, P950, Tensor, case, given, out, rand, raw, refusal, to_fractal_nz

NZ = "FRACTAL_NZ"
UNPLANNABLE = 561103
Formula = Callable[..., torch.Tensor]


def product(a: torch.Tensor, b: torch.Tensor, _math: int) -> torch.Tensor:
    return a @ b


def half(values: torch.Tensor) -> torch.Tensor:
    return values.half().double()


def hf32(bits: int) -> Callable[[torch.Tensor], torch.Tensor]:
    def rounded(values: torch.Tensor) -> torch.Tensor:
        fraction, exponent = values.frexp()
        return fraction.sign() * (fraction.abs() * 2 ** (bits + 1) + 0.5).floor() * 2.0 ** (exponent - bits - 1)

    return rounded


def rounding(before: Formula, after: Formula = torch.clone) -> Formula:
    return lambda a, b, _math: after(before(a) @ before(b))


def small_integers(*shape: int) -> torch.Tensor:
    return torch.randint(-3, 4, shape, generator=torch.Generator().manual_seed(math.prod(shape))).double()


def tiled(*shape: int, dtype: str = "FLOAT16", transposed: bool = False, flat: bool = False) -> Tensor:
    """A weight in FRACTAL_NZ. ggml gives it a `flat` storage shape."""
    values = small_integers(*shape)
    stored = values.mT.contiguous() if transposed else values
    kind, width = {"FLOAT16": (torch.half, 16), "BF16": (torch.bfloat16, 16), "FLOAT": (torch.float, 8)}[dtype]
    data = to_fractal_nz(stored.to(kind), width)
    strides = list((stored.mT if transposed else stored).stride())
    return raw(values, data, dtype, format=NZ, strides=strides, storage=[data.numel()] if flat else list(data.shape))


def halves(*shape: int, dtype: str = "FLOAT16") -> Tensor:
    return given(small_integers(*shape), dtype)


# These need 12 bits of mantissa or more, so that each way of rounding gives another result.
FINE = given([[1 + 2**-12, 1 + 3 * 2**-12], [-3 - 2**-9 - 2**-14, 5 + 2**-10]])
WHOLE = given([[3, 1], [1, 7]])
BIG = given([[2047, 2], [1, 1]], "FLOAT16")
EXACT: dict[str, Any] = {"ulps": 0, "skip": "types"}

case("Mm", product, rand(2, 3), rand(3, 4), 0)
case("Mm", product, rand(1, 17), rand(17, 2), 0)
case("Mm", product, halves(13, 2), halves(2, 14), 0, ulps=0)
case("Mm", product, rand(2, 0), rand(0, 3), 0)
case("Mm", product, rand(0, 2), rand(2, 3), 0)
case("Mm", product, given([[math.inf, 1], [0, math.nan]]), given([[1, 0], [2, 3]]), 0)
case("Mm", product, rand(2, 3), rand(3, 2), 1, of="FLOAT16", soc=P310P)
case("Mm", product, rand(2, 3), rand(3, 2), 1, of="FLOAT16", soc=P310B, warns="undocumented")
case("Mm", product, FINE, WHOLE, 0, **EXACT)
case("Mm", product, FINE, WHOLE, 4, **EXACT)
case("Mm", rounding(hf32(11)), FINE, WHOLE, 1, **EXACT)
case("Mm", rounding(hf32(11)), WHOLE, FINE, 3, **EXACT)
case("Mm", rounding(hf32(10)), FINE, WHOLE, 1, soc=P950, **EXACT)
case("Mm", rounding(half, half), FINE, WHOLE, 2, **EXACT)
case("Mm", rounding(half), FINE, WHOLE, 1, soc=P910, **EXACT)
case("Mm", product, given([[1 + 2**-12]]), given([[3, 5]]), 1, **EXACT)
case("Mm", product, BIG, BIG, 2, out=out("FLOAT"), **EXACT)
case("Mm", product, BIG, BIG, -1, out=out("FLOAT"), warns="undocumented", **EXACT)
case("Mm", rounding(half, half), given([[2047, 2]]), BIG, 2, **EXACT)
case("Mm", product, BIG, halves(2, 2, dtype="BF16"), 0, out=out("FLOAT"), **EXACT)
case("Mm", product, given(small_integers(2, 18)), tiled(18, 3, transposed=True, flat=True), 2, dense="mat2", **EXACT)
case("Mm", product, halves(1, 3), tiled(3, 18), 0, dense="mat2", **EXACT)
# A transposed factor is not packed, so nothing looks at its storage shape.
case("Mm", product, rand(2, 2), rand(2, 3, strides=[1, 2], offset=4, storage=[6]), 0, skip="views")
refusal("Mm", rand(2, 2), rand(2, 2), cubeMathType=0, of="DOUBLE")
refusal("Mm", rand(2, 2), rand(2, 2), out("INT32"), 0)
refusal("Mm", rand(2, 2), rand(2, 2), cubeMathType=1, of="BF16", soc=P310P)
for unknown in (-2, 5):
    refusal("Mm", rand(2, 2), rand(2, 2), cubeMathType=unknown, says="cubeMathType")
refusal("Mm", rand(2, 2), rand(2, 2), cubeMathType=-1, soc=P950, says="cubeMathType")
for keeping in (0, 3):
    refusal("Mm", rand(2, 2), rand(2, 2), cubeMathType=keeping, soc=P910, says="1 or 2")
refusal("Mm", rand(2, 2), rand(2, 2), cubeMathType=4, soc=P310P, status=UNPLANNABLE)
refusal("Mm", rand(1, 2, 2), rand(2, 2), out(shape=[2, 2]), 0, says="dimensions")
refusal("Mm", rand(2, 3), rand(2, 3), cubeMathType=0, says="columns")
refusal("Mm", rand(2, 3), rand(3, 2), cubeMathType=0, says="out has shape")

case("Mv", product, rand(3, 4), rand(4), 0)
case("Mv", product, rand(2, 0), rand(0), 0)
case("Mv", rounding(hf32(11)), FINE, given([3, 1]), 1, **EXACT)
refusal("Mv", rand(2, 2), rand(2, dtype="FLOAT16"), out("FLOAT16", [2]), 0, says="self")
refusal("Mv", rand(2, 2), rand(2), out("FLOAT16", [2]), 0, says="out")
refusal("Mv", rand(2), rand(2), cubeMathType=0, says="dimensions")
refusal("Mv", rand(2, 3), rand(2), out(shape=[2]), 0, says="vec")
refusal("Mv", rand(2, 3), rand(3), out(shape=[3]), 0, says="out")

for left, right in [
    ((3,), (3,)),
    ((3,), (3, 2)),
    ((2, 3), (3,)),
    ((2, 2, 3), (3, 2)),
    ((3,), (2, 3, 2)),
    ((2, 1, 2, 2), (3, 2, 1)),
    ((2, 2, 0), (0, 2)),
    ((0, 2, 3), (3, 2)),
]:
    case("Matmul", product, rand(*left), rand(*right), 0)
case("Matmul", product, given([1 + 2**-12, 1]), given([3, 1]), 2, **EXACT)
case("Matmul", product, halves(2, 1, 3), tiled(3, 2, transposed=True), 0, dense="mat2", **EXACT)
case("Matmul", lambda a, b, _: (a @ b).reshape(3, 2), rand(2, 2), rand(2, 3), 0, warns="undocumented")
refusal("Matmul", rand(), rand(2), cubeMathType=0, says="dimensions")
refusal("Matmul", rand(1, 1, 1, 1, 1, 2, 2), rand(2, 2), cubeMathType=0, says="dimensions")
refusal("Matmul", rand(2, 3), rand(2, 2, 3), cubeMathType=0, says="columns")
refusal("Matmul", rand(2, 2, 2), rand(3, 2, 2), cubeMathType=0, says="batch")
refusal("Matmul", rand(2, 2, format=NZ), rand(2, 2), cubeMathType=0, says=NZ)
refusal("Matmul", halves(2, 2, dtype="BF16"), tiled(2, 2), cubeMathType=0, says="mat2")
refusal("Matmul", rand(2, 3), rand(3, 2), cubeMathType=0, status=UNPLANNABLE)

case("MatmulWeightNz", product, halves(2, 3), tiled(3, 2), 0, dense="mat2", **EXACT)
case("MatmulWeightNz", product, halves(1, 2), tiled(2, 3, transposed=True), 0, out=out("FLOAT"), dense="mat2", **EXACT)
case("MatmulWeightNz", product, halves(1, 2, dtype="BF16"), tiled(2, 2, dtype="BF16"), 0, dense="mat2", **EXACT)
case("MatmulWeightNz", product, halves(1, 2, dtype="FLOAT"), tiled(2, 9, dtype="FLOAT"), 0, dense="mat2", **EXACT)
refusal("MatmulWeightNz", halves(2, 2, dtype="FLOAT"), tiled(2, 2), cubeMathType=1, soc=P950, says="self")
refusal("MatmulWeightNz", halves(2, 2, dtype="FLOAT"), tiled(2, 2), out("FLOAT16"), 0, says="out")
refusal("MatmulWeightNz", halves(2, 2), tiled(2, 2), cubeMathType=0, soc=P910, says="does not support")
refusal("MatmulWeightNz", halves(2, 2), halves(2, 2), cubeMathType=0, says="format")
refusal("MatmulWeightNz", halves(2, 2), tiled(2, 2, flat=True), cubeMathType=0, says="storage")
SHORT = rand(2, 2, dtype="FLOAT16", format=NZ, storage=[1, 1, 2, 2])
refusal("MatmulWeightNz", halves(2, 2), SHORT, cubeMathType=0, says="storage")
refusal("MatmulWeightNz", halves(2, 2), tiled(2, 1), out("FLOAT16", [2, 1]), 0, says="may be 1")
refusal("MatmulWeightNz", halves(2, 2), tiled(2, 2), out("BF16"), 0, status=UNPLANNABLE)

case("BatchMatMul", product, rand(2, 2, 3), rand(2, 3, 2), 0)
case("BatchMatMul", product, rand(1, 2, 2), rand(3, 2, 1), 0)
case("BatchMatMul", product, rand(2, 2, 0), rand(1, 0, 2), 0)
case("BatchMatMul", product, rand(2, 0, 2), rand(2, 2, 2), 0)
case("BatchMatMul", rounding(half, half), given([[[2047.25, 2]]]), given([[[1], [1]]]), 2, **EXACT)
refusal("BatchMatMul", rand(2, 2), rand(2, 2), cubeMathType=0, says="dimensions")
refusal("BatchMatMul", rand(2, 2, 2), rand(3, 2, 2), cubeMathType=0, says="batch")
refusal("BatchMatMul", rand(1, 2, 2), rand(3, 2, 2), cubeMathType=0, says="out has shape")
refusal("BatchMatMul", rand(1, 2, 2), rand(1, 2, 2), out(format=NZ), 0, says=NZ)
refusal("BatchMatMul", rand(1, 2, 0), rand(3, 0, 2), out(shape=[3, 2, 2]), 0, status=UNPLANNABLE)

case("BatchMatMulWeightNz", product, halves(2, 1, 3), tiled(2, 3, 2, transposed=True), 0, dense="mat2", **EXACT)
refusal("BatchMatMulWeightNz", halves(1, 2, 2), tiled(1, 2, 2), cubeMathType=0, soc=P310P, says="does not support")
refusal("BatchMatMulWeightNz", rand(1, 2, 2), tiled(1, 2, 2), cubeMathType=0, says="self")
refusal("BatchMatMulWeightNz", halves(1, 2, 2), tiled(1, 2, 2), out("BF16"), 0, says="out")
refusal("BatchMatMulWeightNz", halves(1, 2, 2), tiled(1, 2, 2, flat=True), cubeMathType=0, says="storage")
refusal("BatchMatMulWeightNz", halves(1, 2, 2), tiled(1, 2, 2), cubeMathType=9, says="cubeMathType")


def addmm(c: torch.Tensor, a: torch.Tensor, b: torch.Tensor, beta: float, alpha: float, _math: int) -> torch.Tensor:
    return (torch.addmm if a.dim() == 2 else torch.baddbmm)(
        c, a, b.expand(*a.shape[:-2], -1, -1), beta=beta, alpha=alpha
    )


# Integers, so that no rounding between the steps shows in any type.
def whole(*shape: int) -> Tensor:
    return given(small_integers(*shape))


for addend in [(2, 3), (3,), (2, 1), (1,)]:
    case("Addmm", addmm, whole(*addend), whole(2, 4), whole(4, 3), 0.5, -2.0, 0)
case("Addmm", addmm, rand(3), rand(2, 4), rand(4, 3), 1, 1, 0)
case("Addmm", addmm, given([[math.nan, 1]]), whole(1, 2), whole(2, 2), 0, 2, 0)
case("Addmm", lambda c, *_: 2 * c, rand(1, 2), given([[math.nan]]), whole(1, 2), 2, 0, 0)
case("Addmm", addmm, rand(2), rand(2, 0), rand(0, 2), 2, 1, 0)
case("Addmm", addmm, rand(2), rand(0, 2), rand(2, 2), 1, 1, 0)
# 2049 is no FLOAT16: an A2 keeps it until the sum, and a 950 does not.
ODD = (given([[-2048], [0]], "FLOAT16"), BIG, given([[1], [1]], "FLOAT16"), 1, 1, 0)
case("Addmm", addmm, *ODD, soc=A2, **EXACT)
case("Addmm", lambda c, a, b, *_: c + half(a @ b), *ODD, soc=P950, **EXACT)
SCALARS = (1, 1)
refusal("Addmm", rand(2, 2, dtype="INT32"), rand(2, 2), rand(2, 2), *SCALARS, out("FLOAT"), 0, says="INT32")
refusal("Addmm", rand(2, 2), rand(2, 3), rand(2, 2), *SCALARS, cubeMathType=0, says="columns")
refusal("Addmm", rand(2, 2, format=NZ), rand(2, 2), rand(2, 2), *SCALARS, cubeMathType=0, says=NZ)
refusal("Addmm", rand(1, 2, 2), rand(2, 2), rand(2, 2), *SCALARS, out(shape=[2, 2]), 0, says="dimensions")
refusal("Addmm", rand(storage=[]), rand(2, 2), rand(2, 2), *SCALARS, out(shape=[2, 2]), 0, says="storage")
refusal("Addmm", rand(3), rand(2, 2), rand(2, 2), *SCALARS, out(shape=[2, 2]), 0, says="broadcast")
refusal("Addmm", rand(2), rand(2, 2), rand(2, 2), *SCALARS, cubeMathType=0, says="has shape")
refusal("Addmm", rand(2, 2), rand(2, 2), rand(2, 2), *SCALARS, cubeMathType=4, of="FLOAT16", soc=P310P, says="0 to 3")
refusal("Addmm", rand(2, 2), rand(1, 2), rand(2, 2), *SCALARS, out(shape=[1, 2]), 0, status=UNPLANNABLE)

case("AddmmWeightNz", addmm, halves(2), halves(2, 3), tiled(3, 2), 2, 3, 0, dense="mat2", **EXACT)
refusal("AddmmWeightNz", halves(2, 2), halves(2, 2), tiled(2, 2), *SCALARS, cubeMathType=0, soc=P310P)
refusal("AddmmWeightNz", halves(2, 2), halves(2, 2), halves(2, 2), *SCALARS, cubeMathType=0, says="format")
refusal("AddmmWeightNz", rand(2, 2), rand(2, 2), tiled(2, 2), *SCALARS, cubeMathType=0, says="mat1")
refusal("AddmmWeightNz", halves(2, 2), halves(2, 2), SHORT, *SCALARS, cubeMathType=0, says="storage")

case("Baddbmm", addmm, whole(2, 2, 3), whole(2, 2, 2), whole(2, 2, 3), 0.5, -2.0, 0)
case("Baddbmm", addmm, whole(2, 1, 3), whole(2, 2, 2), whole(1, 2, 3), 1, 1, 0)
case("Baddbmm", addmm, given([[[math.nan, 1]]]), whole(1, 1, 2), whole(1, 2, 2), 0, 2, 0)
case("Baddbmm", addmm, rand(1, 2, 2), rand(1, 2, 0), rand(1, 0, 2), 2, 1, 0)
case("Baddbmm", addmm, rand(0, 2, 2), rand(0, 2, 2), rand(0, 2, 2), 1, 1, 0)
refusal("Baddbmm", rand(2, 2), rand(2, 2), rand(2, 2), *SCALARS, cubeMathType=0, says="dimensions")
refusal("Baddbmm", rand(1), rand(0, 2, 2), rand(0, 2, 2), *SCALARS, out(shape=[0, 2, 2]), 0, says="empty")
refusal("Baddbmm", rand(1, 2, 3), rand(1, 2, 2), rand(1, 2, 2), *SCALARS, cubeMathType=0, says="broadcast")
refusal("Baddbmm", rand(3, 2, 2), rand(1, 2, 2), rand(3, 2, 2), *SCALARS, cubeMathType=0, says="has shape")
refusal("Baddbmm", rand(1, 2, 2), rand(1, 2, 2), rand(1, 2, 2, format="NCL"), *SCALARS, cubeMathType=0, says="format")
refusal("Baddbmm", rand(1, 2, 2), rand(1, 2, 2), rand(3, 2, 2), *SCALARS, cubeMathType=0, status=UNPLANNABLE)

case("Dot", torch.dot, rand(19), rand(19))
case("Dot", torch.dot, given([1, 2, 3]), given([4, 0, 5]))
case("Dot", torch.dot, rand(0), rand(0))
refusal("Dot", rand(2), rand(2), out(shape=[]), of="DOUBLE")
refusal("Dot", rand(2), rand(2, dtype="FLOAT16"), out(shape=[]), says="tensor")
refusal("Dot", rand(2), rand(3), out(shape=[]), says="tensor")
refusal("Dot", rand(1, 2), rand(1, 2), out(shape=[]), says="self")
refusal("Dot", rand(2), rand(2), out(shape=[1]), says="out")

case("Ger", torch.outer, rand(2), rand(3))
case("Ger", torch.outer, given([0, 1]), given([1, 1, 0]))
case("Ger", torch.outer, rand(2), rand(3, dtype="INT32"))
case("Ger", torch.outer, rand(0), rand(3))
refusal("Ger", rand(2), rand(2), out(shape=[2, 2]), of="BF16")
refusal("Ger", rand(2), rand(2), out("INT32", [2, 2]), says="cannot hold")
refusal("Ger", rand(2, 2), rand(2), says="dimensions")
refusal("Ger", rand(2), rand(3), out(shape=[3, 2]), says="out")


def solve(b: torch.Tensor, a: torch.Tensor, upper: bool, transpose: bool, unit: bool) -> tuple[torch.Tensor, ...]:
    x = torch.linalg.solve_triangular(a.mH if transpose else a, b, upper=upper != transpose, unitriangular=unit)
    return x, a.expand(*x.shape[:-2], -1, -1)


SQUARE = given([[2, -1, 3], [1, 4, 0.5], [-2, 1.5, -1]])
for is_upper in (False, True):
    for is_transposed in (False, True):
        case("TriangularSolve", solve, rand(3, 2), SQUARE, is_upper, is_transposed, False)
case("TriangularSolve", solve, rand(2, 3, 1), SQUARE, False, False, True)
case(
    "TriangularSolve", solve, rand(3, 1), given([[[2, 1, 0], [0, 1, 0], [0, 0, 4]]] * 2), True, False, False, mOut=None
)
case("TriangularSolve", solve, rand(2, 1), given([[2j, 1 + 1j], [3, 1 - 1j]]), True, True, False, of="COMPLEX64")
PLAIN = (False, False, False)
refusal("TriangularSolve", None, rand(2, 2), *PLAIN, status=UNPLANNABLE, says="null")
refusal("TriangularSolve", rand(2, 2), None, *PLAIN, status=UNPLANNABLE, says="null")
refusal("TriangularSolve", rand(2, 2), rand(2, 2), *PLAIN, None, status=UNPLANNABLE, says="null")
refusal("TriangularSolve", rand(2, 2), rand(2, 2), *PLAIN, of="FLOAT16")
refusal("TriangularSolve", rand(2, 2), rand(2, 2, dtype="DOUBLE"), *PLAIN, says="A is of type")
refusal("TriangularSolve", rand(2), rand(2, 2), *PLAIN, says="dimensions")
refusal("TriangularSolve", rand(2, 2), rand(2, 3), *PLAIN, says="A has shape")
refusal("TriangularSolve", rand(2, 2, 2), rand(3, 2, 2), *PLAIN, says="batch")
refusal("TriangularSolve", rand(2, 2), rand(3, 2, 2), *PLAIN, says="xOut")
refusal("TriangularSolve", rand(2, 3), rand(2, 2), *PLAIN, says="mOut")
refusal("TriangularSolve", rand(2, 2), rand(2, 2), False, False, True, of="DOUBLE")
