"""Fails the test in which an error finding arose.

It stands apart from `aclsim`, whose import puts the process on the simulator, so that it leaves a real toolkit alone.
"""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import os
import sys
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from aclsim import Finding


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--aclsim", action="store_true", help="run on aclsim even where a real toolkit is set up")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    root = os.environ.get("ASCEND_HOME_PATH")
    # With no toolkit at all, torch-npu would make `import torch` fail.
    is_wanted = Path(root, "lib64/libaclsim.so").is_file() if root else importlib.util.find_spec("torch_npu")
    if is_wanted or early_config.known_args_namespace.aclsim:
        importlib.import_module("aclsim")


def _findings(since: list[Finding] | None = None) -> list[Finding]:
    aclsim = sys.modules.get("aclsim")
    return aclsim.findings(since) if aclsim else []


def _finish_queued_work() -> None:
    """Only running it shows a bad index, which would otherwise be laid at the next test's door."""
    npu = getattr(sys.modules.get("torch"), "npu", None)
    if "aclsim" in sys.modules and npu and npu.is_initialized():
        with contextlib.suppress(RuntimeError):
            npu.synchronize()


@pytest.hookimpl(wrapper=True)
def _watch() -> Generator[None, object, object]:
    before = _findings()
    try:
        return (yield)
    finally:
        _finish_queued_work()
        errors = [str(finding) for finding in _findings(before) if finding.severity == "error"]
        if errors:
            pytest.fail("\n".join(errors), pytrace=False)


pytest_runtest_setup = pytest_runtest_call = pytest_runtest_teardown = _watch
