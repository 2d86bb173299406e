"""aclsim through its C ABI, and the plain copy, both timed by timers.c."""

import ctypes
import os
from ctypes import POINTER, byref, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

import numpy as np

from contestant import Operands, Reader
from workloads import KI, MI, Array, allocate

DATA_TYPES = {"float32": 0, "float16": 1, "int32": 3, "uint8": 4, "int64": 9}
FORMAT_ND = 2
HOST_TO_DEVICE, DEVICE_TO_HOST = 1, 2
# The only mode that the default product accepts.
MODE = 1
# An output is read by copying it piece by piece to one place in the cache.
PIECE = 256 * KI


class Call(ctypes.Structure):
    """`struct Call` of timers.c."""

    _fields_ = (
        ("library", c_void_p),
        ("op", c_int),
        *((name, c_void_p) for name in ("self", "index", "out")),
        *((name, c_int64) for name in ("dim", "batch_dims", "mode", "rows")),
        ("workspace", c_void_p),
        ("workspace_size", c_uint64),
        ("stream", c_void_p),
        ("one", c_void_p),
    )


class Timers:
    def __init__(self, build: Path, threads: int, cache_bytes: int) -> None:
        self.library = ctypes.CDLL(str(build / "timers.so"))
        self.library.time_call.argtypes = (POINTER(Call), c_int)
        self.library.time_copy.argtypes = (c_void_p, c_void_p, c_size_t, c_int, c_int)
        self.library.evict_caches.argtypes = (c_void_p, c_size_t, c_int)
        self.library.time_read.argtypes = (c_void_p, c_void_p, c_size_t, c_void_p, c_size_t)
        self.library.time_call.restype = self.library.time_copy.restype = self.library.time_read.restype = c_double
        self.threads, self.piece = threads, allocate((PIECE,), np.uint8)
        self.filler = allocate((max(4 * cache_bytes, 128 * MI),), np.uint8)

    def time_read(self, array: Array) -> float:
        return float(self.library.time_read(None, array.ctypes.data, array.nbytes, self.piece.ctypes.data, PIECE))

    def evict_caches(self) -> None:
        self.library.evict_caches(self.filler.ctypes.data, self.filler.nbytes, self.threads)


class PlainCopy:
    """A copy of as many bytes as the output has."""

    name, spelling = "copy", "memcpy"

    def __init__(self, timers: Timers, operands: Operands) -> None:
        self.timers, self.calls = timers, operands.workload.calls
        self.source, self.target = (allocate((operands.out.nbytes,), np.uint8) for _ in range(2))
        self.source.fill(1)
        self.threads = operands.threads if self.source.nbytes >= MI // 4 else 1

    def prepare(self) -> None:
        self.target.fill(0)

    def measure(self) -> float:
        to, source = self.target.ctypes.data, self.source.ctypes.data
        return float(self.timers.library.time_copy(to, source, self.source.nbytes, self.threads, self.calls))

    def read_output(self, reader: Reader) -> float:
        return reader.time_read(self.target)

    def result(self) -> None:
        return None


class Library:
    """One loaded copy of aclsim, with a stream. It reads its settings here, once."""

    def __init__(self, path: Path, threads: int, checks: bool) -> None:
        os.environ.update(ACLSIM_SOC="Ascend950", ACLSIM_SUPPRESSIONS=str(Path(__file__).with_name("suppressions.txt")))
        os.environ.update(ACLSIM_THREADS=str(threads), ACLSIM_CHECKS=str(int(checks)))
        self.name = "aclsim" if checks else "unchecked"
        self.api = ctypes.CDLL(str(path))
        self.api.aclGetRecentErrMsg.restype = c_char_p
        self.api.aclCreateTensor.restype = self.api.aclCreateScalar.restype = c_void_p
        self.stream = c_void_p()
        self.call("aclInit", None)
        self.call("aclrtSetDevice", 0)
        self.call("aclrtCreateStream", byref(self.stream))
        self.piece = self.allocate(PIECE)
        self.one = c_void_p(self.api.aclCreateScalar(byref(c_int64(1)), DATA_TYPES["int64"]))

    def call(self, function: str, *arguments: Any) -> None:
        if getattr(self.api, function)(*arguments) != 0:
            raise self.failure(function)

    def failure(self, what: str) -> RuntimeError:
        return RuntimeError(f"{what} failed: {(self.api.aclGetRecentErrMsg() or b'').decode()}")

    def allocate(self, size: int) -> c_void_p:
        memory = c_void_p()
        self.call("aclrtMalloc", byref(memory), c_size_t(size), 0)
        return memory

    def close(self) -> None:
        self.call("aclrtFree", self.piece)
        self.call("aclDestroyScalar", self.one)
        self.call("aclrtDestroyStream", self.stream)
        self.call("aclrtResetDevice", 0)
        self.call("aclFinalize")


