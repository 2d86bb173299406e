"""Batches of products with permuted axes."""

from typing import Any

import torch

from kit import P950, case, given, out, rand, refusal

NAME, KEPT, ROWS_FIRST, TURNED = "TransposeBatchMatMul", [0, 1, 2], [1, 0, 2], [0, 2, 1]
SCALES = torch.tensor([0.5, 2.0, 16.0, 1.0])


def product(
    x1: torch.Tensor,
    x2: torch.Tensor,
    _bias: Any,
    scale: torch.Tensor,
    first: Any,
    second: list[int],
    last: list[int],
    _math: int,
    parts: int,
) -> torch.Tensor:
    result = (x1.permute(first) @ x2.permute(second)).permute(last)
    if scale is not None:
        return (result.reshape(len(result), 1, -1) * SCALES).round().clamp(-128, 127)
    return result if parts == 1 else result.reshape(len(result), parts, -1).transpose(0, 1)


LEFT, RIGHT, RESULT = rand(3, 2, 4), rand(2, 4, 2), rand(3, 2, 2)
case(NAME, product, LEFT, RIGHT, None, None, ROWS_FIRST, KEPT, ROWS_FIRST, 0, 1)
case(NAME, product, rand(4, 3, 2), rand(4, 2, 2), None, None, KEPT, KEPT, ROWS_FIRST, 0, 2)
case(NAME, product, LEFT, rand(2, 5, 4), None, None, ROWS_FIRST, TURNED, ROWS_FIRST, 0, 1)
case(NAME, product, rand(2, 3, 4), rand(2, 5, 4), None, None, KEPT, TURNED, ROWS_FIRST, 0, 1, soc=P950)
PACKED = given(SCALES.view(torch.int32).long(), "INT64")
case(
    NAME,
    product,
    LEFT,
    RIGHT,
    None,
    PACKED,
    ROWS_FIRST,
    KEPT,
    ROWS_FIRST,
    0,
    1,
    of="FLOAT16",
    out=out("INT8"),
    skip="types",
)
refusal(NAME, rand(2, 3, 4), rand(2, 2, 4), None, None, KEPT, TURNED, ROWS_FIRST, 0, 1, RESULT, says="permX2")
refusal(NAME, LEFT, RIGHT, None, None, ROWS_FIRST, KEPT, KEPT, 0, 1, RESULT, says="permY")
refusal(NAME, LEFT, RIGHT, rand(2), None, ROWS_FIRST, KEPT, ROWS_FIRST, 0, 1, RESULT, says="bias")
refusal(NAME, LEFT, RIGHT, None, None, KEPT, KEPT, ROWS_FIRST, 0, 1, RESULT, says="x2")
refusal(NAME, LEFT, RIGHT, None, None, ROWS_FIRST, KEPT, ROWS_FIRST, 0, 3, RESULT, says="multiple")
