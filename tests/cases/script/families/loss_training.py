"""The losses of regression, of two classes, of images and of sequences, with their gradients."""

import warnings
from collections.abc import Callable
from typing import Any

import torch
from torch.nn import functional

from kit import P310P, P910, P950, case, given, ints, out, rand, refusal

warnings.filterwarnings("ignore", "reduction: 'mean' divides")
aten = torch.ops.aten
REDUCTIONS = ["none", "mean", "sum", "batchmean"]
CLOSE = {"atol": 1e-6}
UNPLANNABLE, UNTILED = 561103, 561002


def derived(loss: Callable[..., Any], by: int = 0) -> Callable[..., Any]:
    """The formula of a backward operator, which gets the gradient and then the arguments of `loss`."""

    def backward(gradient: torch.Tensor, *arguments: Any) -> Any:
        varied = arguments[by].clone().requires_grad_()
        result = loss(*arguments[:by], varied, *arguments[by + 1 :])
        return torch.autograd.grad(result, varied, gradient.expand(result.shape))[0]

    return backward


def broadcast(loss: Callable[..., Any]) -> Callable[..., Any]:
    def formula(x: torch.Tensor, target: torch.Tensor, reduction: int, *rest: Any) -> Any:
        named = {"beta": rest[0]} if loss is functional.smooth_l1_loss else {"log_target": rest[0]} if rest else {}
        return loss(*torch.broadcast_tensors(x, target), reduction=REDUCTIONS[reduction], **named)

    return formula


def gradient_for(reduction: int, *shape: int) -> Any:
    return rand(*shape) if reduction == 0 else rand()


for name, function, rest in [
    ("MseLoss", functional.mse_loss, []),
    ("L1Loss", functional.l1_loss, []),
    ("SmoothL1Loss", functional.smooth_l1_loss, [2.0]),
    ("SoftMarginLoss", functional.soft_margin_loss, []),
]:
    loss, backward = broadcast(function), f"{name}Backward"
    for reduction in range(3):
        for shapes in [((2, 3), (2, 3)), ((2, 1), (3,)), ((), ()), ((0, 2), (2,))]:
            case(name, loss, *[rand(*shape) for shape in shapes], reduction, *rest)
        case(backward, derived(loss), gradient_for(reduction, 2, 3), rand(2, 3), rand(3), reduction, *rest)
    refusal(name, rand(2), rand(3), 0, *rest, says="target")
    refusal(name, rand(2), rand(2), 1, *rest, status=UNPLANNABLE if rest else 161002, says="has shape [2]")
    refusal(name, rand(2), rand(2), 0, *rest, of="DOUBLE")
    refusal(backward, rand(2), rand(2), rand(2), 3, *rest, says="reduction")
    refusal(backward, rand(2), rand(2), rand(2), 0, *rest, rand(3), says="has shape [3]")
refusal("MseLoss", rand(2), rand(2), 3, rand(), says="reduction")
refusal("MseLoss", rand(2**40, 1, strides=[0, 0], storage=[1]), rand(2**40, strides=[0], storage=[1]), 1, rand())
case("SoftMarginLoss", lambda x, y, _: aten.soft_margin_loss(x, y, 2), rand(3), rand(3), 5, warns="undocumented")
for reduction in (0, 2):
    case("L1Loss", broadcast(functional.l1_loss), given([[5, -2]], "INT64"), given([[1], [7]], "INT64"), reduction)
refusal("L1Loss", rand(2), rand(2), 1, rand(), of="INT64", says="floating")
refusal("L1Loss", rand(2, dtype="INT64"), rand(2), 0, rand(2), says="floating")
case("SmoothL1Loss", broadcast(functional.smooth_l1_loss), given([1, 2]), given([1, 0]), 0, 0.0)
case(
    "SmoothL1LossBackward", derived(broadcast(functional.smooth_l1_loss)), rand(2), given([1, 2]), given([1, 0]), 0, 0.0
)
refusal("SmoothL1Loss", rand(2), rand(2), 0, -1.0, says="beta")


