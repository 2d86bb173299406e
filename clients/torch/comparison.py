"""Runs one piece of work on the CPU and on the simulated card."""

from collections.abc import Callable
from typing import Any

import torch

TOLERANCE = 1e-3


def assert_same_as_on_cpu(work: Callable[[str], dict[str, Any]], tolerance: float = TOLERANCE) -> None:
    """A floating-point result may be off by `tolerance` times its largest element, or by a hundredth of that."""
    results = []
    for device in ["cpu", "npu"]:
        torch.manual_seed(0)
        results.append(work(device))
    expected, actual = results
    assert expected.keys() == actual.keys()
    for name, value in expected.items():
        if not isinstance(value, torch.Tensor):
            assert actual[name] == value, name
            continue
        assert actual[name].device.type == "npu", name
        bound = tolerance * max(value.abs().max().item(), 0.01) if value.is_floating_point() and value.numel() else 0
        torch.testing.assert_close(
            actual[name].cpu(), value, rtol=0, atol=bound, msg=lambda it, name=name: f"{name}: {it}"
        )


def gradients(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {f"gradient of {name}": it.grad for name, it in model.named_parameters() if it.grad is not None}
