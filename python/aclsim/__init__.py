"""Runs this process on aclsim, and reads what it finds. Import it before `torch`."""

from ._controls import clear_faults, inject_fault, set_device_memory, set_product
from ._findings import Finding, Frame, Site, clear_findings, expect, findings
from ._library import TOOLKIT

__all__ = [
    "TOOLKIT",
    "Finding",
    "Frame",
    "Site",
    "clear_faults",
    "clear_findings",
    "expect",
    "findings",
    "inject_fault",
    "set_device_memory",
    "set_product",
]
