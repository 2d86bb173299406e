"""A small network, trained in each way that PyTorch offers."""

import pytest
from comparison import assert_same_as_on_cpu

import torch
from torch import nn

OPTIMISERS = {
    "sgd-foreach": lambda weights: torch.optim.SGD(weights, 0.1, momentum=0.9, weight_decay=0.01, foreach=True),
    "sgd-loop": lambda weights: torch.optim.SGD(weights, 0.1, momentum=0.9, foreach=False),
    "adamw-foreach": lambda weights: torch.optim.AdamW(weights, 0.01, foreach=True),
    "adamw-loop": lambda weights: torch.optim.AdamW(weights, 0.01, foreach=False),
    "adamw-fused": lambda weights: torch.optim.AdamW(weights, 0.01, fused=True),
}


def problem(device, dropout=0.0):
    model = nn.Sequential(nn.Linear(16, 32), nn.LayerNorm(32), nn.ReLU(), nn.Dropout(dropout), nn.Linear(32, 4))
    inputs = torch.randn(64, 16)
    return model.to(device), inputs.to(device), inputs[:, :4].argmax(1).to(device)


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize("clips", [False, True])
def test_steps(optimiser, clips):
    def work(device):
        model, inputs, labels = problem(device)
        steps = OPTIMISERS[optimiser](model.parameters())
        for _ in range(5):
            steps.zero_grad()
            loss = nn.functional.cross_entropy(model(inputs), labels)
            loss.backward()
            if clips:
                assert nn.utils.clip_grad_norm_(model.parameters(), 0.1) > 0.1
            steps.step()
        return {"loss": loss.detach(), **model.state_dict()}

    assert_same_as_on_cpu(work)


def test_dropout_learns_and_its_gradient_has_its_mask():
    model, inputs, labels = problem("npu", dropout=0.25)
    steps = torch.optim.AdamW(model.parameters(), 0.02)
    for _ in range(40):
        steps.zero_grad()
        nn.functional.cross_entropy(model(inputs), labels).backward()
        steps.step()
    assert (model.eval()(inputs).argmax(1) == labels).float().mean() > 0.9

    ones = torch.ones(1000, device="npu", requires_grad=True)
    kept = nn.functional.dropout(ones, 0.25)
    kept.sum().backward()
    assert torch.equal(ones.grad.cpu(), kept.detach().cpu())


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float16, 1e-2), (torch.bfloat16, 5e-2)])
def test_autocast_with_a_scaler_that_starts_too_high(dtype, tolerance):
    def work(device):
        model, inputs, labels = problem(device)
        steps = torch.optim.SGD(model.parameters(), 0.1)
        scaler = torch.amp.GradScaler(device, init_scale=2.0**30, backoff_factor=2.0**-20, growth_interval=3)
        scales = []
        for _ in range(6):
            steps.zero_grad()
            with torch.autocast(device, dtype):
                logits = model(inputs)
                loss = nn.functional.cross_entropy(logits, labels)
            scaler.scale(loss).backward()
            scaler.step(steps)
            scaler.update()
            scales.append(scaler.get_scale())
        assert (scales[0] == 2**10) == (dtype == torch.float16)
        return {"type": logits.dtype, "scales": scales, "loss": loss.detach(), **model.state_dict()}

    assert_same_as_on_cpu(work, tolerance)
