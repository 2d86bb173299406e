"""Losses and their gradients."""

from typing import Any

import torch

from kit import P910, case, given, ints, out, rand, refusal

UNPLANNABLE = 561103


def cross_entropy(features: torch.Tensor, labels: torch.Tensor) -> tuple[torch.Tensor, ...]:
    return -(labels * features.log_softmax(1)).sum(1), features.softmax(1) - labels


NAME = "SoftmaxCrossEntropyWithLogits"
case(NAME, cross_entropy, rand(3, 4), rand(3, 4, low=0, high=1), tolerance={"atol": 1e-7})
case(NAME, cross_entropy, given([[1000, 0]]), given([[0, 1]]))
case(NAME, cross_entropy, rand(2, 3), given([[0, 1, 0]]), warns="undocumented")
refusal(NAME, rand(3), rand(3), says="dimensions")
refusal(NAME, rand(2, 3), rand(2, 3), rand(2, dtype="FLOAT16"), says="loss is of type")
refusal(NAME, rand(2, 3), rand(2, 3), rand(2), of="DOUBLE")
refusal(NAME, rand(2, 3), rand(2, 4), rand(2), status=UNPLANNABLE, says="labels")
refusal(NAME, rand(2, 3), rand(2, 3), rand(2, 1), status=UNPLANNABLE, says="loss")


def nll(x: torch.Tensor, target: torch.Tensor, weight: torch.Tensor, reduction: int, ignored: int) -> Any:
    loss, total = torch.ops.aten.nll_loss_forward(x, target, weight, reduction, ignored)
    return loss, total if reduction else None


TARGETS, WEIGHTS = given([2, -100, 0, 2], "INT64"), given([1, 3, 2])
for reduction in range(3):
    total, gradient = out(shape=[]), rand(*[4] * (reduction == 0))
    case("NLLLoss", nll, rand(4, 3), TARGETS, WEIGHTS, reduction, -100, totalWeightOut=total)
    case("NLLLoss", nll, rand(3), given(1, "UINT8"), WEIGHTS, reduction, 0, totalWeightOut=total)
    case("NLLLoss", nll, rand(0, 3), ints(0, below=1), WEIGHTS, reduction, 0, totalWeightOut=total)
    backward = torch.ops.aten.nll_loss_backward
    case("NLLLossBackward", backward, gradient, rand(4, 3), TARGETS, WEIGHTS, reduction, -100, given(5))
    case("NLLLossBackward", backward, rand(), rand(3), given(1, "INT32"), WEIGHTS, reduction, 0, given(3))
case("NLLLoss", nll, rand(1, 3), given([1], "INT64"), WEIGHTS, 1, 1)
for scores, target, weight, reduction, says in [
    (rand(4, 3), rand(4), WEIGHTS, 1, "target is of type"),
    (rand(4, 3), TARGETS, rand(3, dtype="FLOAT16"), 1, "weight is of type"),
    (rand(4, 3), TARGETS, WEIGHTS, 3, "reduction is 3"),
    (rand(4, 1, 3), TARGETS, WEIGHTS, 1, "dimensions"),
    (rand(5, 3), TARGETS, WEIGHTS, 1, "target has shape"),
    (rand(4, 2), TARGETS, WEIGHTS, 1, "weight has shape"),
    (rand(4, 3), TARGETS, WEIGHTS, 0, "it must be [4]"),
]:
    refusal("NLLLoss", scores, target, weight, reduction, 0, rand(), rand(), says=says)
    refusal("NLLLossBackward", rand(), scores, target, weight, reduction, 0, rand(), scores, says=says)
refusal("NLLLoss", rand(4, 3), TARGETS, WEIGHTS, 1, 0, rand(), rand(2), says="totalWeightOut")
refusal("NLLLoss", rand(4, 3), TARGETS, WEIGHTS, 1, 0, out("INT32", []), rand(), says="cannot hold")
refusal("NLLLoss", rand(4, 0), TARGETS, rand(0), 1, 0, rand(), rand(), says="may be 0")
refusal("NLLLoss", rand(4, 3), TARGETS, WEIGHTS, 1, 0, rand(), rand(), of="BF16", soc=P910)
refusal("NLLLossBackward", rand(), rand(4, 3), TARGETS, WEIGHTS, 1, 0, rand(2), rand(4, 3), says="totalWeight")
refusal("NLLLossBackward", rand(), rand(4, 3), TARGETS, WEIGHTS, 1, 0, rand(), rand(3, 4), says="out has shape")
