"""Normalisations."""

import torch

from kit import case, out, rand, refusal


def add_rms_norm(x1: torch.Tensor, x2: torch.Tensor, gamma: torch.Tensor, epsilon: float) -> tuple[torch.Tensor, ...]:
    x = x1 + x2
    rstd = (x.square().mean(tuple(range(-gamma.dim(), 0)), keepdim=True) + epsilon).rsqrt()
    return torch.rms_norm(x, gamma.shape, gamma, epsilon), rstd, x


def add_rms_norm_of_rows(
    x1: torch.Tensor, x2: torch.Tensor, gamma: torch.Tensor, epsilon: float
) -> tuple[torch.Tensor, ...]:
    return add_rms_norm(x1, x2, gamma[0], epsilon)


case("AddRmsNorm", add_rms_norm, rand(2, 5), rand(2, 5), rand(5), 1e-6, rstdOut=out("FLOAT"))
case("AddRmsNorm", add_rms_norm, rand(2, 2, 3), rand(2, 2, 3), rand(2, 3), 0.5, rstdOut=out("FLOAT"))
refusal("AddRmsNorm", rand(2, 4), rand(2, 4), rand(4), 1e-6, rstdOut=out("FLOAT", [2, 1]), of="INT32")
case(
    "AddRmsNorm", add_rms_norm_of_rows, rand(2, 3), rand(2, 3), rand(1, 3), 1e-6, rstdOut=None, xOut=None, of="FLOAT16"
)
refusal("AddRmsNorm", rand(2, 4), rand(2, 4), rand(4), 1e-6, rstdOut=out("FLOAT", [2, 1]), xOut=None, status=161001)
