"""Borders made of a tensor's own elements, and their gradients."""

from functools import partial

import torch
from torch.nn import functional

from kit import P950, case, given, rand, refusal

UNPLANNABLE = 561103
# For each number of padded axes: a shape without a batch, widths, and widths that also cut.
CALLS = {
    1: ([2, 4], [3, 2], [-1, 2]),
    2: ([1, 2, 3], [2, 1, 0, 1], [-1, 1, 1, 0]),
    3: ([1, 2, 2, 3], [1, 0, 0, 1, 1, 0], [1, -1, 0, 0, 0, 1]),
}


def padded(x: torch.Tensor, widths: list[int], mode: str) -> torch.Tensor:
    return functional.pad(x, widths, mode)


def gradient(dy: torch.Tensor, x: torch.Tensor, widths: list[int], mode: str) -> torch.Tensor:
    return torch.autograd.grad(padded(x.requires_grad_(), widths, mode), x, dy)[0]


def grown(shape: list[int], widths: list[int]) -> list[int]:
    return list(functional.pad(torch.zeros(shape), widths).shape)


for kind, mode, counts in [
    ("Reflection", "reflect", (1, 2, 3)),
    ("Replication", "replicate", (1, 2, 3)),
    ("Circular", "circular", (2, 3)),
]:
    for count in counts:
        name, (shape, widths, cutting) = f"{kind}Pad{count}d", CALLS[count]
        forward, backward = partial(padded, mode=mode), partial(gradient, mode=mode)
        for dims, padding, warns in [
            (shape, widths, ()),
            ([2, *shape], cutting, "undocumented"),
            ([0, *shape], widths, ()),
        ]:
            case(name, forward, rand(*dims), padding, ulps=0, warns=warns)
            case(f"{name}Backward", backward, rand(*grown(dims, padding)), rand(*dims), padding, warns=warns)
        x, dy, nothing = rand(*shape), rand(*grown(shape, widths)), [0] * 2 * count
        case(name, forward, given(torch.arange(torch.Size(shape).numel()).reshape(shape) % 3 % 2), widths, ulps=0)
        refusal(name, x, widths, says="out has shape")
        refusal(name, x, widths[1:], says="padding has")
        refusal(name, rand(*shape[1:]), nothing, says="dimensions")
        refusal(name, rand(0, *shape[1:]), nothing, says="may be 0")
        refusal(f"{name}Backward", x, x, widths, says="gradOutput has shape")
        refusal(f"{name}Backward", dy, x, widths, says="gradInput has shape")
        refusal(f"{name}Backward", dy, x, widths, x, of="INT32")
        refusal(f"{name}Backward", rand(3, *shape[1:]), x, nothing, x, status=UNPLANNABLE, says="gradOutput has shape")

case("ReplicationPad1d", partial(padded, mode="replicate"), rand(1, 2), [5, 0], ulps=0, soc=P950)
refusal("ReflectionPad2d", rand(1, 2, 3), [0, 0, 2, 0], rand(1, 4, 3), says="padding[2] is 2")
refusal("ReplicationPad2d", rand(1, 2, 3), [0, 0, 0, 0], of="BOOL")
refusal("CircularPad2d", rand(1, 1, 2), [3, 0, 0, 0], rand(1, 1, 5), status=UNPLANNABLE, says="at most the 2")
refusal("CircularPad2d", rand(1, 1, 24544), [0, 0, 0, 0], status=UNPLANNABLE, says="last length")
TALL = rand(1, 9, 1)
refusal("ReplicationPad2dBackward", TALL, rand(1, 1, 1), [0, 0, 8, 0], rand(1, 1, 1), of="BF16", says="for BF16")
refusal("CircularPad3dBackward", None, rand(1, 1, 1, 1), [0] * 6, status=UNPLANNABLE, says="gradOutput is null")
