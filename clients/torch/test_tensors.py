"""Printing, factories, indexing, masks and random numbers."""

import re

import pytest
import torch_npu
from comparison import assert_same_as_on_cpu

import torch


def test_printing():
    def work(device):
        tensors = [
            torch.randn(3, 4),
            torch.randn(2000) * 1e6,
            torch.arange(5),
            torch.tensor([1.5, torch.nan, torch.inf]),
        ]
        tensors += [torch.randn(2).half(), torch.tensor([True, False]), torch.zeros(0, 3)]
        texts = [re.sub(r"\s|,\s*device='npu:0'", "", repr(tensor.to(device))) for tensor in tensors]
        return {"texts": texts}

    assert_same_as_on_cpu(work)


def test_factories():
    def work(device):
        like = torch.randn(2, 3).to(device)
        return {
            "zeros": torch.zeros(2, 3, device=device),
            "ones": torch.ones(4, dtype=torch.int64, device=device),
            "full": torch.full((2, 2), 2.5, device=device),
            "true": torch.full((3,), True, device=device),
            "arange": torch.arange(1, 10, 3, device=device),
            "steps": torch.arange(0, 1, 0.125, device=device),
            "like": torch.zeros_like(like) + torch.ones_like(like),
            "listed": torch.tensor([[1, 2], [3, 4]], device=device),
        }

    assert_same_as_on_cpu(work)


def test_indexing_and_masks():
    def work(device):
        x, rows = torch.randn(5, 6).to(device), torch.tensor([4, 0, 4, -2]).to(device)
        assigned = x.clone()
        assigned[rows[1:], 1:3] = 7
        assigned[x < -1] = 0
        assigned[:, 5] = x[:, 0]
        return {
            "rows": x[rows],
            "columns": x[:, rows],
            "pairs": x[rows, rows],
            "strided": x.t()[::2, 1:].contiguous(),
            "masked": x[x > 0],
            "nothing": x[x > 100],
            "nonzero": (x > 0).nonzero(),
            "where": torch.where(x > 0, x, -x.exp()),
            "filled": x.masked_fill(x > 0, -1),
            "assigned": assigned,
            "accumulated": x.clone().index_put_((rows,), x[:4], accumulate=True),
            "joined": torch.stack([torch.cat([x, x - 1]), torch.cat([x / 3, 1 - x])]),
            "reduced": x.softmax(1).sum(0) + x.mean() + x.cumsum(1).max(),
            "order": torch.cat([x.sort(1).indices, x.topk(2).indices, x.argmax(1, keepdim=True)], 1),
            "item": x[1, 2].item(),
        }

    assert_same_as_on_cpu(work)


def test_gather_sparse_index_is_a_lookup():
    table, index = torch.randn(1000, 64), torch.randint(1000, (7, 33))
    assert torch.equal(torch_npu.npu_gather_sparse_index(table.npu(), index.npu()).cpu(), table[index])


DRAWS = {
    "randn": lambda device: torch.randn(40_000, device=device),
    "normal": lambda device: torch.empty(40_000, device=device).normal_(3, 0.5),
    "rand": lambda device: torch.rand(40_000, device=device),
    "randint": lambda device: torch.randint(3, 16, (40_000,), device=device),
    "randperm": lambda device: torch.randperm(40_000, device=device).diff(),
    "dropout": lambda device: torch.nn.functional.dropout(torch.ones(40_000, device=device), 0.3),
    "multinomial": lambda device: torch.tensor([[1.0, 0, 5, 2]] * 40_000).to(device).multinomial(1).flatten(),
}


@pytest.mark.parametrize("name", DRAWS)
def test_random_numbers_have_the_cpus_statistics_and_follow_the_seed(name):
    torch.manual_seed(1)
    expected, first, second = (DRAWS[name](device).cpu().double() for device in ["cpu", "npu", "npu"])
    torch.manual_seed(1)
    assert torch.equal(DRAWS[name]("npu").cpu().double(), first)
    # Each bound is about five standard errors.
    assert abs(torch.corrcoef(torch.stack([first, second]))[0, 1]) < 0.03
    assert abs(first.mean() - expected.mean()) < 0.035 * expected.std()
    assert abs(first.std() / expected.std() - 1) < 0.03


def test_a_range_of_integers_across_zero_has_the_cards_bias():
    """The card drops the fraction of a uniform FLOAT, so each negative number's share goes to the next above it."""
    shares = torch.bincount(torch.randint(-3, 10, (40_000,), device="npu").cpu() + 3) * 13 / 40_000
    torch.testing.assert_close(shares, torch.tensor([0.0, 1, 1, 2] + [1] * 9), rtol=0, atol=0.12)


ABSENT = {
    "aclnnDeepNorm": lambda: torch_npu.npu_deep_norm(*(torch.ones(shape).npu() for shape in [(2, 16)] * 2 + [16] * 2)),
    "aclopCompileAndExecute": lambda: torch_npu.npu_format_cast(torch.ones(16, 16, device="npu").half(), 29),
}


@pytest.mark.parametrize("name", ABSENT)
def test_an_absent_operator_raises_at_once_and_harms_nothing(name):
    with pytest.raises(RuntimeError, match=f"aclsim lacks .*{name}") as raised:
        ABSENT[name]()
    assert "TraceBack" not in str(raised.value), "an earlier message was left over"
    assert (torch.ones(3, device="npu") * 7).tolist() == [7, 7, 7]