def chances(*shape: int) -> Any:
    return rand(*shape, low=0.0625, high=0.9375)


def entropy(x: torch.Tensor, target: torch.Tensor, weight: Any, reduction: int) -> Any:
    return functional.binary_cross_entropy(x, target, weight, reduction=REDUCTIONS[reduction])


def with_logits(x: torch.Tensor, target: torch.Tensor, weight: Any, positive: Any, reduction: int) -> Any:
    return aten.binary_cross_entropy_with_logits(x, target, weight, positive, reduction)


BCE, LOGITS = "BinaryCrossEntropy", "BinaryCrossEntropyWithLogits"
for reduction, weight, positive in [(0, None, chances(3)), (1, chances(2, 3), None), (2, chances(3), chances(2, 1))]:
    gradient, target = gradient_for(reduction, 2, 3), chances(2, 3)
    case(BCE, entropy, chances(2, 3), target, weight, reduction)
    case(BCE, entropy, chances(0), chances(0), None, reduction)
    case(f"{BCE}Backward", derived(entropy), gradient, chances(2, 3), target, weight, reduction)
    case(LOGITS, with_logits, rand(2, 3), target, weight, positive, reduction)
    case(LOGITS, with_logits, rand(0), rand(0), None, None, reduction)
    for by, name in enumerate(["Backward", "TargetBackward"]):
        inputs = gradient, rand(2, 3), target, weight, positive, reduction
        case(LOGITS + name, derived(with_logits, by), *inputs, tolerance=CLOSE)
case(BCE, entropy, given([0, 1, 0, 1]), given([1, 0, 0, 1]), None, 0)
case(f"{BCE}Backward", derived(entropy), given(1), given([0, 1]), given([1, 0]), None, 2, skip="types")
case(LOGITS, with_logits, given([-200, 200]), given([1, 0]), None, None, 0)
refusal(BCE, None, rand(2), None, 0, rand(2), status=UNPLANNABLE, says="self is null")
refusal(BCE, rand(2), rand(2), rand(2, dtype="FLOAT16"), 0, rand(2), says="weight")
refusal(BCE, rand(2), rand(2), None, 1, rand(2), says="out")
refusal(f"{BCE}Backward", rand(2, 2), rand(2), rand(2), None, 0, rand(2), says="gradOutput")
refusal(LOGITS, rand(2), rand(2), rand(3), None, 0, says="weightOptional")
refusal(LOGITS, rand(2), rand(2), None, None, 1, status=UNPLANNABLE, says="out")
for name in ("Backward", "TargetBackward"):
    refusal(LOGITS + name, rand(2), rand(2), rand(2), None, rand(2, 2), 0, says="posWeightOptional")

divergence = broadcast(functional.kl_div)
for reduction in range(4):
    for shapes, is_log in [(((2, 3), (2, 3)), False), (((3,), (2, 1)), True)]:
        inputs = rand(*shapes[0]), chances(*shapes[1]), reduction, is_log
        case("KlDiv", divergence, *inputs, tolerance=CLOSE)
        for by, name in enumerate(["KlDivBackward", "KlDivTargetBackward"]):
            case(name, derived(divergence, by), gradient_for(reduction, 2, 3), *inputs, tolerance=CLOSE)
    case("KlDiv", divergence, rand(2, 0), rand(2, 0), reduction, False)
case("KlDiv", divergence, rand(2), given([0, -1]), 0, False)
refusal("KlDiv", rand(2), rand(2), 4, False, says="reduction")
refusal("KlDiv", rand(2), rand(2), 1, False, says="out")
refusal("KlDivBackward", rand(2, 2), rand(2), rand(2), 0, False, rand(2), says="gradOutput")
refusal("KlDivTargetBackward", rand(2), rand(2), rand(2), 0, False, soc=P910)

LABELS = given([[3, 0, -1, 1], [-1, 0, 0, 0], [1, 1, 2, 0]], "INT64")
for reduction in range(3):
    case("MultilabelMarginLoss", aten.multilabel_margin_loss_forward, rand(3, 4), LABELS, reduction)
