"""Trains a small classifier on the simulated card: aclsim run python examples/train.py"""

import torch
from torch import nn

torch.manual_seed(0)
points = torch.randn(512, 2)
is_outside = (points.norm(dim=1) > 1.2).long()
points, is_outside = points.to("npu"), is_outside.to("npu")

model = nn.Sequential(nn.Linear(2, 32), nn.ReLU(), nn.Dropout(0.1), nn.Linear(32, 2)).to("npu")
optimiser = torch.optim.AdamW(model.parameters(), lr=0.03)
for step in range(1, 61):
    optimiser.zero_grad()
    loss = nn.functional.cross_entropy(model(points), is_outside)
    loss.backward()
    optimiser.step()
    if step % 20 == 0:
        print(f"step {step}: loss {loss.item():.3f}")

accuracy = (model.eval()(points).argmax(1) == is_outside).float().mean().item()
print(f"accuracy {accuracy:.0%}")
assert accuracy > 0.9
