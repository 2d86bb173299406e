"""Runs one sample on both devices, and says how the results differ."""

import re
from typing import Any

import aclsim
from torch.utils._pytree import tree_leaves

import torch

from .outcome import Outcome
from .samples import Job, copied, described

# Both absolute and relative. The narrow types get ten times their epsilon.
TOLERANCES = {"float": 2e-3, "gradient": 2e-3, "int64": 2e-3, "float16": 1e-2, "bf16": 8e-2}

UNWRITTEN = re.compile(r"(new_)?empty.*")


def try_sample(job: Job, number: int, sample: Any) -> Outcome:
    outcome = Outcome(number, described(sample))
    generator = torch.get_rng_state()
    try:
        expected = None if _is_sparse([sample.input, sample.args]) else _results(job, sample, "cpu")
    except Exception as error:  # noqa: BLE001
        outcome.why_not_comparable = f"the CPU raises {_one_line(error)}"
        return outcome
    if expected is None or _is_sparse(expected):
        outcome.why_not_comparable = "sparse"
        return outcome
    if UNWRITTEN.fullmatch(job.entry.name):
        outcome.why_not_comparable = "empty"
    elif not torch.equal(generator, torch.get_rng_state()):
        outcome.why_not_comparable = "random"

    try:
        actual = _results(job, sample, "npu")
        torch.npu.synchronize()
        outcome.differences = _differences(job, actual, expected, with_values=not outcome.why_not_comparable)
        if outcome.differences and _agrees_with_float(job, sample, actual, expected):
            outcome.differences = []
    except Exception as error:  # noqa: BLE001
        outcome.differences = [f"raises {_one_line(error)}"]
    outcome.differences += [f"finding {it.kind}: {it.site.function}: {it.message}" for it in aclsim.findings()]
    aclsim.clear_findings()
    return outcome


def _one_line(error: Exception) -> str:
    text = re.sub(r"\[ERROR\] \d{4}-.*|\[PID: ?\d+\] \S+", "", str(error))
    return f"{type(error).__name__}: {' '.join(text.split())}"


def _is_sparse(values: Any) -> bool:
    return any(isinstance(it, torch.Tensor) and it.layout != torch.strided for it in tree_leaves(values))


def _results(job: Job, sample: Any, device: str, widen: bool = False) -> list[Any]:
    arguments, options = copied(job, sample, device, widen)
    results = job.entry.op(*arguments, **options)
    if job.mode != "gradient":
        return list(tree_leaves(results))
    inputs, outputs = _differentiable([arguments, options]), _differentiable(sample.output_process_fn_grad(results))
    if not outputs:
        return []
    generator = torch.Generator().manual_seed(0)
    # Drawn as FLOAT, since a result need not have the same dtype on both devices.
    drawn = [torch.randn(*it.shape, 2, generator=generator) for it in outputs]
    weights = [
        (torch.view_as_complex(pairs) if it.is_complex() else pairs[..., 0].contiguous()).to(it.dtype).to(it.device)
        for pairs, it in zip(drawn, outputs, strict=True)
    ]
    return list(torch.autograd.grad(outputs, inputs, weights, materialize_grads=True))


def _differentiable(values: Any) -> list[torch.Tensor]:
    return [it for it in tree_leaves(values) if isinstance(it, torch.Tensor) and it.requires_grad]


def _agrees_with_float(job: Job, sample: Any, actual: list[Any], expected: list[Any]) -> bool:
    """Some of the CPU's narrow kernels round every step, so a result that was rounded once is right too."""
    if job.mode not in ["float16", "bf16"]:
        return False
    wide = zip(_results(job, sample, "cpu", widen=True), expected, strict=True)
    rounded = [it.to(narrow.dtype) if isinstance(it, torch.Tensor) else it for it, narrow in wide]
    return not _differences(job, actual, rounded, with_values=True)


def _differences(job: Job, actual: list[Any], expected: list[Any], with_values: bool) -> list[str]:
    if len(actual) != len(expected):
        return [f"shape: {len(actual)} results, expected {len(expected)}"]
    found = []
    for index, (ours, theirs) in enumerate(zip(actual, expected, strict=True)):
        if not isinstance(theirs, torch.Tensor):
            if with_values and ours != theirs:
                found.append(f"values of result {index}: {ours}, expected {theirs}")
            continue
        if ours.dtype != theirs.dtype:
            found.append(f"dtype of result {index}: {ours.dtype}, expected {theirs.dtype}")
        if ours.shape != theirs.shape:
            found.append(f"shape of result {index}: {list(ours.shape)}, expected {list(theirs.shape)}")
        elif with_values and (wrong := _wrong_elements(ours.detach().cpu(), theirs.detach(), TOLERANCES[job.mode])):
            found.append(f"values of result {index}: {wrong}")
    return found


def _wrong_elements(actual: torch.Tensor, expected: torch.Tensor, tolerance: float) -> str:
    if expected.is_floating_point() or expected.is_complex():
        wide = torch.complex128 if expected.is_complex() else torch.float64
        is_right = torch.isclose(actual.to(wide), expected.to(wide), rtol=tolerance, atol=tolerance, equal_nan=True)
    else:
        is_right = actual == expected
    if is_right.all():
        return ""
    wrong = (~is_right).nonzero()
    first = tuple(wrong[0].tolist())
    where = f"{len(wrong)} of {expected.numel()}, first at {list(first)}"
    return f"{where}: {actual[first].item():.6g}, expected {expected[first].item():.6g}"
