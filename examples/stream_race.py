"""A race that a card usually lets pass: aclsim run python examples/stream_race.py"""

import torch

batch = torch.ones(1024, 1024, device="npu")
side = torch.npu.Stream()

scaled = batch * 2
# Missing here: side.wait_stream(torch.npu.current_stream())
with torch.npu.stream(side):
    total = scaled.sum()

torch.npu.synchronize()
print(total.item())