case("MultilabelMarginLoss", aten.multilabel_margin_loss_forward, rand(3), given([2, -1, 0], "INT32"), 0)
refusal("MultilabelMarginLoss", rand(3, 3), LABELS, 1, rand(), says="target")
refusal("MultilabelMarginLoss", rand(3, 4), LABELS, 0, rand(), says="out")


def nll(x: torch.Tensor, target: torch.Tensor, weight: torch.Tensor, reduction: int, ignored: int) -> Any:
    loss, total = aten.nll_loss2d_forward(x, target, weight, reduction, ignored)
    return loss, total if reduction else None


IMAGES, PIXELS, WEIGHTS = rand(2, 3, 1, 2), given([[[2, -100]], [[0, 1]]], "INT64"), given([1, 3, 2])
for reduction in range(3):
    case("NLLLoss2d", nll, IMAGES, PIXELS, WEIGHTS, reduction, -100, totalWeightOut=out(shape=[]))
    case(
        "NLLLoss2d", nll, rand(0, 3, 1, 2), ints(0, 1, 2, below=1), WEIGHTS, reduction, 0, totalWeightOut=out(shape=[])
    )
    inputs = gradient_for(reduction, 2, 1, 2), IMAGES, PIXELS, WEIGHTS, reduction, -100, given(6)
    case("NLLLoss2dBackward", aten.nll_loss2d_backward, *inputs)
for scores, weight, says in [
    (rand(2, 3), WEIGHTS, "dimensions"),
    (rand(2, 3, 2, 1), WEIGHTS, "target"),
    (IMAGES, rand(2), "weight"),
]:
    refusal("NLLLoss2d", scores, PIXELS, weight, 1, 0, rand(), rand(), says=says)
    refusal("NLLLoss2dBackward", rand(), scores, PIXELS, weight, 1, 0, rand(), scores, says=says)


def cross_entropy(x: Any, target: Any, weight: Any, reduction: Any, ignored: int, smoothing: float) -> Any:
    return functional.cross_entropy(x, target, weight, None, ignored, None, reduction or "mean", smoothing)


def fused(x: torch.Tensor, *rest: Any) -> Any:
    return cross_entropy(x, *rest[:5]).reshape(-1), x.log_softmax(1), None, None


def fused_backward(gradient: Any, logarithms: Any, target: Any, weight: Any, _z: Any, _lse: Any, *rest: Any) -> Any:
    return derived(cross_entropy)(gradient, logarithms, target, weight, *rest[:3])


CLASSES, NO_Z = given([2, -100, 0], "INT64"), {"zlossOut": out(shape=[1]), "lseForZlossOut": out(shape=[3])}
LOGARITHMS = given(torch.arange(9.0).reshape(3, 3).sin().log_softmax(1))
FLOAT_WEIGHTS = given([1, 3, 2], "FLOAT")
for how, weight, smoothing in [
    ("none", None, 0),
    (None, FLOAT_WEIGHTS, 0),
    ("sum", None, 0.25),
    ("mean", FLOAT_WEIGHTS, 0.5),
]:
    case(
        "CrossEntropyLoss", fused, rand(3, 3), CLASSES, weight, how, -100, smoothing, 0, False, tolerance=CLOSE, **NO_Z
    )
    inputs = gradient_for(int(how != "none"), 3), LOGARITHMS, CLASSES, weight, None, None, how, -100, smoothing, 0
    case("CrossEntropyLossGrad", fused_backward, *inputs, tolerance=CLOSE, warns=["undocumented"] * (smoothing > 0))
for half in ("FLOAT16", "BF16"):
    inputs = rand(3), LOGARITHMS, CLASSES, None, None, None, "none", -100, 0, 0
    case("CrossEntropyLossGrad", fused_backward, *inputs, of=half, skip="types")
