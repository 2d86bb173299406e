"""Changes the simulated machine. A bad argument raises `ValueError`."""

from __future__ import annotations

from ._library import c_string, check, library


def inject_fault(faults: str) -> None:
    """Adds faults in the syntax of `ACLSIM_FAULT`, counted from now: `"aclrtMallocAlign32:2"`, or `"task"`."""
    check(library.aclsimInjectFault(c_string("faults", faults)))


def clear_faults() -> None:
    """Drops the faults that have not happened yet."""
    check(library.aclsimClearFaults())


def set_product(name: str) -> None:
    """In place of `ACLSIM_SOC`. torch-npu asks only once, so call it before `import torch`."""
    check(library.aclsimSetProduct(c_string("name", name)))


def set_device_memory(size: int | None) -> None:
    """The capacity of each device in bytes; `None` restores the product's own."""
    if size is not None and not 0 < size < 2**64:
        raise ValueError(f"size is {size}; it must be None, or from 1 to {2**64 - 1}")
    check(library.aclsimSetDeviceMemory(size or 0))
