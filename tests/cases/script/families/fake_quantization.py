"""Quantisation that stays in the wide type."""

from typing import Any

import torch

from kit import P310P, case, given, ints, rand, refusal

TENSOR, CHANNEL = "FakeQuantPerTensorAffineCachemask", "FakeQuantPerChannelAffineCachemask"


def per_tensor(x: torch.Tensor, scale: torch.Tensor, zero: torch.Tensor, enabled: float, least: int, most: int) -> Any:
    if enabled < 1:
        return x, torch.ones_like(x, dtype=torch.bool)
    return torch.ops.aten.fake_quantize_per_tensor_affine_cachemask(x.float(), scale.item(), zero.item(), least, most)


def per_channel(x: torch.Tensor, scale: torch.Tensor, zero: torch.Tensor, axis: int, least: int, most: int) -> Any:
    zero = zero.float() if zero.is_floating_point() else zero.int()
    formula = torch.ops.aten.fake_quantize_per_channel_affine_cachemask
    return formula(x.float(), scale.float(), zero, axis % x.dim(), least, most)


X, MASK, SCALE, ZERO = rand(3, 4), rand(3, 4, dtype="BOOL"), given([0.5]), given([1], "INT32")
for operator, option in ((TENSOR, 1.0), (CHANNEL, 0)):
    refusal(operator, None, SCALE, ZERO, option, 0, 4, X, MASK, status=561103, says="null")
for enabled in (1.0, 0.0):
    case(TENSOR, per_tensor, X, SCALE, ZERO, enabled, -3, 4, ulps=0)
case(TENSOR, per_tensor, given([0.25, 0.75, -0.25, 1.75, 1.5]), SCALE, ZERO, 1.0, -3, 4, ulps=0)
case(TENSOR, per_tensor, rand(0, 2), SCALE, ZERO, 1.0, -3, 4)
refusal(TENSOR, X, rand(2), ZERO, 1.0, 0, 4, X, MASK, says="scale")
refusal(TENSOR, X, SCALE, SCALE, 1.0, 0, 4, X, MASK, says="zeroPoint")
refusal(TENSOR, X, SCALE, ZERO, 1.0, 5, 4, X, MASK, says="quantMax")
refusal(TENSOR, X, SCALE, ZERO, 1.0, 0, 4, X, X, says="mask")
refusal(TENSOR, X, SCALE, ZERO, 1.0, 0, 4, X, MASK, soc=P310P, status=561103)

SCALES, ZEROS = given([0.5, 0.25, 2.0]), ints(3, below=3, dtype="INT32")
case(CHANNEL, per_channel, rand(2, 3, 2), SCALES, ZEROS, 1, -3, 4, ulps=0)
case(CHANNEL, per_channel, rand(2, 3), SCALES, ZEROS, -1, -3, 4, ulps=0)
case(CHANNEL, per_channel, X, SCALES, given([0.25, 1.0, -0.75]), 0, -3, 4, ulps=0)
refusal(CHANNEL, X, SCALES, ZEROS, 1, 0, 4, X, MASK, says="scale")
refusal(CHANNEL, X, SCALES, ZEROS, 2, 0, 4, X, MASK, says="axis")
refusal(CHANNEL, X, SCALES, rand(3, dtype="FLOAT16"), 0, 0, 4, X, MASK, status=561103, says="zeroPoint")
