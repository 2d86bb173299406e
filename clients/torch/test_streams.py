"""Streams, events, pinned memory, loaders, devices and threads, used correctly."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from torch.utils.data import DataLoader, TensorDataset

import torch

DATA = torch.arange(4096.0).reshape(64, 64)


def test_a_side_stream_that_is_waited_for():
    main, side = torch.npu.current_stream(), torch.npu.Stream()
    total = torch.zeros(64, 64, device="npu")
    for step in range(5):
        x = DATA.npu() + step
        side.wait_stream(main)
        with torch.npu.stream(side):
            y = x * 2
        x.record_stream(side)
        del x
        torch.ones(64, 64, device="npu")
        main.wait_stream(side)
        y.record_stream(main)
        total += y
    assert torch.equal(total.cpu(), DATA * 10 + 20)


def test_events_order_and_time():
    start, end, side = torch.npu.Event(enable_timing=True), torch.npu.Event(enable_timing=True), torch.npu.Stream()
    x = DATA.npu() + 1
    start.record()
    with torch.npu.stream(side):
        side.wait_event(start)
        x *= 3
        end.record()
    end.synchronize()
    assert end.query() and start.elapsed_time(end) >= 0
    assert torch.equal(x.cpu(), DATA * 3 + 3)


def test_pinned_buffers_are_reused_after_an_event():
    source, target, done = torch.empty(64, 64).pin_memory(), torch.empty(64, 64).pin_memory(), torch.npu.Event()
    for step in range(4):
        source.copy_(DATA + step)
        target.copy_(source.to("npu", non_blocking=True) * 2, non_blocking=True)
        done.record()
        done.synchronize()
        assert torch.equal(target, (DATA + step) * 2)


def test_pinned_temporaries_go_back_to_their_pool():
    total = sum((DATA + step).pin_memory().to("npu", non_blocking=True) for step in range(20))
    assert torch.equal(total.cpu(), DATA * 20 + 190)


@pytest.mark.parametrize("workers", [0, 2])
def test_a_loader_that_pins(workers):
    total = torch.zeros(64, device="npu")
    for (rows,) in DataLoader(TensorDataset(DATA), batch_size=8, num_workers=workers, pin_memory=True):
        assert rows.is_pinned()
        total += rows.to("npu", non_blocking=True).sum(0)
    assert torch.equal(total.cpu(), DATA.sum(0))


def test_two_devices():
    weight = torch.ones(64, 64, device="npu:1", requires_grad=True)
    x = DATA.to("npu:0").requires_grad_()
    (((x + 1).to("npu:1") * weight).to("npu:0") * 2).sum().backward()
    assert torch.equal(weight.grad.cpu(), 2 * DATA + 2) and torch.equal(x.grad.cpu(), torch.full((64, 64), 2.0))


def test_an_event_is_dropped_before_a_busy_device_waits_for_it():
    """With the queue on, the two devices' threads make the wait and the destruction in either order."""
    x = torch.zeros(64, device="npu:1")
    for _ in range(50):
        for _ in range(10):
            x += 1
        torch.npu.current_stream(1).wait_stream(torch.npu.current_stream(0))
    assert x.tolist() == [500] * 64


@pytest.mark.xfail(strict=True, raises=RuntimeError, reason="torch-npu packs such a view with aclopCompileAndExecute")
def test_a_view_with_gaps_or_repeats_goes_to_another_device():
    x = DATA.to("npu:0").requires_grad_()
    (x + 1).to("npu:1").sum().backward()
    assert torch.equal(x.grad.cpu(), torch.ones(64, 64))


def test_threads_with_streams_of_their_own():
    def work(number):
        torch.npu.set_device(number % 2)
        with torch.npu.stream(torch.npu.Stream()):
            x = DATA.npu()
            for _ in range(20):
                x = x + number
            return x.cpu()

    with ThreadPoolExecutor(4) as threads:
        assert all(torch.equal(x, DATA + 20 * number) for number, x in enumerate(threads.map(work, range(4))))


def test_running_out_of_memory_is_survived():
    with pytest.raises(RuntimeError, match="out of memory"):
        torch.empty(2**40, device="npu")
    assert DATA.npu().sum().item() == DATA.sum().item()
