"""Operators that only move elements."""

import torch

from kit import case, given, rand, refusal

case("Cat", torch.cat, [rand(2, 3), rand(2, 1), rand(2, 2)], -1, ulps=0)
case("Cat", torch.cat, [given([[0, 1]]), rand(0, 2), given([[1, 1], [1, 0]])], 0, ulps=0)
refusal("Cat", [rand(2, 3), rand(2, 4)], 0, rand(4, 3))
refusal("Cat", [rand(2, 3), rand(2, 3)], 2, rand(4, 3))
refusal("Cat", [rand(2, 3)], 0, None, status=161001)