class DeviceTensor:
    """The twin in device memory of a host array, with the same strides."""

    def __init__(self, library: Library, host: Array) -> None:
        low, high = np.lib.array_utils.byte_bounds(host)
        self.library, self.host, self.size = library, c_void_p(low), c_size_t(high - low)
        self.memory = library.allocate(high - low)
        numbers = c_int64 * host.ndim
        dims, strides = numbers(*host.shape), numbers(*(stride // host.itemsize for stride in host.strides))
        view = (dims, c_uint64(host.ndim), DATA_TYPES[host.dtype.name], strides, c_int64(0), FORMAT_ND)
        storage = (byref(c_int64((high - low) // host.itemsize)), c_uint64(1))
        self.handle = c_void_p(library.api.aclCreateTensor(*view, *storage, self.memory))

    def upload(self) -> None:
        self.library.call("aclrtMemcpy", self.memory, self.size, self.host, self.size, HOST_TO_DEVICE)

    def download(self) -> None:
        self.library.call("aclrtMemcpy", self.host, self.size, self.memory, self.size, DEVICE_TO_HOST)

    def close(self) -> None:
        self.library.call("aclDestroyTensor", self.handle)
        self.library.call("aclrtFree", self.memory)


class Aclsim:
    spelling = "C ABI"

    def __init__(self, library: Library, timers: Timers, operands: Operands) -> None:
        self.name, self.library, self.timers, self.operands = library.name, library, timers, operands
        self.tensors = [DeviceTensor(library, array) for array in (operands.table, operands.index, operands.out)]
        self.table, self.index, self.out = self.tensors
        self.table.upload()
        workload, handles = operands.workload, (tensor.handle for tensor in self.tensors)
        numbers = (workload.dim, workload.batch_dims, MODE, workload.rows)
        self.call = Call(
            library.api._handle, workload.operator, *handles, *numbers, None, 0, library.stream, library.one
        )
        # Without a workspace the call only says how much it needs.
        timers.library.time_call(self.call, 1)
        if not self.call.workspace_size:
            raise library.failure(workload.name)
        self.call.workspace = library.allocate(self.call.workspace_size)

    def prepare(self) -> None:
        self.index.upload()
        # Unlike aclrtMemset, this leaves every page committed, as the peers' are.
        self.operands.out.fill(0)
        self.out.upload()

    def measure(self) -> float:
        seconds = float(self.timers.library.time_call(self.call, self.operands.workload.calls))
        if seconds < 0:
            raise self.library.failure(self.operands.workload.name)
        return seconds

    def read_output(self, reader: Reader) -> float:
        library, out = self.library, self.out
        seconds = float(self.timers.library.time_read(library.api._handle, out.memory, out.size, library.piece, PIECE))
        if seconds < 0:
            raise library.failure("reading the output")
        return seconds

    def result(self) -> Array:
        self.operands.out.fill(0)
        self.out.download()
        return self.operands.out

    def close(self) -> None:
        self.library.call("aclrtFree", c_void_p(self.call.workspace))
        for tensor in self.tensors:
            tensor.close()
