"""Ranks as processes, started by torchrun on loopback."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


def torchrun(script, ranks, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    report = tmp_path / "report.json"
    launcher = ["aclsim", "run", "--devices", str(ranks), "--report", report, "--", sys.executable]
    options = [f"--nproc-per-node={ranks}", "--master-addr=127.0.0.1", f"--master-port={port}"]
    command = [*launcher, "-m", "torch.distributed.run", *options, script]
    run = subprocess.run(command, capture_output=True, text=True, check=False, timeout=600)
    return run, json.loads(report.read_bytes())["findings"]


@pytest.mark.parametrize("ranks", [2, 4])
def test_data_parallel_matches_one_process(ranks, tmp_path):
    run, found = torchrun(EXAMPLES / "data_parallel.py", ranks, tmp_path)
    assert (run.returncode, found) == (0, []), run.stderr
    assert sorted(run.stdout.splitlines()) == [
        f"rank {rank} of {ranks} has the weights of one process" for rank in range(ranks)
    ]


COUNTS_DIFFER = """import os, torch
torch.npu.set_device(rank := int(os.environ["RANK"]))
torch.distributed.init_process_group("hccl")
if rank == 0:
    torch.distributed.all_reduce(torch.ones(4).npu())
else:
    torch.distributed.all_reduce(torch.ones(8).npu())
torch.npu.synchronize()
"""


def test_ranks_that_disagree_fail_with_both_lines(tmp_path):
    script = tmp_path / "counts.py"
    script.write_text(COUNTS_DIFFER)
    run, found = torchrun(script, 2, tmp_path)
    assert run.returncode and {it["kind"] for it in found} == {"collective-mismatch"}, run.stderr
    if os.environ["TASK_QUEUE_ENABLE"] == "0":
        lines = {site["role"]: (site["file"], site["line"]) for site in found[0]["sites"]}
        assert (lines["rank-0"], lines["rank-1"]) == ((str(script), 5), (str(script), 7))
