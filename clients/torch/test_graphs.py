"""Work that is captured once and replayed with new inputs."""

import aclsim
import pytest
from comparison import assert_same_as_on_cpu

import torch
from torch import nn


def warm_up(step):
    side = torch.npu.Stream()
    side.wait_stream(torch.npu.current_stream())
    with torch.npu.stream(side):
        step()
    torch.npu.current_stream().wait_stream(side)


def test_a_training_step_is_replayed_with_new_inputs():
    def work(device):
        model = nn.Sequential(nn.Linear(16, 32), nn.LayerNorm(32), nn.ReLU(), nn.Linear(32, 4)).to(device)
        steps = torch.optim.SGD(model.parameters(), 0.1, momentum=0.9)
        batches = torch.randn(5, 8, 16)
        inputs, labels = batches[0].clone().to(device), batches[0, :, :4].argmax(1).to(device)
        loss = torch.zeros((), device=device)

        def step():
            steps.zero_grad()
            result = nn.functional.cross_entropy(model(inputs), labels)
            result.backward()
            steps.step()
            loss.copy_(result.detach())

        if device == "npu":
            warm_up(step)
            graph = torch.npu.NPUGraph()
            with torch.npu.graph(graph):
                step()
            run = graph.replay
        else:
            step()
            run = step
        losses = []
        for batch in batches[1:]:
            inputs.copy_(batch)
            labels.copy_(batch[:, :4].argmax(1))
            run()
            losses.append(loss.clone())
        return {"losses": torch.stack(losses), **model.state_dict()}

    assert_same_as_on_cpu(work)


def test_reading_a_value_during_a_capture_is_refused():
    x, graph = torch.ones(4).npu(), torch.npu.NPUGraph()
    with aclsim.expect("bad-capture"), torch.npu.graph(graph), pytest.raises(RuntimeError, match="107027"):
        x.sum().item()


def test_a_replay_outlives_its_input():
    x, graph = torch.ones(1 << 23).npu(), torch.npu.NPUGraph()
    with torch.npu.graph(graph):
        y = x[:4] + 1
    graph.replay()
    assert y.tolist() == [2] * 4
    del x
    torch.npu.empty_cache()
    with aclsim.expect("use-after-free") as found, pytest.raises(RuntimeError):
        graph.replay()
    assert {site.file for site in found[0].sites if site.role in ("call", "capture", "free")} == {__file__}
