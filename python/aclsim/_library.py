"""The functions of `aclsim/aclsim.h`. Loading makes no call, so `ACLSIM_*` variables may still be set afterwards."""

import ctypes
from ctypes import c_char_p, c_int64, c_size_t, c_uint64

from . import _toolkit

TOOLKIT = _toolkit.find()
_toolkit.activate(TOOLKIT)

library = ctypes.CDLL(str(TOOLKIT / "lib64/libaclsim.so"))
library.aclGetRecentErrMsg.restype = c_char_p
library.aclsimCountFindings.restype = c_int64
library.aclsimGetFindingCount.restype = c_size_t
library.aclsimGetFindingJson.restype = c_char_p
library.aclsimGetFindingJson.argtypes = [c_size_t]
library.aclsimDismissFinding.argtypes = [c_size_t, c_uint64]
library.aclsimSetDeviceMemory.argtypes = [c_uint64]


def check(has_failed: int) -> None:
    if has_failed:
        raise ValueError((library.aclGetRecentErrMsg() or b"").decode(errors="replace").strip())


def c_string(name: str, text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{name} is {text!r}; it must have no null character")
    return text.encode()