for target, how, smoothing, status, says in [
    (rand(3, dtype="INT32"), "sum", 0, 161002, "target"),
    (ints(2, below=2), "sum", 0, UNTILED, "target"),
    (CLASSES, "all", 0, UNTILED, "reductionOptional"),
    (CLASSES, "sum", 2, UNTILED, "labelSmoothing"),
]:
    refusal("CrossEntropyLoss", rand(3, 3), target, None, how, 0, smoothing, 0, False, status=status, says=says)
    refusal(
        "CrossEntropyLossGrad",
        rand(),
        rand(3, 3),
        target,
        None,
        None,
        None,
        how,
        0,
        smoothing,
        0,
        status=status,
        says=says,
    )


def ctc_cases(scores: torch.Tensor, targets: Any, steps: list[int], lengths: list[int], zeroes: bool, soc: Any) -> None:
    scores, labels = scores.float().double(), torch.tensor(targets, dtype=torch.int64)
    loss, alpha = aten._ctc_loss(scores, labels, steps, lengths, 0, zeroes)
    width = alpha.shape[2] if soc == P950 else -(-alpha.shape[2] // 8) * 8
    padded = torch.zeros(*alpha.shape[:2], width, dtype=torch.float64)
    is_defined = torch.zeros_like(padded, dtype=torch.bool)
    for number, (step, length) in enumerate(zip(steps, lengths, strict=True)):
        part = (number, slice(step), slice(2 * length + 1))
        padded[part], is_defined[part] = alpha[part], True
    stored = loss.nan_to_num(posinf=0) if zeroes and soc != P950 else loss
    inputs, options = (
        (given(scores), given(labels, "INT64"), steps, lengths),
        {"soc": soc, "skip": ["threads"] + ["types"] * (zeroes and soc != P950)},
    )
    case("CtcLoss", lambda *_: (stored, padded), *inputs, 0, zeroes, logAlphaOut=out(compared=is_defined), **options)

    def backward(gradient: torch.Tensor, *_: Any) -> Any:
        return aten._ctc_loss_backward(gradient, scores, labels, steps, lengths, loss, alpha, 0, zeroes)

    saved = given(stored), given(padded), 0, zeroes
    case("CtcLossBackward", backward, rand(len(steps)), *inputs, *saved, tolerance={"atol": 1e-5}, **options)


SCORES = torch.arange(24.0).reshape(4, 2, 3).sin().log_softmax(2)
ctc_cases(SCORES, [[1, 1], [2, 0]], [4, 3], [2, 1], False, None)
ctc_cases(SCORES, [1, 2], [3, 4], [2, 0], False, P950)
for soc in (None, P950):
    ctc_cases(SCORES, [[1, 1], [2, 1]], [2, 4], [2, 2], True, soc)


def single_ctc(scores: torch.Tensor, labels: torch.Tensor, *rest: Any) -> Any:
    return aten._ctc_loss(scores[:, None], labels, *rest)[0][0], None


case(
    "CtcLoss",
    single_ctc,
    rand(4, 3, high=0),
    given([0, 1], "INT32"),
    [4],
    [2],
    2,
    False,
    logAlphaOut=out(shape=[1, 4, 8]),
)
for steps, lengths, blank, says in [
    ([5, 4], [1, 1], 0, "inputLengths[0]"),
    ([4], [1, 1], 0, "inputLengths has"),
    ([4, 4], [1, -1], 0, "engths[1]"),
    ([4, 4], [1, 2], 0, "targets has shape"),
    ([4, 4], [1, 1], 3, "blank"),
]:
    inputs = rand(4, 2, 3), ints(2, below=3), steps, lengths
    refusal("CtcLoss", *inputs, blank, False, rand(2), rand(2, 4, 8), says=says)
    refusal("CtcLossBackward", rand(2), *inputs, rand(2), rand(2, 4, 8), blank, False, rand(4, 2, 3), says=says)
INPUTS = rand(4, 2, 3), ints(2, below=3), [4, 4], [1, 1], 0, False, rand(2)
refusal("CtcLoss", *INPUTS, rand(2, 4, 3), says="logAlphaOut")
refusal("CtcLoss", *INPUTS, rand(2, 4, 8), of="FLOAT16", soc=P310P, says="logProbs")
