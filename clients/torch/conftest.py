import aclsim
import pytest

import torch


def pytest_addoption(parser):
    parser.addoption("--pretrained", action="store_true", help="download real models in place of tiny random ones")


@pytest.fixture(autouse=True)
def no_finding_and_no_fallback(capfd):
    """The plugin fails a test on an error; here a warning does too, and so does work that quietly went to the CPU."""
    # By default the card rounds the factors of a convolution to 11 bits.
    torch.npu.conv.allow_hf32 = False
    before = aclsim.findings()
    yield
    torch.npu.synchronize()
    assert not [str(finding) for finding in aclsim.findings(before)]
    assert "fall back to run on the CPU" not in capfd.readouterr().err
