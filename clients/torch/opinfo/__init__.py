"""Runs PyTorch's OpInfo database through torch-npu, against the CPU. See docs/pytorch.md."""
