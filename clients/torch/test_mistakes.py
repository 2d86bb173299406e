"""Each mistake is reported at its own line, which a comment marks with its role."""

import inspect
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import aclsim
import pytest

import torch

EXAMPLES = Path(__file__).parents[2] / "examples"
without_queue = pytest.mark.skipif(os.environ.get("TASK_QUEUE_ENABLE") != "0", reason="needs the launcher's queue mode")


def assert_at_the_marked_lines(found):
    (finding,) = found
    lines, first = inspect.getsourcelines(inspect.currentframe().f_back)
    marked = {(__file__, at, it[1]) for at, line in enumerate(lines, first) if (it := re.search(r"  # (\S+)$", line))}
    assert marked and marked <= {(site.file, site.line, site.role) for site in finding.sites}, str(finding)


def test_a_missing_wait_stream():
    side, x = torch.npu.Stream(), torch.ones(256).npu()
    with aclsim.expect("stream-race") as found:
        y = x * 2  # other-access
        with torch.npu.stream(side):
            y.sum()  # call
        torch.npu.synchronize()
    assert_at_the_marked_lines(found)


def test_a_missing_record_stream():
    side, x = torch.npu.Stream(), torch.ones(12345).npu()
    side.wait_stream(torch.npu.current_stream())
    with aclsim.expect("stream-race") as found:
        with torch.npu.stream(side):
            x.sum()  # other-access
        del x
        torch.zeros(12345, device="npu")  # call
        torch.npu.synchronize()
    assert_at_the_marked_lines(found)


@without_queue
def test_an_overwritten_pinned_source():
    source = torch.ones(256).pin_memory()
    with aclsim.expect("host-buffer-in-flight") as found:
        source.to("npu", non_blocking=True)  # call
        source.zero_()
        torch.npu.synchronize()  # synchronization
    assert_at_the_marked_lines(found)


@without_queue
def test_reading_an_empty_tensor_in_a_reused_block():
    address = torch.ones(777, device="npu").data_ptr()
    with aclsim.expect("uninitialized-read") as found:
        x = torch.empty(777, device="npu")  # allocation
        x.sum()  # call
    assert x.data_ptr() == address
    assert subprocess.check_output(["sh", "-c", "echo $LD_PRELOAD"]) == b"\n"
    assert_at_the_marked_lines(found)


@without_queue
def test_a_copy_hands_on_what_is_unwritten():
    x = torch.empty(4, 6, device="npu")
    x[:, :5] = 1
    with aclsim.expect("uninitialized-read") as found:
        y = x.t().contiguous().half()
        assert y[:5].sum().item() == 20
        y[5].sum()  # call
    assert_at_the_marked_lines(found)


def test_the_unwritten_memory_that_pytorch_copies_is_no_mistake():
    x = torch.arange(9.0).reshape(1, 3, 3)
    padded = torch.nn.functional.pad(x.npu(), (1, 1, 1, 1), "circular")
    assert padded.sum().item() == torch.nn.functional.pad(x, (1, 1, 1, 1), "circular").sum().item()


def findings_of(script, tmp_path):
    """In a process of its own, since a fault stops the device."""
    report = tmp_path / "report.json"
    run = subprocess.run(
        ["aclsim", "run", "--report", report, "--", sys.executable, script], capture_output=True, text=True, check=False
    )
    return run, json.loads(report.read_bytes())["findings"]


BAD_INDICES = """import torch
table, rows = torch.ones(4, 3, device="npu:0", requires_grad=True), torch.tensor([1, 2]).npu()
loss = table.index_select(0, rows).sum()
rows.data.fill_(9)
loss.backward()
table = torch.ones(4, 3, device="npu:1")
torch.nn.functional.embedding(torch.tensor([0, 4]).to("npu:1"), table).cpu()
"""


def test_bad_indices_in_both_passes(tmp_path):
    script = tmp_path / "indices.py"
    script.write_text(BAD_INDICES)
    run, found = findings_of(script, tmp_path)
    sites = sorted((it["kind"], site["file"], site["line"], site["caller"]) for it in found for site in it["sites"][:1])
    assert sites == [
        ("index-out-of-range", str(script), 5, "<module>, in the backward pass"),
        ("index-out-of-range", str(script), 7, "<module>"),
    ]
    assert run.returncode == 1 and "507035" in run.stderr


WAITS_ACROSS_DEVICES = """import torch
def wait(_):
    torch.npu.current_stream(1).wait_stream(torch.npu.current_stream(0))
x = torch.ones(4, device="npu:0", requires_grad=True)
((x + 1).to("npu:1") * 2).sum().backward()
x.register_hook(wait)
(x * 2).sum().backward()
torch.npu.current_stream(0).wait_stream(torch.npu.current_stream(1))
"""


@without_queue
def test_only_the_scripts_own_waits_across_devices_are_wrong_on_ascend950(tmp_path, monkeypatch):
    monkeypatch.setenv("ACLSIM_SOC", "Ascend950")
    script = tmp_path / "waits.py"
    script.write_text(WAITS_ACROSS_DEVICES)
    run, found = findings_of(script, tmp_path)
    places = [(it["kind"], it["sites"][0]["line"]) for it in found]
    assert places == [("wrong-context", 3), ("wrong-context", 8)], run.stderr


@without_queue
def test_the_examples(tmp_path):
    run, found = findings_of(EXAMPLES / "train.py", tmp_path)
    assert (run.returncode, found) == (0, []) and "aclsim" not in run.stderr and "LD_PRELOAD" not in run.stderr
    run, found = findings_of(EXAMPLES / "stream_race.py", tmp_path)
    assert (run.returncode, [finding["kind"] for finding in found]) == (1, ["stream-race"])
    assert [site["line"] for site in found[0]["sites"]] == [11, 8, 8]
