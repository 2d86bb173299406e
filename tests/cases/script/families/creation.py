"""Operators that write a tensor without reading one."""

import torch

from kit import P310P, Scalar, case, rand, refusal

for shape in [(2, 3), (), (0, 2)]:
    case("InplaceFillScalar", lambda value, shape=shape: torch.full(shape, value), 1.0, ulps=0)
    case("InplaceZero", lambda shape=shape: torch.zeros(shape), ulps=0)
    case("InplaceOne", lambda shape=shape: torch.ones(shape), ulps=0)
case("InplaceFillScalar", lambda value: torch.full([2], value, dtype=torch.bool), Scalar(0.5, "DOUBLE"), skip="types")
case("InplaceFillScalar", lambda value: torch.full([2], value), 2**53 + 1, of="INT64", skip="types")
refusal("InplaceFillScalar", rand(2), 1, of="UINT32", says="common type")
refusal("InplaceFillScalar", rand(2), 1, of="BF16", soc=P310P)
refusal("InplaceFillScalar", rand(*[1] * 9), 1, says="dimensions")
refusal("InplaceZero", rand(2), of="UINT32")
refusal("InplaceZero", rand(2, strides=[2], storage=[2]), status=561103, says="storage")
refusal("InplaceOne", rand(2), of="COMPLEX64")
refusal("InplaceOne", rand(*[1] * 9), says="dimensions")


def arange(start: float, end: float, step: float) -> torch.Tensor:
    return torch.arange(start, end, step, dtype=torch.float64)


case("Arange", arange, 0, 7, 2, skip="threads")
case("Arange", arange, 1.5, -1.0, -0.25, skip=["threads", "types"])
case("Arange", arange, 3, 3, 1, skip="threads")
case("Arange", torch.arange, 2**60, 2**60 + 3, 1, of="INT64", skip=["threads", "types"])
# Whichever of the range and the output is the shorter decides.
case("Arange", lambda start, _, step: arange(start, 3, step), 0, 9, 1, skip="threads")
refusal("Arange", 0, 4, 0, rand(4), says="step")
refusal("Arange", 0, 4, -1, rand(4), says="step")
refusal("Arange", 0, 2, 0.5, rand(4), of="INT32", says="step")
refusal("Arange", 0, 4, 1, rand(4), of="INT8", says="out")
refusal("Arange", 0, 4j, 1, rand(4), says="end")
