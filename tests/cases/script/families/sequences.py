"""Ranges, diagonals, one-hot rows, and filling from a tensor."""

import math
from typing import Any

import torch

from kit import P310B, P910, P950, Scalar, case, given, ints, out, rand, refusal

PLANNING = 561103
DOUBLE: dict[str, Any] = {"dtype": torch.float64}
ONE_SIZE: dict[str, Any] = {"skip": "threads"}
ONE_TYPE: dict[str, Any] = {"skip": ["threads", "types"]}


def closed_range(start: float, end: float, step: float) -> torch.Tensor:
    return torch.arange(start, end + step / 1024, step, **DOUBLE)


for bounds in [(0, 6, 2), (0, 7, 2), (3, 3, 1)]:
    case("Range", closed_range, *bounds, **ONE_SIZE)
case("Range", closed_range, 1.5, -1.0, -0.25, **ONE_TYPE)
case("Range", lambda *_: 2**60 + torch.arange(3), 2**60, 2**60 + 2, 1, of="INT64", **ONE_TYPE)
refusal("Range", 0, 4, 0, rand(4), says="step")
refusal("Range", 0, 0, 1, rand(), says="dimensions")
refusal("Range", 0, 3, 1, rand(4), of="INT8", says="out")


def linspace(*arguments: Any) -> torch.Tensor:
    return torch.linspace(*arguments, **DOUBLE)


def logspace(*arguments: Any) -> torch.Tensor:
    return torch.logspace(*arguments, **DOUBLE)


for steps in (5, 2, 1, 0):
    case("Linspace", linspace, 8, 0, steps, **ONE_SIZE)
    case("LogSpace", logspace, -1, 3, steps, 2.0, **ONE_SIZE)
case("Linspace", linspace, 0.1, 0.7, 4, **ONE_TYPE)
case("Linspace", lambda *all: torch.linspace(*all, dtype=torch.int32), -1.5, 7.5, 4, of="INT32", **ONE_TYPE)
case("LogSpace", logspace, 0, 1, 5, 10.0, **ONE_SIZE)
refusal("Linspace", 0, 1, 3, rand(4), says="elements")
refusal("Linspace", 0, 1, -1, rand(4), says="steps")
refusal("Linspace", 0, 1j, 4, rand(4), says="end")
refusal("Linspace", 0, 1, 4, rand(2, 2), status=PLANNING, says="shape")
refusal("Linspace", 0, 1, 4, rand(4), of="INT64", soc=P910)
refusal("Linspace", 0, 1, 4, rand(4), soc=P310B)
refusal("LogSpace", 0, 1, 3, 2.0, rand(4), status=PLANNING, says="shape")
refusal("LogSpace", 0, 1, 4, 2.0, rand(4), of="DOUBLE", says="result")
for name, arguments, pointers in [
    ("Range", [0, 3, 1, rand(4)], (0, 1, 2, 3)),
    ("Linspace", [0, 3, 4, rand(4)], (0, 1, 3)),
    ("LogSpace", [0, 3, 4, 2.0, rand(4)], (0, 1, 4)),
]:
    for at in pointers:
        refusal(name, *arguments[:at], None, *arguments[at + 1 :], status=PLANNING, says="null")

for size in [(3, 3), (2, 4), (4, 2), (1, 1), (0, 2)]:
    case("Eye", torch.eye, *size, ulps=0, **ONE_SIZE)
case("Eye", torch.eye, 2, 2, out=out(strides=[1, 2], storage=[4]), warns="undocumented", **ONE_SIZE)
refusal("Eye", 2, 3, rand(3, 2), says="shape")
refusal("Eye", -1, 3, rand(3, 2), says="n is -1")
refusal("Eye", 2, 2, rand(2, 2), of="DOUBLE")


def fill_diagonal(target: torch.Tensor, value: float, wrap: bool) -> torch.Tensor:
    return target.clone().fill_diagonal_(value, wrap)


for shape in [(3, 3), (2, 4), (7, 2), (6, 2), (2, 2, 2), (0, 2)]:
    for wrap in (False, True):
        case("InplaceFillDiagonal", fill_diagonal, rand(*shape), 9, wrap, ulps=0)
case("InplaceFillDiagonal", fill_diagonal, given([[0, 1], [0, 0]]), 1, False, ulps=0)
case("InplaceFillDiagonal", lambda x, *_: x * 0 + 255, rand(1, 1), -1, False, of="UINT8", skip="types")
# The kernel gets its value as a FLOAT.
case("InplaceFillDiagonal", lambda x, *_: x * 0 + 2**24, rand(1, 1), 2**24 + 1, False, of="INT32", skip="types")
refusal("InplaceFillDiagonal", rand(3), 1, False, says="dimensions")
refusal("InplaceFillDiagonal", rand(2, 2, 3), 1, False, says="equal")
refusal("InplaceFillDiagonal", rand(2, 2), 1j, False, says="fillValue")
for dtype, value in [
    ("INT8", 128),
    ("UINT8", -1.0),
    ("FLOAT16", 1e5),
    ("INT32", math.nan),
    ("FLOAT", Scalar(1e39, "DOUBLE")),
]:
    refusal("InplaceFillDiagonal", rand(2, 2), value, False, of=dtype, says="fillValue")

for shape, value in [((2, 3), given(1.0)), ((), given([1.0])), ((2,), given([3], "INT8")), ((0, 2), given(1.0))]:
    case("InplaceFillTensor", lambda value, shape=shape: torch.full(shape, float(value)), value, ulps=0)
refusal("InplaceFillTensor", rand(2), rand(2), says="value")
refusal("InplaceFillTensor", rand(2), rand(1, 1), says="value")
refusal("InplaceFillTensor", rand(2), rand(1), of="UINT32")


def one_hot(classes: torch.Tensor, count: int, on: torch.Tensor, off: torch.Tensor, axis: int) -> torch.Tensor:
    return torch.where(classes[..., None] == torch.arange(count), on, off).movedim(-1, axis)


ON, OFF = given([5.0]), given([1.0])
for axis in (-1, 0, 1):
    case("OneHot", one_hot, ints(2, 3, low=-1, below=5), 4, ON, OFF, axis, ulps=0)
case("OneHot", one_hot, ints(below=3), 3, ON, OFF, -1, ulps=0)
case("OneHot", one_hot, ints(3, below=3, dtype="UINT8"), 3, ON, OFF, -1, soc=P950, ulps=0)
case("OneHot", one_hot, ints(0, below=3), 3, ON, OFF, -1)
CLASSES = ints(2, below=3)
refusal("OneHot", CLASSES, 3, ON, OFF, -2, rand(3, 2), says="axis")
refusal("OneHot", CLASSES, 3, ON, OFF, -1, rand(3, 2), says="shape")
refusal("OneHot", CLASSES, 3, ON, OFF, -1, rand(2, 3), of="BF16", says="out")
refusal("OneHot", CLASSES, 3, ON, rand(1, dtype="INT32"), -1, rand(2, 3), says="offValue")
refusal("OneHot", CLASSES, 3, rand(0), OFF, -1, rand(2, 3), says="onValue")
refusal("OneHot", ints(0, below=3), 0, ON, OFF, -1, rand(0, 0), says="numClasses")
