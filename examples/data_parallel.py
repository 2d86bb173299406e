"""Trains on a shard of each batch in every process, and compares with one process on the CPU that has all of it.

aclsim run --devices 4 -- torchrun --nproc-per-node 4 --master-addr 127.0.0.1 examples/data_parallel.py
"""

import os

import torch
from torch import distributed, nn


def train(device: str, rank: int = 0, ranks: int = 1) -> list[torch.Tensor]:
    torch.manual_seed(0)
    model: nn.Module = nn.Sequential(nn.Linear(16, 32), nn.LayerNorm(32), nn.ReLU(), nn.Linear(32, 4)).to(device)
    if ranks > 1:
        model = nn.parallel.DistributedDataParallel(model, device_ids=[rank])
    steps = torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)
    for batch in torch.randn(5, 32, 16):
        shard = batch.chunk(ranks)[rank].to(device)
        steps.zero_grad()
        torch.autograd.backward(nn.functional.cross_entropy(model(shard), shard[:, :4].argmax(1)))
        steps.step()
    return [weight.detach().cpu() for weight in model.parameters()]


def main() -> None:
    rank, ranks = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
    torch.accelerator.set_device_index(rank)
    distributed.init_process_group("hccl")
    torch.testing.assert_close(train(f"npu:{rank}", rank, ranks), train("cpu"))
    print(f"rank {rank} of {ranks} has the weights of one process\n", end="")
    distributed.destroy_process_group()


if __name__ == "__main__":
    main()
