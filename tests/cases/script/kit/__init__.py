"""What a family's module is written with. `case` and `refusal` describe their options."""

from .cases import case, refusal
from .patterns import binary, unary
from .tensors import Scalar, Tensor, given, ints, out, pack_nibbles, rand, raw, to_fractal_nz

A2 = "Ascend910B"
P950 = "Ascend950"
P310B = "Ascend310B"
P310P = "Ascend310P"
P910 = "Ascend910"

__all__ = [
    "A2",
    "P310B",
    "P310P",
    "P910",
    "P950",
    "Scalar",
    "Tensor",
    "binary",
    "case",
    "given",
    "ints",
    "out",
    "pack_nibbles",
    "rand",
    "raw",
    "refusal",
    "to_fractal_nz",
    "unary",
]
