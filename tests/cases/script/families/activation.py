"""Activation functions."""

import torch

from kit import case, given, rand, refusal

case("Softmax", torch.softmax, rand(3, 5), -1)
case("Softmax", torch.softmax, rand(2, 3, 2), 1)
case("Softmax", torch.softmax, rand(), 0)
case("Softmax", torch.softmax, rand(0, 2), 1)
case("Softmax", torch.softmax, given([[1024, 1016, -torch.inf], [-torch.inf] * 3, [0, torch.nan, 1]]), 1)
refusal("Softmax", rand(2, 3), 2, says="dim")
refusal("Softmax", rand(2, 3), 1, rand(3, 2))
refusal("Softmax", rand(2, 3), 1, of="INT32")
